//! `range`: signed bounds on the integers that get to a position. Edges do no arithmetic, so every bound
//! is one that some edge starts with, and the descent ends.

use llume_ir::{AttrPosition, GlobalId};

use super::edges;
use super::graph::Values;
use super::summary::interval::Interval;
use crate::program::Summaries;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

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
