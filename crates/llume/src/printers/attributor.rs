//! `print<attributor>`: the callees of each indirect call, and the chain behind each missing fact.

use std::io::{self, Write};

use llume_attributor::{Deduction, Kind};
use llume_ir::{AttrPosition, Module, Step};
use llume_text::Renderer;

use crate::Options;

pub(crate) fn print(module: &Module, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let (renderer, deduction) =
        (Renderer::new(module), Deduction::new(module, &options.attributor(module.context())));
    let names = module.map_funcs(|func| renderer.function(func));
    let link = |step: &Step| {
        let (function, name) = (step.place.global(), step.reason.name);
        let subject =
            step.subject.map(|subject| match function.and_then(|function| names[function].as_ref()) {
                Some(names) => format!(" {}", names.value(subject)),
                None => format!(" {}", renderer.value(subject)),
            });
        let place = function.map(|function| format!(" in {}", renderer.value(function)));
        format!("{name}{}{}", subject.unwrap_or_default(), place.unwrap_or_default())
    };
    for (func, names) in module.funcs().zip(names.values().iter().flatten()) {
        writeln!(out, "function {}", renderer.value(func.id()))?;
        for call in deduction.program().calls(func.id()) {
            let pointer = func.operands(call.inst())[0];
            if pointer.is_local() {
                let callees: Vec<_> = call.callees().iter().map(|&callee| renderer.value(callee)).collect();
                let callees = if callees.is_empty() { "anything".into() } else { callees.join(", ") };
                writeln!(out, "  {} calls {callees}", names.value(pointer))?;
            }
        }
        let whole = [(AttrPosition::Function, "function".into()), (AttrPosition::Result, "result".into())];
        let params = func.args().map(|arg| (AttrPosition::Param(arg.index()), names.value(arg)));
        for (position, name) in whole.into_iter().chain(params) {
            for &kind in Kind::ALL {
                let links: Vec<_> = deduction.explain(func.id(), position, kind).iter().map(link).collect();
                if !links.is_empty() {
                    writeln!(out, "  {name} {}: {}", kind.name(), links.join(" <- "))?;
                }
            }
        }
    }
    Ok(())
}
