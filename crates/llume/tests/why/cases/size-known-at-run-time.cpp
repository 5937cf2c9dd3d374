// The buffer stays on the heap because its size is known only at run time. That is the root cause, at line 7.
#include <vector>

void fill(double *__attribute__((noescape)), int) noexcept;

double first(int n) {
  std::vector<double> v(n);
  fill(v.data(), n);
  return v[0];
}

// compile: clang++-22 -O2 -gline-tables-only
