//! What all threads share: the module, and a memory of the interned things that have passed.
//!
//! Only success is remembered. So a fault is reported at every place that has it, whichever thread
//! comes first.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use llume_ir::{Context, Module};

use crate::fault::Check;

pub(crate) struct Checker<'a> {
    pub(crate) module: &'a Module,
    pub(crate) cx: &'a Context,
    pub(crate) good_constants: Marks,
    /// Nodes that are good together with all that they reach.
    pub(crate) good_nodes: Marks,
    pub(crate) good_type_tags: Marks,
    /// The types of those tags: two marks for each struct, one for each format.
    pub(crate) good_struct_types: Marks,
    pub(crate) scalar_types: Marks,
    pub(crate) good_scope_lists: Marks,
    /// An attribute list, and the signature of a call that has it.
    pub(crate) good_call_attributes: Pairs,
    /// An attribute set, and the type of a parameter that has it.
    pub(crate) good_parameter_attributes: Pairs,
    /// An attribute set of a function, and its signature.
    pub(crate) good_function_attributes: Pairs,
    /// The metadata of a load or store, and the type of its result.
    pub(crate) good_attachments: Pairs,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(module: &'a Module) -> Self {
        let cx = module.context();
        let pairs = || Pairs::new(cx.global_capacity() * 2 + cx.node_capacity() / 4);
        Self {
            module,
            cx,
            good_constants: Marks::new(cx.constant_capacity()),
            good_nodes: Marks::new(cx.node_capacity()),
            good_type_tags: Marks::new(cx.node_capacity()),
            good_struct_types: Marks::new(2 * cx.node_capacity()),
            scalar_types: Marks::new(cx.node_capacity()),
            good_scope_lists: Marks::new(cx.node_capacity()),
            good_call_attributes: pairs(),
            good_parameter_attributes: pairs(),
            good_function_attributes: pairs(),
            good_attachments: pairs(),
        }
    }
}

/// A set of dense ids.
pub(crate) struct Marks(Box<[AtomicBool]>);

impl Marks {
    fn new(len: usize) -> Self {
        Self((0..len).map(|_| AtomicBool::new(false)).collect())
    }

    #[inline]
    pub(crate) fn has(&self, index: usize) -> bool {
        self.0.get(index).is_some_and(|mark| mark.load(Relaxed))
    }

    pub(crate) fn add(&self, index: usize) {
        if let Some(mark) = self.0.get(index) {
            mark.store(true, Relaxed);
        }
    }

    /// Runs `check`, unless it has passed for this id before.
    #[inline]
    pub(crate) fn once(&self, index: usize, check: impl FnOnce() -> Check) -> Check {
        if !self.has(index) {
            check()?;
            self.add(index);
        }
        Ok(())
    }
}

/// A set of pairs of ids. It has a fixed size, and forgets a pair when another takes its slot.
pub(crate) struct Pairs(Box<[AtomicU64]>);

impl Pairs {
    fn new(expected: usize) -> Self {
        Self((0..expected.clamp(64, 1 << 15).next_power_of_two()).map(|_| AtomicU64::new(u64::MAX)).collect())
    }

    #[inline]
    fn slot(&self, first: usize, second: usize) -> (&AtomicU64, u64) {
        let key = (first as u64) << 32 | second as u64;
        (&self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (self.0.len() - 1)], key)
    }

    #[inline]
    pub(crate) fn has(&self, first: usize, second: usize) -> bool {
        let (slot, key) = self.slot(first, second);
        slot.load(Relaxed) == key
    }

    pub(crate) fn add(&self, first: usize, second: usize) {
        let (slot, key) = self.slot(first, second);
        slot.store(key, Relaxed);
    }

    /// Runs `check`, unless it is known to have passed for this pair.
    #[inline]
    pub(crate) fn once(&self, first: usize, second: usize, check: impl FnOnce() -> Check) -> Check {
        if !self.has(first, second) {
            check()?;
            self.add(first, second);
        }
        Ok(())
    }
}
