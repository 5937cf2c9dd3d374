//! `range`: signed bounds on the integers that get to a position. Edges do no arithmetic, so every bound
//! is one that some edge starts with, and the descent ends.

use llume_ir::{AttrPosition, AttrSet, Context, GlobalId, TypeId};
use llume_value_tracking::Range;

use super::edges;
use crate::summary::values::Values;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

use crate::program::Summaries;

/// The signed integers from `least` to `most`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Interval {
    pub least: i64,
    pub most: i64,
}

impl Interval {
    pub(crate) const ANY: Self = Self { least: i64::MIN, most: i64::MAX };

    /// Whether ranges are kept for a type.
    pub(crate) fn fits(cx: &Context, ty: TypeId) -> bool {
        cx.int_width(ty).is_some_and(|bits| (2..=64).contains(&bits))
    }

    pub(crate) fn of(range: Range) -> Self {
        match range.signed_bounds() {
            _ if range.is_empty() => Self::BEST,
            _ if range.is_full() || range.width() > 64 => Self::ANY,
            (least, most) => Self { least: least as i64, most: most as i64 },
        }
    }

    pub(crate) fn stated(attrs: &AttrSet) -> Self {
        let bounds = attrs.range().filter(|(start, _)| start.width() <= 64);
        let range = bounds.and_then(|(start, end)| {
            Some(Range::half_open(start.width(), start.to_u64()?.into(), end.to_u64()?.into()))
        });
        range.map_or(Self::ANY, Self::of)
    }
}

impl Lattice for Interval {
    const BEST: Self = Self { least: i64::MAX, most: i64::MIN };

    fn meet(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    fn join(self, other: Self) -> Self {
        let (least, most) = (self.least.max(other.least), self.most.min(other.most));
        if least > most { Self::BEST } else { Self { least, most } }
    }
}

pub(crate) struct InRange(pub Summaries<Values>);

impl Attribute for InRange {
    type State = Interval;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        edges::positions(&self.0, function)
    }

    fn known(&self, program: &Program, at: Position) -> Interval {
        let position = match at.index as usize {
            0 => AttrPosition::Result,
            position if position <= program.params(at.function).len() => AttrPosition::Param(position - 1),
            _ => return Interval::ANY,
        };
        Interval::stated(program.cx().function_attrs(at.function, position))
    }

    fn assumed(&self, program: &Program, at: Position) -> Option<Interval> {
        edges::has_all_edges(program, at).then_some(Lattice::BEST)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.0[function].ranges.len()
    }

    fn apply(&self, _: &Program, rule: usize, update: &mut Update<Self>) {
        let edge = &self.0[update.function()].ranges[rule];
        if !update.is_settled(edge.transfer.to) {
            let source = edge.transfer.from.map_or(Interval::ANY, |from| update.read::<Self>(from));
            edges::lower(&edge.transfer, source.join(edge.own), &reasons::WIDER_RANGE, update);
        }
    }
}
