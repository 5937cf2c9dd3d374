//! The allocators that are known by name.

use super::row::*;
use crate::{Alignment, Allocator};

const fn fundamental(allocator: Allocator<'static>) -> Allocator<'static> {
    allocator.with_alignment(Alignment::Fundamental)
}

const MALLOC: Allocator = fundamental(Allocator::allocating("malloc"));
const REALLOC: Allocator = fundamental(Allocator::reallocating("malloc", 0));
const ALIGNED: Allocator = MALLOC.size(1).aligned(0).uninitialized();
const PAGES: Allocator = MALLOC.with_alignment(Alignment::Page).uninitialized();
const DUPLICATES: Behaviour = ALLOCATES.touching(Touches::HeapAndArguments);

/// Even GPUs have these.
pub(super) static EVERYWHERE: &[Row] = &[
    row("malloc", FRESH, &[SIZE], ALLOCATES).is(MALLOC.size(0).uninitialized()).flows(&[Returns(New)]),
    row("free", VOID, &[LENT], FREES).is(Allocator::freeing("malloc", 0)).flows(&[]),
    row("__kmpc_alloc_shared", PTR, &[SIZE], NO_FREE)
        .is(Allocator::allocating(SHARED).size(0).uninitialized()),
    row("__kmpc_free_shared", VOID, &[PTR, SIZE], ANYTHING).is(Allocator::freeing(SHARED, 0)),
    row("__rust_alloc", FRESH, &[SIZE, SIZE], ANYTHING).is(RUST.uninitialized()),
    row("__rust_alloc_zeroed", FRESH, &[SIZE, SIZE], ANYTHING).is(RUST.zeroed()),
    row("__rust_realloc", FRESH, &[PTR, SIZE, SIZE, SIZE], ANYTHING).is(Allocator::reallocating(
        "__rust_alloc",
        0,
    )
    .aligned(2)
    .size(3)),
    row("__rust_dealloc", VOID, &[PTR, SIZE, SIZE], ANYTHING).is(Allocator::freeing("__rust_alloc", 0)),
];

const SHARED: &str = "__kmpc_alloc_shared";
const RUST: Allocator = Allocator::allocating("__rust_alloc").size(0).aligned(1);

pub(super) static C: &[Row] = &[
    row("calloc", FRESH, &[SIZE, SIZE], ALLOCATES)
        .is(MALLOC.size_product(0, 1).zeroed())
        .flows(&[Returns(New)]),
    row("aligned_alloc", FRESH, &[SIZE, SIZE], ALLOCATES).is(ALIGNED).flows(&[Returns(New)]),
    // The old object stands for the new one's copy of its contents.
    row("realloc", FRESH, &[LENT, SIZE], RESIZES).is(REALLOC.size(1)).flows(&[Returns(New), Returns(Arg(0))]),
    row("strdup __strdup", FRESH, &[IN], DUPLICATES)
        .is(MALLOC.copying_string(0))
        .flows(&[Fills(New, TEXT[0]), Returns(New)]),
    row("strndup __strndup", FRESH, &[IN, SIZE], DUPLICATES)
        .is(MALLOC)
        .flows(&[Fills(New, TEXT[0]), Returns(New)]),
    row("free_sized", VOID, &[LENT, SIZE], FREES).is(Allocator::freeing("malloc", 0)).flows(&[]),
    row("free_aligned_sized", VOID, &[LENT, SIZE, SIZE], FREES)
        .is(Allocator::freeing("malloc", 0))
        .flows(&[]),
];

pub(super) static POSIX: &[Row] = &[
    row("memalign", FRESH, &[SIZE, SIZE], ALLOCATES).is(ALIGNED).flows(&[Returns(New)]),
    row("valloc", FRESH, &[SIZE], ALLOCATES).is(PAGES.size(0)).flows(&[Returns(New)]),
    // It rounds the size up to whole pages.
    row("pvalloc", FRESH, &[SIZE], ALLOCATES).is(PAGES),
    row("reallocf", FRESH, &[LENT, SIZE], RESIZES)
        .is(REALLOC.size(1))
        .flows(&[Returns(New), Returns(Arg(0))]),
    row("reallocarray", FRESH, &[LENT, SIZE, SIZE], RESIZES)
        .is(REALLOC.size_product(1, 2))
        .flows(&[Returns(New), Returns(Arg(0))]),
    row("posix_memalign", INT, &[OUT, SIZE, SIZE], DUPLICATES)
        .is(Allocator::allocating_into("malloc", 0).aligned(1).size(2).uninitialized())
        .flows(&[Stores(Arg(0), 1, New)]),
];

pub(super) static WINDOWS: &[Row] = &[
    row("_strdup", FRESH, &[IN], DUPLICATES)
        .is(MALLOC.copying_string(0))
        .flows(&[Fills(New, TEXT[0]), Returns(New)]),
    row("_aligned_malloc", FRESH, &[SIZE, SIZE], ALLOCATES)
        .is(Allocator::allocating("_aligned_malloc").size(0).aligned(1).uninitialized()),
    row("_aligned_realloc", FRESH, &[LENT, SIZE, SIZE], RESIZES).is(Allocator::reallocating(
        "_aligned_malloc",
        0,
    )
    .size(1)
    .aligned(2)),
    row("_aligned_free", VOID, &[LENT], FREES).is(Allocator::freeing("_aligned_malloc", 0)),
];

pub(super) static AIX: &[Row] = &[
    row("vec_malloc", FRESH, &[SIZE], ALLOCATES)
        .is(Allocator::allocating("vec_malloc").size(0).uninitialized()),
    row("vec_calloc", FRESH, &[SIZE, SIZE], ALLOCATES)
        .is(Allocator::allocating("vec_malloc").size_product(0, 1).zeroed()),
    row("vec_realloc", FRESH, &[LENT, SIZE], RESIZES).is(Allocator::reallocating("vec_malloc", 0).size(1)),
    row("vec_free", VOID, &[LENT], FREES).is(Allocator::freeing("vec_malloc", 0)),
];
