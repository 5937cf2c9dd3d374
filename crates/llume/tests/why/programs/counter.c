// compile: clang-22 -O1 -Xclang -disable-llvm-passes
// root cause: writes-memory at line 7
// fix: { lookups++; } => {}
// then: nothing
long lookups;

static void count(void) { lookups++; }

static int width(const int *table) {
  count();
  return table[0];
}

int area(const int *table, int rows) {
  int total = 0;
  for (int row = 0; row < rows; row++)
    total += row * width(table);
  return total;
}
