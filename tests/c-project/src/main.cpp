#include <cstdio>
#include <stdexcept>

extern "C" {
int sum_of_squares(int count);
int call_back(int value);
// Only machine code calls this, so it must stay external.
int twice(int value) { return 2 * value; }
}

static int checked(int count) {
  if (count < 0) throw std::invalid_argument("negative");
  return sum_of_squares(count);
}

int main(int argc, char **) {
  try {
    checked(-argc);
    return 1;
  } catch (const std::invalid_argument &) {
  }
  int result = call_back(checked(9 + argc));
  std::printf("%d\n", result);
  return result == 571 ? 0 : 1;
}
