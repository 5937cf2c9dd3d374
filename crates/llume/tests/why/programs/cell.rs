// compile: rustc -O -C no-vectorize-loops -C llvm-args=-unroll-runtime=0
use std::cell::Cell;

#[inline(never)]
pub fn advance(positions: &[Cell<i32>], speed: &Cell<i32>) {
    for position in positions {
        position.set(position.get() + speed.get());
    }
}
