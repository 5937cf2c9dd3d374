// compile: clang-22 -O2 -g -fno-unroll-loops -fno-vectorize
// before.v1.json is what the first release of llume-why wrote for this. It is never regenerated.
#include <stdlib.h>

int bias, gain;
void draw(int *point);

void shift(int *values, int count) {
  for (int i = 0; i < count; i++) values[i] += bias;
}

void scale(int *values, const int *factor, int count) {
  for (int i = 0; i < count; i++) values[i] *= *factor;
}

void plot(int x) {
  int *point = malloc(sizeof *point);
  *point = x;
  draw(point);
}
