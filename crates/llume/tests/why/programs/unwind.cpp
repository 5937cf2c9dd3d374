// compile: clang++-22 -O1 -Xclang -disable-llvm-passes
// ask: --function Parser::next --attribute nounwind
// root cause: only-declared at line 11
// fix: *message); => *message) noexcept;
// then: nothing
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
