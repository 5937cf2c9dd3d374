// compile: clang++-22 -std=c++20 -O2 -fno-unroll-loops -fno-vectorize
// root cause: argument-may-alias at line 8
// fix: &ceiling => &__restrict ceiling
// then: nothing
#include <algorithm>

namespace image {
void clip(unsigned char *pixels, int count, const unsigned char &ceiling) {
  for (int i = 0; i < count; i++)
    pixels[i] = std::min(pixels[i], ceiling);
}
}  // namespace image
