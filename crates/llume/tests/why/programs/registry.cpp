// compile: clang++-22 -O1 -Xclang -disable-llvm-passes
// root cause: stored-to-global at line 13
// fix: const Order *last_order; => static const Order *last_order;
// then: nothing
namespace shop {
struct Order {
  int price;
};

const Order *last_order;

void audit(const Order &order) {
  last_order = &order;
}

int checkout(int price) {
  Order *order = new Order{price};
  audit(*order);
  int total = order->price;
  delete order;
  return total;
}
}  // namespace shop
