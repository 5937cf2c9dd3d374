// compile: rustc -O -C debuginfo=line-tables-only
use std::rc::Rc;

#[inline(never)]
pub fn twice(number: u64, show: fn(u64)) -> u64 {
	let (_名, first) = (0, Rc::new(number));
    let second = first.clone();
    show(*second);
    *first
}
