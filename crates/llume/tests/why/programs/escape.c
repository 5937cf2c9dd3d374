// compile: clang -O1 -Xclang -disable-llvm-passes
int *watched;
void tick(void);

static void watch(int *counter) {
  watched = counter;
}

int sum(int count) {
  int step = 3, total = 0;
  watch(&step);
  for (int i = 0; i < count; i++) {
    total += step;
    tick();
  }
  return total;
}
