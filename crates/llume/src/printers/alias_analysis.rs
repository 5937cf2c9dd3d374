//! `print<alias-analysis>`: how each access stands to each earlier one, unless both only read.

use std::io::{self, Write};

use llume_alias_analysis::{Alias, AliasAnalysis, Location, Probe, Trips};
use llume_flow::Flow;
use llume_ir::{Func, InstId, ModRef, Module};
use llume_text::{FunctionRenderer, Renderer};

use super::causes;
use crate::Options;

pub(crate) fn print(module: &Module, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let (facts, renderer) = (options.module_facts(module), Renderer::new(module));
    for func in module.funcs() {
        let (flow, names) = (Flow::new(func), renderer.function(func));
        let mut analysis = AliasAnalysis::new(&flow, &facts);
        writeln!(out, "function {}", renderer.value(func.id()))?;
        let accesses: Vec<_> = func.all_insts().filter(|&inst| !func.mod_ref(inst).is_empty()).collect();
        for (position, &later) in accesses.iter().enumerate() {
            for &earlier in &accesses[..position] {
                if !(func.mod_ref(earlier) | func.mod_ref(later)).writes() {
                    continue;
                }
                // The one that does more than a plain access is asked about the other.
                let is_plain =
                    |inst| func.memory_access(inst).is_some_and(|memory| memory.access.is_unordered());
                let (actor, other) = if is_plain(later) { (earlier, later) } else { (later, earlier) };
                let probe = Location::of(func, other)
                    .filter(|_| is_plain(other))
                    .map_or(Probe::Instruction(other), Probe::Location);
                let own = Location::of(func, actor).filter(|_| is_plain(actor));
                let mut ask = |trips| match (own, probe) {
                    (Some(own), Probe::Location(other)) => {
                        describe_alias(analysis.alias(&own, &other, trips))
                    }
                    (_, Probe::Location(other)) => describe_access(analysis.mod_ref(actor, &other, trips)),
                    _ => describe_access(analysis.mod_ref_between(actor, other, trips)),
                };
                let (same, any) = (ask(Trips::Same), ask(Trips::Any));
                write!(out, "  {}, {}: {same}", label(func, &names, actor), label(func, &names, other))?;
                if any != same {
                    write!(out, "; across trips {any}")?;
                }
                if same.starts_with("may") {
                    write!(out, " ({})", causes(&names, &analysis.explain(actor, probe, Trips::Same)))?;
                }
                writeln!(out)?;
            }
        }
    }
    Ok(())
}

fn label(func: Func, names: &FunctionRenderer, inst: InstId) -> String {
    let operand =
        func.memory_access(inst).map(|access| access.pointer).or(func.call(inst).map(|call| call.callee));
    let operand = operand.map(|operand| format!(" {}", names.value(operand)));
    format!("{}{}", func.op(inst).name(), operand.unwrap_or_default())
}

fn describe_alias(alias: Alias) -> String {
    match alias {
        Alias::No(proof) => format!("no ({proof:?})").to_lowercase(),
        Alias::May(_) => "may".into(),
        Alias::Partial(Some(offset)) => format!("partial ({offset:+})"),
        Alias::Partial(None) => "partial".into(),
        Alias::Must => "must".into(),
    }
}

fn describe_access(access: ModRef) -> String {
    ["untouched", "may read", "may write", "may read and write"][usize::from(access.bits())].into()
}
