// compile: clang -O2 -fno-unroll-loops -fno-vectorize
int weigh(const char *flags, int count, const int *weight) {
  int total = 0;
  for (int i = 0; i < count; i++)
    if (flags[i])
      total += *weight;
  return total;
}
