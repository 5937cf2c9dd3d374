// compile: clang-22 -O2 -fno-unroll-loops -fno-vectorize
// root cause: global-is-visible at line 5
// fix: int bias; => static int bias;
// then: nothing
int bias;

void set_bias(int value) { bias = value; }

void shift(int *values, int count) {
  for (int i = 0; i < count; i++)
    values[i] += bias;
}
