// compile: clang -O2 -fno-unroll-loops -fno-vectorize
int bias;

void set_bias(int value) { bias = value; }

void shift(int *values, int count) {
  for (int i = 0; i < count; i++)
    values[i] += bias;
}
