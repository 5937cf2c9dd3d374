//! `print<loops>`: the loops of each function, whether they end, and which blocks are sure to run.

use std::io::{self, Write};

use llume_flow::{Certainty, Flow};
use llume_ir::Module;
use llume_text::Renderer;

use crate::Options;

pub(crate) fn print(module: &Module, _: &Options, out: &mut dyn Write) -> io::Result<()> {
    let renderer = Renderer::new(module);
    for func in module.funcs() {
        let (names, flow) = (renderer.function(func), Flow::new(func));
        let loops = flow.loops();
        writeln!(out, "function {}", renderer.value(func.id()))?;
        for id in loops.iter() {
            let (header, depth, blocks) =
                (names.value(loops.header(id)), loops.depth(id), loops.blocks(id).len());
            let end = if flow.terminates(id) { "ends" } else { "may not end" };
            writeln!(out, "  loop {header}: depth {depth}, size {blocks}, {end}")?;
        }
        for block in func.blocks() {
            write!(out, "  block {}: ", names.value(block))?;
            let Some(idom) = flow.dom().idom(block) else {
                writeln!(out, "{}", if block == func.entry() { "entry" } else { "unreachable" })?;
                continue;
            };
            write!(
                out,
                "idom {}, {}",
                names.value(idom),
                if flow.on_cycle(block) { "on a cycle, " } else { "" }
            )?;
            let Certainty::Below(level, obstacle) = flow.must_execute().certainty(block) else {
                writeln!(out, "always runs")?;
                continue;
            };
            let reason = obstacle.step(func).reason.name;
            match loops
                .loop_of(block)
                .and_then(|id| loops.outermost_where(id, |outer| loops.depth(outer) > level))
            {
                Some(id) => writeln!(out, "sure in {} ({reason})", names.value(loops.header(id)))?,
                None => writeln!(out, "not sure ({reason})")?,
            }
        }
    }
    Ok(())
}
