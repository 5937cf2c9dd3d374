// compile: clang-22 -O0
// root cause: argument-may-alias at line 5
// fix: float *factor => float *restrict factor
// then: branches-around
void scale(float *rows, int height, int width, const float *factor) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      rows[y * width + x] *= *factor;
}
