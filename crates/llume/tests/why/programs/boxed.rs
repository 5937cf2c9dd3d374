// compile: rustc -O
pub static mut LAST: *const u64 = std::ptr::null();

#[inline(never)]
fn remember(value: &u64) {
    unsafe { LAST = value };
}

#[inline(never)]
pub fn double(number: u64) -> u64 {
    let boxed = Box::new(number);
    remember(&boxed);
    *boxed * 2
}
