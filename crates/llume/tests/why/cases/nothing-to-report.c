// Nothing here is a missed optimization, so there is no finding.
#include <stdio.h>

struct cursor { int position; };
struct parser { int indent; };

__attribute__((noinline)) int next(struct cursor *c) { return c->position--; }
__attribute__((noinline)) void scan(struct parser *p) { p->indent = getchar(); }

// These two calls are made for their effect.
int iterate(struct cursor *c) {
  int count = 0;
  while (next(c)) count++;
  return count;
}

int read_all(FILE *f) {
  char buffer[64];
  int count = 0;
  while (fread(buffer, 1, sizeof buffer, f)) count++;
  return count;
}

// `scan` really changes the field.
int parse(struct parser *p, int lines) {
  int total = 0;
  while (lines--) {
    scan(p);
    total += p->indent;
  }
  return total;
}

// compile: clang-22 -O2 -gline-tables-only
