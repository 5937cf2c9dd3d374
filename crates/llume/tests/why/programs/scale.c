// compile: clang -O0
void scale(float *rows, int height, int width, const float *factor) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      rows[y * width + x] *= *factor;
}
