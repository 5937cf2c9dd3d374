// compile: clang-22 -O2 -fno-unroll-loops -fno-vectorize
// root cause: branches-around at line 8
// fix: if (flags[i]) => if ((total += *weight), flags[i])
// then: nothing
int weigh(const char *flags, int count, const int *weight) {
  int total = 0;
  for (int i = 0; i < count; i++)
    if (flags[i])
      total += *weight;
  return total;
}
