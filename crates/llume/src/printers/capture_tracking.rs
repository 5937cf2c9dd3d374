//! `print<capture-tracking>`: what gets out of each pointer argument, stack slot and `noalias` result, and where.

use std::io::{self, Write};

use llume_capture_tracking::{CaptureTracker, Captured};
use llume_flow::Flow;
use llume_ir::{Attr, Components, Module, Value};
use llume_text::Renderer;

use super::causes;
use crate::Options;

pub(crate) fn print(module: &Module, _: &Options, out: &mut dyn Write) -> io::Result<()> {
    let renderer = Renderer::new(module);
    for func in module.funcs() {
        let (flow, names) = (Flow::new(func), renderer.function(func));
        let mut tracker = CaptureTracker::new(func);
        writeln!(out, "function {}", renderer.value(func.id()))?;
        let allocates = |&inst: &_| {
            func.is_alloca(inst) || func.call(inst).is_some_and(|call| call.result().has(Attr::NoAlias))
        };
        let values = func.args().map(Value::from).chain(func.all_insts().filter(allocates).map(Value::from));
        for pointer in values.filter(|&value| func.cx.is_ptr(func.type_of(value))) {
            let captures = tracker.captures(pointer);
            write!(out, "  {}: {}", names.value(pointer), describe(captures.other))?;
            if !captures.returned.is_empty() {
                write!(out, "; returned: {}", describe(captures.returned))?;
            }
            if let Captured::By(escape) = tracker.escape(pointer, Components::ALL) {
                write!(out, " ({})", causes(&names, &tracker.explain(pointer, escape)))?;
            }
            writeln!(out)?;
            if let Some(inst) = tracker.earliest_escape(&flow, pointer, Components::PROVENANCE) {
                writeln!(out, "    earliest escape: {}", names.instruction(inst))?;
                let is_before = |&block: &_| {
                    let end = func.last_inst(block);
                    end.is_some_and(|end| {
                        tracker.captured_before(&flow, pointer, end, Components::PROVENANCE).is_no()
                    })
                };
                let blocks: Vec<_> =
                    func.blocks().filter(is_before).map(|block| names.value(block)).collect();
                if !blocks.is_empty() {
                    writeln!(out, "    not yet at the end of: {}", blocks.join(", "))?;
                }
            }
            for observer in tracker.observers(pointer).unwrap_or_default() {
                let link = format!("{:?}", observer.link).to_lowercase();
                writeln!(out, "    observed by {} ({link})", names.value(observer.compare))?;
            }
        }
    }
    Ok(())
}

fn describe(components: Components) -> String {
    Vec::from_iter(components.words()).join(", ")
}
