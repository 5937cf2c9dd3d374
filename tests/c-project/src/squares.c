#include <stdlib.h>

int sum_of_squares(int count) {
  int *squares = malloc(count * sizeof *squares), sum = 0;
  if (!squares) abort();
  for (int i = 0; i < count; i++) squares[i] = i * i;
  while (count > 0) sum += squares[--count];
  free(squares);
  return sum;
}
