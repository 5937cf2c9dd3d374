// compile: clang++ -std=c++20 -O2 -fno-unroll-loops -fno-vectorize
#include <utility>

namespace image {
struct Filter {
  unsigned char floor;
  void apply(unsigned char *pixels, int count) const;
};

void Filter::apply(unsigned char *pixels, int count) const {
  for (int i = 0; i < count; i++)
    std::exchange(pixels[i], floor);
}
}  // namespace image
