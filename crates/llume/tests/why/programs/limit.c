// compile: clang-22 -O2 -fno-unroll-loops -fno-vectorize
// ask: --all
// root cause: writes-global at line 9
// fix: { limit = value; } => { worst = value; }
// then: nothing
static int limit = 100;
int worst;

__attribute__((noinline)) void report(int value) { limit = value; }

static int exceeds(int value) { return value > limit; }

void scan(const int *values, int count) {
  for (int i = 0; i < count; i++)
    if (exceeds(values[i]))
      report(values[i]);
}
