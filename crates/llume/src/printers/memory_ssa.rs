//! `print<memoryssa>`: the fields that each function accesses through its parameters, and the clobber of each load.

use std::io::{self, Write};

use llume_alias_analysis::{ClobberWalker, FieldModRef, Location};
use llume_flow::{CallGraph, Flow};
use llume_ir::{Module, Op};
use llume_text::Renderer;

use crate::Options;

pub(crate) fn print(module: &Module, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let renderer = Renderer::new(module);
    let (facts, fields) = (options.module_facts(module), FieldModRef::new(module, &CallGraph::new(module)));
    for func in module.funcs() {
        let (names, flow) = (renderer.function(func), Flow::new(func));
        writeln!(out, "function {}", renderer.value(func.id()))?;
        for (position, arg) in func.args().enumerate() {
            if let Some(access) = fields.of_parameter(func.id(), position) {
                writeln!(
                    out,
                    "  {}: reads {:?}, writes {:?}",
                    names.value(arg),
                    access.reads,
                    access.writes
                )?;
            }
        }
        let mut walker = ClobberWalker::new(&flow, &facts, &fields);
        for load in flow.cfg().rpo().iter().flat_map(|&block| func.body.insts(block)) {
            let Some(location) = Location::of(func, load).filter(|_| matches!(func.op(load), Op::Load(_)))
            else {
                continue;
            };
            let field = walker.aliases().field(location);
            let state = walker.clobber_before(load, &field);
            let clobber = match (walker.writer(state), walker.phi_block(state)) {
                (Some(write), _) => names.instruction(write),
                (_, Some(block)) => format!("phi in {}", names.value(block)),
                _ => "live on entry".into(),
            };
            writeln!(out, "  {} <- {}", names.value(load), clobber.trim_start())?;
        }
    }
    Ok(())
}
