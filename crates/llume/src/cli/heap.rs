//! Steers glibc's allocator, by allocating and freeing blocks that are never touched. Other allocators ignore it.
//!
//! Touching fresh memory takes about a tenth of a run, so it pays to use freed memory again.

use super::Source;

/// glibc maps a larger block by itself, whatever has happened before.
pub(super) const LARGEST_HEAP_BLOCK: usize = (32 << 20) - (128 << 10);

fn allocate_and_free(bytes: usize) {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(bytes)));
}

/// Lets large blocks come from the heap, so that the passes get the memory of the input once that is freed. Freeing a
/// mapped block raises the size from which glibc maps them.
pub(super) fn keep_large_blocks() {
    allocate_and_free(LARGEST_HEAP_BLOCK + (64 << 10));
}

/// Gives each thread's heap room for its share of the module at once. glibc would grow it by one page for each system call.
pub fn make_room_for(input: &Source) {
    let threads = rayon::current_num_threads();
    let bytes = (6 * input.bytes.len() / threads).min(LARGEST_HEAP_BLOCK);
    if threads > 1 {
        keep_large_blocks();
        rayon::spawn_broadcast(move |_| allocate_and_free(bytes));
    }
}
