// compile: clang++ -O1 -Xclang -disable-llvm-passes
// ask: --function Parser::next --attribute nounwind
struct Parser {
  const char *text;
  char next();
};

void report(const char *message);

static void expect(bool condition) {
  if (!condition)
    report("unexpected end");
}

char Parser::next() {
  expect(*text != 0);
  return *text++;
}
