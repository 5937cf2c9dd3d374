// compile: clang-22 -O2 -g -fno-unroll-loops -fno-vectorize
struct totals { int lines, bytes; };
typedef struct { char *next; struct totals totals; } writer;

#define PUT(w, c) (*w->next++ = c, w->totals.bytes++)

void pad(writer *w, int count) {
  for (int i = 0; i < count; i++) PUT(w, ' ');
}
