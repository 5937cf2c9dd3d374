// compile: rustc -O
// root cause: stored-to-global at line 9
// fix: LAST = value => LAST = *value as usize as *const u64
// then: nothing
pub static mut LAST: *const u64 = std::ptr::null();

#[inline(never)]
fn remember(value: &u64) {
    unsafe { LAST = value };
}

#[inline(never)]
pub fn double(number: u64) -> u64 {
    let boxed = Box::leak(Box::new(number));
    remember(boxed);
    *boxed * 2
}
