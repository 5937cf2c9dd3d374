//! Pointers as a base and an offset.

use indexmap::IndexMap;
use llume_ir::{Attr, CastOp, Derivation, Flags, Func, GepStep, Op, TypeId, Value, View};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::sum::{Goal, Linear, MOST_TERMS, Sums};

/// A base plus a linear expression.
#[derive(Clone, Debug)]
pub struct Address {
    /// The pointer at which the decomposition stops.
    pub base: Value,
    /// The bytes that are added to it.
    pub offset: Linear,
    /// Whether the base is itself inside the object that is accessed, or at its end.
    pub in_bounds: bool,
    /// A lower bound that flags put on the offset, even where the sums in its indices may wrap.
    pub floor: Option<i64>,
}

impl Address {
    fn at(base: Value) -> Address {
        Address { base, offset: Linear::default(), in_bounds: true, floor: Some(0) }
    }

    /// A constant integer that is cast to a pointer, as an offset from the one base that all such addresses share.
    fn fixed(func: Func, pointer: Value) -> Option<Address> {
        let cx = func.cx;
        let cast = cx.as_expr(pointer).filter(|expr| expr.op == Op::Cast(CastOp::IntToPtr))?;
        let (ty, number) = (cx.type_of(pointer), cast.operands[0]);
        let (layout, space) = (cx.data_layout(), cx.addr_space(ty)?);
        let bits = cx.int_width(cx.type_of(number))?;
        if layout.is_non_integral(space)
            || bits != layout.pointer_bits(space)
            || bits != layout.index_bits(space)
        {
            return None;
        }
        // Zero would be null, which points to nothing.
        let base = cx.const_expr(ty, cast.op, Flags::empty(), &[cx.const_i64(cx.type_of(number), 1)]);
        let mut offset = Linear::constant(cx.as_i64(number)?.checked_sub(1)?);
        offset.may_wrap = true;
        Some(Address { base, offset, in_bounds: false, floor: None })
    }

    /// Moves on by the offset of `step`.
    pub fn advance(&mut self, step: &Address) {
        self.offset.add(1, &step.offset);
        self.in_bounds &= step.in_bounds;
        self.floor = self.floor.zip(step.floor).and_then(|(own, more)| own.checked_add(more));
    }
}

/// The addresses of one body's pointers, found on demand.
#[derive(Default)]
pub struct Addresses {
    /// An index map, as empty slots of this size would double the memory.
    known: IndexMap<Value, Address, FxBuildHasher>,
    /// The linear expressions of the indices.
    pub sums: Sums,
}

impl Addresses {
    /// Takes apart the offsets of any number of GEPs, each once. It stops at phis and selects.
    pub fn of(&mut self, func: Func, pointer: Value) -> Address {
        let mut chain = SmallVec::<[Value; 8]>::new();
        let mut value = pointer;
        let mut address = loop {
            if let Some(known) = self.known.get(&value) {
                break known.clone();
            }
            let Some(inner) = inner_pointer(func, value) else {
                break Address::fixed(func, value).unwrap_or_else(|| Address::at(value));
            };
            // This is what an unreachable instruction that depends on itself finds.
            self.known.insert(value, Address::at(value));
            chain.push(value);
            value = inner;
        };
        for &outer in chain.iter().rev() {
            address = match self.step(func, outer) {
                None => Address::at(outer),
                Some(step) => {
                    address.advance(&step);
                    if address.offset.terms.len() > MOST_TERMS { step } else { address }
                }
            };
            self.known.insert(outer, address.clone());
        }
        address
    }

    /// A pointer in terms of its inner pointer.
    fn step(&mut self, func: Func, pointer: Value) -> Option<Address> {
        let mut step = Address::at(inner_pointer(func, pointer)?);
        match func.definition(pointer) {
            Some((View::Gep { source, indices, .. }, flags)) => {
                step.offset = self.gep_offset(func, func.type_of(pointer), source, indices, flags)?;
                step.floor = match step.offset.terms.is_empty() && !step.offset.may_wrap {
                    true => Some(step.offset.constant),
                    false => flags.contains(Flags::NUSW | Flags::NUW).then_some(0),
                };
                step.in_bounds = flags.contains(Flags::INBOUNDS)
                    || step.offset.terms.is_empty() && step.offset.constant == 0;
            }
            Some((View::Cast { op: CastOp::AddrSpaceCast, .. }, _)) => {
                (step.offset.may_wrap, step.floor) = (true, None)
            }
            _ => {}
        }
        Some(step)
    }

    fn gep_offset(
        &mut self,
        func: Func,
        ty: TypeId,
        source: TypeId,
        indices: &[Value],
        flags: Flags,
    ) -> Option<Linear> {
        let width = func.cx.index_bits(ty).filter(|&width| width <= 64)?;
        let mut offset = Linear::default();
        for (step, &index) in func.cx.gep_steps(source, indices).zip(indices) {
            match step {
                GepStep::Field(bytes) => offset.add(1, &Linear::constant(bytes.try_into().ok()?)),
                GepStep::Scaled { index, stride } => {
                    let bits = func.cx.int_width(func.type_of(index))?;
                    let mut sum =
                        self.sums.of(func, index, if bits < width { Goal::Signed } else { Goal::Congruent });
                    sum.may_wrap |= bits > width;
                    if flags.contains(Flags::NUSW | Flags::NUW) && stride > 0 {
                        sum.assume_non_negative();
                    }
                    offset.add(stride.try_into().ok()?, &sum);
                }
                GepStep::Unknown if func.cx.is_zero(index) => {}
                GepStep::Unknown => return None,
            }
            if offset.terms.len() > MOST_TERMS {
                return None;
            }
        }
        offset.may_wrap |= !flags.contains(Flags::NUSW) && (offset.constant != 0 || !offset.terms.is_empty());
        Some(offset)
    }
}

/// The pointer that this one is a known offset from.
fn inner_pointer(func: Func, pointer: Value) -> Option<Value> {
    let cx = func.cx;
    let inner = match func.derivation(pointer)? {
        (_, Derivation::SingleInputPhi | Derivation::Masked) => return None,
        // A coroutine may be resumed by another thread.
        (_, Derivation::ThreadLocal) if func.attrs().has(Attr::PresplitCoroutine) => return None,
        (inner, _) => inner,
    };
    let (outer_type, inner_type) = (func.type_of(pointer), func.type_of(inner));
    let is_alike = outer_type == inner_type
        || cx.is_ptr(inner_type) && cx.index_bits(outer_type) == cx.index_bits(inner_type);
    (cx.is_ptr(outer_type) && is_alike).then_some(inner)
}
