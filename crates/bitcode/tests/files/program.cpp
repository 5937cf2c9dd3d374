// Virtual calls, templates, exceptions, atomics and a stack array, in few lines.
enum class Unit : unsigned long { Metre, Last = ~0ul };
struct Shape {
  virtual double area() const = 0;
  virtual ~Shape() {}
};
struct Square final : Shape {
  double side = 1.5;
  Unit unit : 2;
  double area() const override { return side * side; }
};
template <int N> int sum(const int (&values)[N]) {
  int total = 0;
  for (int value : values) total += value;
  return total;
}
void fill(int *values, Shape &shape);
thread_local int calls;
int measure(int *counter) {
  int values[40];
  Square square;
  try {
    fill(values, square);
  } catch (int code) {
    return code;
  }
  __atomic_fetch_add(counter, ++calls, __ATOMIC_ACQ_REL);
  return sum(values);
}
