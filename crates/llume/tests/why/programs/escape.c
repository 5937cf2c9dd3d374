// compile: clang-22 -O1 -Xclang -disable-llvm-passes
// root cause: stored-to-global at line 9
// fix: watched = counter; => *counter += 1;
// then: nothing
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
