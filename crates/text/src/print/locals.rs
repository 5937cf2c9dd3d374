//! The numbers of a body's unnamed arguments, blocks and instructions.

use llume_ir::{Body, Id, TypeId, Value};

const UNNUMBERED: u32 = u32::MAX;

pub(super) struct Locals {
    /// By local index, and after those by block.
    numbers: Vec<u32>,
}

impl Locals {
    pub(super) fn new(body: &Body) -> Self {
        let mut numbers = vec![UNNUMBERED; body.local_capacity() + body.block_capacity()];
        let mut next = 0;
        let mut count = |value: Value| {
            if let (None, Some(position)) = (body.name(value), position(body, value)) {
                numbers[position] = next;
                next += 1;
            }
        };
        body.args().for_each(|arg| count(arg.into()));
        for block in body.blocks() {
            count(block.into());
            body.insts(block)
                .filter(|&inst| body.ty(inst) != TypeId::VOID)
                .for_each(|inst| count(inst.into()));
        }
        Self { numbers }
    }

    #[inline]
    pub(super) fn number(&self, body: &Body, value: Value) -> Option<u32> {
        self.numbers.get(position(body, value)?).copied().filter(|&number| number != UNNUMBERED)
    }
}

#[inline]
fn position(body: &Body, value: Value) -> Option<usize> {
    body.local_index(value).or_else(|| Some(body.local_capacity() + value.as_block()?.index()))
}
