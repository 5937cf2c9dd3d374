//! `print<value-tracking>`: what is known of each value where it is defined and where it is passed
//! to a call, and whether each load, division and call could run at the end of the block before.

use std::io::{self, Write};

use llume_flow::Flow;
use llume_ir::{Align, InstId, Module, Op, TypeId, Value};
use llume_text::{FunctionRenderer, Renderer};
use llume_value_tracking::{KnownBits, ValueTracker};

use super::causes;
use crate::Options;

pub(crate) fn print(module: &Module, _: &Options, out: &mut dyn Write) -> io::Result<()> {
    let renderer = Renderer::new(module);
    for func in module.funcs() {
        let (flow, names) = (Flow::new(func), renderer.function(func));
        let mut tracker = ValueTracker::new(&flow);
        writeln!(out, "function {}", renderer.value(func.id()))?;
        for (arg, start) in func.args().flat_map(|arg| Some((arg, func.first_inst(func.entry())?))) {
            writeln!(out, "  {}", describe(&mut tracker, &names, arg.into(), start))?;
        }
        for inst in func.all_insts() {
            if let Some(call) = func.call(inst).filter(|call| call.intrinsic().is_none()) {
                for &arg in call.args {
                    writeln!(
                        out,
                        "  at {}, {}",
                        names.value(call.callee),
                        describe(&mut tracker, &names, arg, inst)
                    )?;
                }
            }
            let Some(next) = func.next_inst(inst).filter(|_| func.ty(inst) != TypeId::VOID) else { continue };
            writeln!(out, "  {}", describe(&mut tracker, &names, inst.into(), next))?;
            let may_fail = matches!(func.op(inst), Op::Load(_) | Op::Call(_))
                || matches!(func.op(inst), Op::Binary(op) if op.is_division());
            let above = flow.dom().idom(func.block_of(inst)).and_then(|block| func.terminator(block));
            match above.filter(|_| may_fail).map(|above| tracker.can_speculate(inst, above)) {
                Some(Ok(())) => writeln!(out, "    safe to speculate")?,
                Some(Err(hazard)) => {
                    writeln!(out, "    not safe to speculate: {}", causes(&names, &hazard.steps(func, inst)))?
                }
                None => {}
            }
        }
    }
    Ok(())
}

fn describe(tracker: &mut ValueTracker, names: &FunctionRenderer, value: Value, at: InstId) -> String {
    let func = tracker.func();
    let definedness = tracker.definedness(value, at);
    let mut parts = match (definedness.undef, definedness.poison) {
        (None, None) => vec!["well defined".into()],
        (Some(undef), Some(poison)) if undef == poison => {
            vec![format!("undef or poison from {}", names.value(undef))]
        }
        (undef, poison) => [("undef", undef), ("poison", poison)]
            .into_iter()
            .filter_map(|(kind, root)| Some(format!("{kind} from {}", names.value(root?))))
            .collect(),
    };
    if func.cx.is_ptr(func.type_of(value)) {
        parts.extend(tracker.is_non_zero(value, at).then(|| "non-null".into()));
        parts.extend(
            Some(tracker.alignment(value, at))
                .filter(|&align| align > Align::ONE)
                .map(|align| format!("align {}", align.bytes())),
        );
        let split = tracker.constant_offset(value);
        parts.extend((split.base != value).then(|| format!("{}{:+}", names.value(split.base), split.offset)));
        match tracker.underlying_objects(value) {
            Some(objects) if *objects == [split.base] => {}
            Some(objects) => parts.push(format!(
                "based on {}",
                objects.iter().map(|&object| names.value(object)).collect::<Vec<_>>().join(" or ")
            )),
            None => parts.push("based on many".into()),
        }
    } else if let Some(facts) = tracker.facts_at(value, at).filter(|facts| !facts.is_unknown()) {
        parts.push(format!("range {}", facts.range()));
        let (low, high) = facts.range().unsigned_bounds();
        let adds_bits = !facts.is_empty() && facts.bits() != KnownBits::between(facts.width(), low, high);
        parts.extend(adds_bits.then(|| format!("bits {}", facts.bits())));
    }
    format!("{}: {}", names.value(value), parts.join(", "))
}
