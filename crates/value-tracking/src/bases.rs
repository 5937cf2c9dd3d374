//! Splits pointers into a base and an offset, with each chain of offsets and casts walked once.

use llume_ir::{Derivation, Func, Id, InstId, Op, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Offset;

/// A pointer as seen from each of the bases that an analysis may want, from the nearest to the furthest.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Decomposition {
    /// Through constant offsets only.
    pub near: (Value, Offset),
    /// Also through calls that return an argument. Such a call may make poison, so it is no step `forward`.
    constant: (Value, Offset),
    /// Also through variable offsets. It holds unless the pointer is poison.
    pub far: (Value, Offset),
    /// The end of the chain, past address space casts and masks too.
    pub object: Value,
}

impl Decomposition {
    fn itself(pointer: Value) -> Self {
        let whole = (pointer, Offset::ZERO);
        Self { near: whole, constant: whole, far: whole, object: pointer }
    }

    /// The decomposition of `pointer`, which is made from this one by `step`.
    fn derive(self, func: Func, pointer: Value, step: Derivation) -> Self {
        let moved = |(base, offset): (Value, Offset), step| (base, Offset::plus(offset, step));
        let own = Self { object: self.object, ..Self::itself(pointer) };
        match step {
            Derivation::Identity | Derivation::SingleInputPhi => self,
            Derivation::Gep { source, indices, flags } => {
                let step = Offset::of_gep(func, func.type_of(pointer), source, indices, flags);
                let far = moved(self.far, step);
                match step.stride {
                    Some(_) => Self { far, ..own },
                    None => Self {
                        near: moved(self.near, step),
                        constant: moved(self.constant, step),
                        far,
                        ..own
                    },
                }
            }
            Derivation::Returned => {
                let mut constant = self.constant;
                constant.1.forward = false;
                Self { constant, far: self.far, ..own }
            }
            _ => own,
        }
    }
}

/// The decompositions of one body's pointers, found on demand.
#[derive(Debug, Default)]
pub struct Bases {
    /// For each instruction, one more than its place in `found`, or zero.
    of_insts: Vec<u32>,
    of_constants: FxHashMap<Value, u32>,
    found: Vec<Decomposition>,
}

impl Bases {
    /// Decomposes a pointer of `func`.
    #[inline]
    pub fn decompose(&mut self, func: Func, pointer: Value) -> Decomposition {
        self.decompose_with(func, pointer, |_| None)
    }

    /// The same for a client that has found out which argument some calls return. It must always answer alike.
    #[inline]
    pub fn decompose_with(
        &mut self,
        func: Func,
        pointer: Value,
        returned_argument: impl Fn(InstId) -> Option<Value>,
    ) -> Decomposition {
        // Most pointers that are asked about are their own base.
        if pointer.as_arg().is_some()
            || pointer.as_inst().is_some_and(|it| matches!(func.op(it), Op::Load(_) | Op::Alloca(_)))
        {
            return Decomposition::itself(pointer);
        }
        self.walk(func, pointer, returned_argument)
    }

    #[inline(never)]
    fn walk(
        &mut self,
        func: Func,
        pointer: Value,
        returned_argument: impl Fn(InstId) -> Option<Value>,
    ) -> Decomposition {
        let mut chain = SmallVec::<[(Value, Derivation, usize); 8]>::new();
        let mut value = pointer;
        let mut found = loop {
            if let Some(&place @ 1..) = value.as_inst().and_then(|inst| self.of_insts.get(inst.index())) {
                break self.found[place as usize - 1];
            }
            let returned = || Some((returned_argument(value.as_inst()?)?, Derivation::Returned));
            let Some((inner, step)) = func.derivation(value).or_else(returned) else {
                break Decomposition::itself(value);
            };
            let place = match value.as_inst() {
                Some(inst) => {
                    if self.of_insts.is_empty() {
                        // About so many instructions derive a pointer.
                        self.found.reserve(func.inst_capacity() / 6);
                    }
                    self.of_insts.resize(func.inst_capacity(), 0);
                    &mut self.of_insts[inst.index()]
                }
                None => self.of_constants.entry(value).or_default(),
            };
            if *place != 0 {
                break self.found[*place as usize - 1];
            }
            // Unreachable code may lead back here, and then ends the chain.
            self.found.push(Decomposition::itself(value));
            *place = self.found.len() as u32;
            chain.push((std::mem::replace(&mut value, inner), step, self.found.len() - 1));
        };
        while let Some((value, step, place)) = chain.pop() {
            found = found.derive(func, value, step);
            self.found[place] = found;
        }
        found
    }

    pub(crate) fn origin(&mut self, func: Func, pointer: Value) -> Origin {
        let Decomposition { constant: (base, offset), object, .. } = self.decompose(func, pointer);
        Origin {
            root: object,
            base,
            offset: offset.constant,
            inbounds: offset.in_bounds,
            forward: offset.forward,
        }
    }
}

/// The part of a [`Decomposition`] that this crate's own queries use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    /// The end of the chain, past variable offsets too.
    pub(crate) root: Value,
    pub(crate) base: Value,
    pub(crate) offset: i64,
    pub(crate) inbounds: bool,
    forward: bool,
}

impl Origin {
    /// The offset, if no step makes poison as long as the last stays within the base's object.
    pub(crate) fn forward_offset(self) -> Option<u64> {
        self.forward.then_some(self.offset as u64)
    }
}
