//! Pointers as a base and an offset.

use llume_ir::{Align, CastOp, Flags, Func, GepStep, Id, InstId, Value, View};

use super::Control;
use crate::attributes::Returned;
use crate::solver::Facts;

/// How far a pointer is from its base.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Offset {
    pub constant: i64,
    /// If there is also a variable part, what that is a multiple of.
    pub stride: Option<Align>,
    /// Whether every step is `inbounds`.
    pub in_bounds: bool,
    /// Whether no step goes back.
    pub forward: bool,
    pub null_is_valid: bool,
}

impl Offset {
    pub(crate) const ZERO: Self =
        Self { constant: 0, stride: None, in_bounds: true, forward: true, null_is_valid: false };

    pub(crate) fn is_zero(self) -> bool {
        self.constant == 0 && self.stride.is_none() && self.forward
    }

    /// The largest alignment that it keeps.
    pub(crate) fn align(self) -> Align {
        self.stride.unwrap_or(Align::MAX).at_offset(self.constant)
    }

    /// Whether the pointer is null just if its base is, unless it is poison.
    pub(crate) fn keeps_null(self) -> bool {
        self.is_zero() || self.in_bounds && !self.null_is_valid
    }

    /// Whether the pointer is not null whatever its base is, unless it is poison.
    pub(crate) fn leaves_null(self) -> bool {
        self.constant != 0 && self.stride.is_none() && self.in_bounds && !self.null_is_valid
    }

    /// The offset, if it is constant and goes only forward.
    pub(crate) fn ahead(self) -> Option<u64> {
        (self.forward && self.stride.is_none()).then_some(self.constant as u64)
    }

    fn plus(self, other: Self) -> Self {
        let (constant, wrapped) = self.constant.overflowing_add(other.constant);
        let stride = [self.stride, other.stride].into_iter().flatten().min();
        Self {
            constant,
            stride,
            in_bounds: self.in_bounds && other.in_bounds,
            // Far offsets may wrap at a narrow index width.
            forward: self.forward && other.forward && !wrapped && constant <= i16::MAX as i64 * 0x1_0000,
            null_is_valid: self.null_is_valid || other.null_is_valid,
        }
    }

    fn of_gep(func: Func, gep: Value, source: llume_ir::TypeId, indices: &[Value], flags: Flags) -> Self {
        let (cx, ty) = (func.cx, func.type_of(gep));
        let null_is_valid = cx.addr_space(ty).is_none_or(|space| func.null_is_valid(space));
        let in_bounds = flags.contains(Flags::INBOUNDS);
        let is_wide = cx.index_bits(ty).is_some_and(|bits| (32..=64).contains(&bits));
        let start = Self { in_bounds, forward: is_wide, null_is_valid, ..Self::ZERO };
        let constant = |constant: i64| Self { constant, forward: constant >= 0, ..Self::ZERO };
        let variable = |stride, forward| Self { stride: Some(Align::of(stride)), forward, ..Self::ZERO };
        let total = cx.gep_steps(source, indices).fold(start, |sum, step| {
            sum.plus(match step {
                GepStep::Field(offset) => constant(offset as i64),
                GepStep::Scaled { index, stride } => {
                    match cx.as_i64(index).and_then(|index| index.checked_mul(stride.try_into().ok()?)) {
                        Some(bytes) => constant(bytes),
                        None => variable(
                            stride,
                            in_bounds && (flags.contains(Flags::NUW) || is_widened(func, index, ty)),
                        ),
                    }
                }
                GepStep::Unknown => variable(1, false),
            })
        });
        if total.is_zero() { Self::ZERO } else { total }
    }
}

/// Whether an index is zero-extended, and is not then cut down to the index width.
fn is_widened(func: Func, index: Value, pointer: llume_ir::TypeId) -> bool {
    matches!(func.definition(index), Some((View::Cast { op: CastOp::ZExt, .. }, _)))
        && func.cx.int_width(func.type_of(index)) <= func.cx.index_bits(pointer)
}

/// A pointer, seen from two bases.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    /// Through constant offsets only.
    pub near: (Value, Offset),
    /// Also through variable offsets, and calls that return an argument.
    pub far: (Value, Offset),
}

/// The addresses of a body's reachable pointers, found on demand.
pub(crate) struct Addresses<'a> {
    func: Func<'a>,
    control: &'a Control,
    facts: &'a Facts,
    /// For each instruction, one more than its place in `found`.
    places: Vec<u32>,
    found: Vec<Address>,
    chain: Vec<(Value, Offset, bool)>,
}

impl<'a> Addresses<'a> {
    pub(crate) fn new(func: Func<'a>, control: &'a Control, facts: &'a Facts) -> Self {
        Self { func, control, facts, places: Vec::new(), found: Vec::new(), chain: Vec::new() }
    }

    pub(crate) fn of(&mut self, pointer: Value) -> Address {
        let mut value = pointer;
        let mut address = loop {
            let place = value.as_inst().and_then(|inst| self.places.get(inst.index())?.checked_sub(1));
            if let Some(place) = place {
                break self.found[place as usize];
            }
            let Some((base, offset, is_near)) = self.step(value) else {
                break Address { near: (value, Offset::ZERO), far: (value, Offset::ZERO) };
            };
            self.chain.push((value, offset, is_near));
            value = base;
        };
        while let Some((value, offset, is_near)) = self.chain.pop() {
            address.far.1 = address.far.1.plus(offset);
            address.near =
                if is_near { (address.near.0, address.near.1.plus(offset)) } else { (value, Offset::ZERO) };
            if let Some(inst) = value.as_inst() {
                if self.places.is_empty() {
                    self.places = vec![0; self.func.inst_capacity()];
                    self.found.reserve(self.places.len() / 4);
                }
                self.found.push(address);
                self.places[inst.index()] = self.found.len() as u32;
            }
        }
        address
    }

    /// The pointer that `value` is made from, and whether its near base lies beyond that.
    fn step(&self, value: Value) -> Option<(Value, Offset, bool)> {
        let func = self.func;
        match func.definition(value)? {
            (View::Gep { source, base, indices }, flags) => {
                let offset = Offset::of_gep(func, value, source, indices, flags);
                Some((base, offset, offset.stride.is_none()))
            }
            (View::Cast { op: CastOp::BitCast, value: from }, _) if func.cx.is_ptr(func.type_of(from)) => {
                Some((from, Offset::ZERO, true))
            }
            (View::Call(site), _) => {
                let same = self
                    .returned_by(value.as_inst()?, site.args)
                    .filter(|&arg| func.type_of(arg) == func.type_of(value))?;
                Some((same, Offset::ZERO, false))
            }
            _ => None,
        }
    }

    fn returned_by(&self, inst: InstId, args: &[Value]) -> Option<Value> {
        let call = &self.control.calls[self.control.call_number(self.func, inst)?];
        args.get(Returned::by_call(call, self.facts)?).copied()
    }
}
