//! One index of accesses for all the loops of a function.

use std::ops::ControlFlow;

use llume_flow::LoopId;
use llume_ir::{InstId, ModRef};

use crate::{AccessIndex, AliasAnalysis, Probe};

/// The memory accesses of all loops of a function, in the loops' order of basic blocks.
pub struct LoopAccesses {
    index: AccessIndex,
    /// For each position of a basic block, and for the end, the number of accesses before it.
    starts: Vec<u32>,
}

impl LoopAccesses {
    /// Indexes the function that `analysis` is about.
    pub fn new(analysis: &mut AliasAnalysis) -> Self {
        let (func, loops) = (analysis.func, analysis.flow.loops());
        let (mut insts, mut starts) = (Vec::new(), Vec::with_capacity(loops.order().len() + 1));
        for &block in loops.order() {
            starts.push(insts.len() as u32);
            if loops.loop_of(block).is_some() {
                insts.extend(func.insts(block).filter(|&inst| func.mod_ref(inst) != ModRef::NONE));
            }
        }
        starts.push(insts.len() as u32);
        Self { index: AccessIndex::new(analysis, insts), starts }
    }

    /// As [`AccessIndex::visit`], within the whole loop `id`.
    pub fn visit<B>(
        &mut self,
        analysis: &mut AliasAnalysis,
        probe: Probe,
        id: LoopId,
        wanted: ModRef,
        visit: impl FnMut(u32, InstId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let span = analysis.flow.loops().span(id);
        let within = self.starts[span.start as usize]..self.starts[span.end as usize];
        self.index.visit(analysis, probe, id, within, wanted, visit)
    }
}
