//! Follows a pointer back through offsets and casts, with each chain walked once.

use llume_ir::{Call, CastOp, Flags, Func, GlobalKind, Id, Intrinsic, Value, View};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{ValueTracker, poison};

/// A pointer as another pointer plus a constant number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BaseOffset {
    /// The pointer that is not itself a constant offset from another. It has the same type.
    pub base: Value,
    /// The bytes that are added, wrapped at the index width and read as signed.
    pub offset: i64,
    /// Whether every step is `inbounds`, so that both point into the same object or at its end.
    pub inbounds: bool,
}

/// Where a pointer comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    /// The end of the chain, past variable offsets too.
    pub(crate) root: Value,
    pub(crate) base: Value,
    pub(crate) offset: i64,
    pub(crate) inbounds: bool,
    /// No step goes backwards, wraps or is a call: within the base's object, none makes poison.
    forward: bool,
}

impl Origin {
    fn itself(value: Value) -> Self {
        Self { root: value, base: value, offset: 0, inbounds: true, forward: true }
    }

    /// The offset, if no step makes poison as long as the last stays within the base's object.
    pub(crate) fn forward_offset(self) -> Option<u64> {
        self.forward.then_some(self.offset as u64)
    }
}

/// How a pointer is made from the one before it.
enum Link {
    Offset {
        offset: i64,
        inbounds: bool,
        forward: bool,
    },
    /// It has the same provenance, at an unknown distance.
    SameObject,
}

fn link(f: Func<'_>, value: Value) -> Option<(Value, Link)> {
    let same = |forward| Link::Offset { offset: 0, inbounds: true, forward };
    if let Some(id) = value.as_global() {
        let GlobalKind::Alias(target) = f.cx.global(id).kind else { return None };
        return (!f.cx.is_interposable(id)).then_some((target, same(true)));
    }
    let (view, flags) = f.definition(value)?;
    match view {
        View::Gep { source, base, indices } => {
            let link = f.cx.gep_constant_offset(f.type_of(value), source, indices).map_or(
                Link::SameObject,
                |offset| {
                    let forward =
                        offset >= 0 && poison::forward_offset(f.cx, source, indices) == Some(offset as u64);
                    Link::Offset { offset, inbounds: flags.contains(Flags::INBOUNDS), forward }
                },
            );
            Some((base, link))
        }
        View::Cast { op: CastOp::BitCast, value: source } => {
            (f.type_of(source) == f.type_of(value)).then_some((source, same(true)))
        }
        View::Cast { op: CastOp::AddrSpaceCast, value } => Some((value, Link::SameObject)),
        View::Phi { incoming } if incoming.len() == 1 => Some((incoming.get(0).0, same(true))),
        View::Call(view) => {
            let call = Call::new(f.cx, view);
            match call.intrinsic() {
                Some(Intrinsic::LaunderInvariantGroup | Intrinsic::StripInvariantGroup) => {
                    Some((*call.args.first()?, same(false)))
                }
                Some(Intrinsic::PtrMask | Intrinsic::ThreadlocalAddress) => {
                    Some((*call.args.first()?, Link::SameObject))
                }
                _ => Some((
                    call.returned_arg().filter(|&arg| f.type_of(arg) == f.type_of(value))?,
                    same(false),
                )),
            }
        }
        _ => None,
    }
}

/// The origins found so far.
#[derive(Default)]
pub(crate) struct Bases {
    insts: Vec<Option<Origin>>,
    constants: FxHashMap<Value, Option<Origin>>,
}

impl Bases {
    fn slot(&mut self, f: Func<'_>, value: Value) -> &mut Option<Origin> {
        let Some(inst) = value.as_inst() else { return self.constants.entry(value).or_default() };
        self.insts.resize(f.inst_capacity(), None);
        &mut self.insts[inst.index()]
    }

    pub(crate) fn origin(&mut self, f: Func<'_>, mut value: Value) -> Origin {
        let mut chain = SmallVec::<[(Value, Link); 8]>::new();
        let mut origin = loop {
            if let Some(&Some(known)) = value.as_inst().and_then(|inst| self.insts.get(inst.index())) {
                break known;
            }
            let Some((source, link)) = link(f, value) else { break Origin::itself(value) };
            let slot = self.slot(f, value);
            if let Some(known) = *slot {
                break known;
            }
            // Unreachable code may lead back here, and then ends the chain.
            *slot = Some(Origin::itself(value));
            chain.push((std::mem::replace(&mut value, source), link));
        };
        for (value, link) in chain.into_iter().rev() {
            origin = match link {
                Link::SameObject => Origin { root: origin.root, ..Origin::itself(value) },
                Link::Offset { offset, inbounds, forward } => {
                    let spare = 64u32.saturating_sub(f.cx.index_bits(f.type_of(value)).unwrap_or(64));
                    let offset = origin.offset.wrapping_add(offset) << spare >> spare;
                    let forward = forward && origin.forward && offset >= 0;
                    Origin { offset, inbounds: inbounds && origin.inbounds, forward, ..origin }
                }
            };
            *self.slot(f, value) = Some(origin);
        }
        origin
    }
}

impl ValueTracker<'_> {
    pub(crate) fn origin(&mut self, pointer: Value) -> Origin {
        self.bases.origin(self.f, pointer)
    }

    /// Splits a pointer into a base and a constant offset, through `getelementptr`, aliases and
    /// calls that return an argument. The result holds unless the pointer is poison.
    pub fn constant_offset(&mut self, pointer: Value) -> BaseOffset {
        let Origin { base, offset, inbounds, .. } = self.origin(pointer);
        BaseOffset { base, offset, inbounds }
    }
}
