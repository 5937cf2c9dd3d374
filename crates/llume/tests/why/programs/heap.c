// compile: clang -O1 -Xclang -disable-llvm-passes
#include <stdlib.h>

struct point { int x, y; };
void draw(struct point *point);

static void show(struct point *point) {
  draw(point);
}

void plot(int x, int y) {
  struct point *point = malloc(sizeof *point);
  point->x = x;
  point->y = y;
  show(point);
  free(point);
}
