// compile: clang-22 -O2 -g -fno-unroll-loops -fno-vectorize
// before.c, with its lines moved, `scale` fixed, a second load in `shift`, and a kind that the first release lacks.
#include <stdlib.h>

int bias, gain;
void draw(int *point);

void plot(int x) {
  int *point = malloc(sizeof *point);
  *point = x;
  draw(point);
}

void scale(int *restrict values, const int *factor, int count) {
  for (int i = 0; i < count; i++) values[i] *= *factor;
}

void shift(int *values, int count) {
  for (int i = 0; i < count; i++)
    values[i] *= gain;
  for (int i = 0; i < count; i++)
    values[i] += bias;
}

void each(void (*visit)(int), int count) {
  for (int i = 0; i < count; i++) visit(i);
}
