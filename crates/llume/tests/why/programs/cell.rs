// compile: rustc -O -C no-vectorize-loops -C llvm-args=-unroll-runtime=0
// root cause: argument-may-alias at line 8
// fix: speed: &Cell<i32> => speed: &mut Cell<i32>
// then: nothing
use std::cell::Cell;

#[inline(never)]
pub fn advance(positions: &[Cell<i32>], speed: &Cell<i32>) {
    for position in positions {
        position.set(position.get() + speed.get());
    }
}
