// compile: clang-22 -O1 -Xclang -disable-llvm-passes
// root cause: only-declared at line 8
// fix: void draw(struct => void draw(__attribute__((noescape)) struct
// then: passed-to-freeing-call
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
