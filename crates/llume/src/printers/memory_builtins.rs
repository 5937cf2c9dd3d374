//! `print<memory-builtins>`: what each call allocates or frees, and the size of each object.

use std::io::{self, Write};

use llume_ir::{Context, Module, Value};
use llume_memory_builtins::{Allocation, Contents, Family, Size};
use llume_text::{FunctionRenderer, Renderer};

use crate::Options;

pub(crate) fn print(module: &Module, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let (builtins, renderer) = (options.builtins(module.context()), Renderer::new(module));
    for func in module.funcs() {
        let names = renderer.function(func);
        writeln!(out, "function {}", renderer.value(func.id()))?;
        for inst in func.all_insts() {
            if let Some(allocation) = builtins.allocation(func, inst) {
                writeln!(out, "  {}: {}", names.value(inst), describe(func.cx, &names, &allocation))?;
            } else if let Some((slot, allocation)) = builtins.stored_allocation(func, inst) {
                writeln!(out, "  into {}: {}", names.value(slot), describe(func.cx, &names, &allocation))?;
            } else if let Some(free) = builtins.deallocation(func, inst) {
                writeln!(out, "  frees {}: {}", names.value(free.pointer), family(free.family))?;
            } else if let Some(bytes) = builtins.bytes_remaining(func, inst.into()) {
                writeln!(out, "  {}: {bytes} bytes remain", names.value(inst))?;
            } else if func.call(inst).is_some() {
                let kind = if builtins.library_function(func, inst).is_some() {
                    "library function"
                } else {
                    "unknown"
                };
                writeln!(out, "  call {}: {kind}", names.value(func.operands(inst)[0]))?;
            }
        }
    }
    Ok(())
}

fn family(family: Option<Family>) -> String {
    family.map_or("no family".into(), |family| format!("family {}", family.name().escape_ascii()))
}

fn describe(cx: &Context, names: &FunctionRenderer, allocation: &Allocation) -> String {
    let name = |value: Value| names.value(value);
    let size = match (allocation.constant_size(cx), allocation.size) {
        (Some(bytes), _) => format!("{bytes} bytes"),
        (_, Size::Bytes(bytes)) => format!("size {}", name(bytes)),
        (_, Size::Product(count, each)) => format!("size {} * {}", name(count), name(each)),
        (_, Size::String(string)) => format!("size of string {}", name(string)),
        _ => "unknown size".into(),
    };
    let relied = allocation.relied_alignment(cx).map_or("unknown".into(), |align| align.bytes().to_string());
    let alignment = format!("align {} to {relied}", allocation.known_alignment(cx).bytes());
    let contents = match (allocation.contents, allocation.reallocates) {
        (_, Some(old)) => format!("moved from {}", name(old)),
        (Contents::Undef, _) => "undef".into(),
        (Contents::Zero, _) => "zero".into(),
        _ => "has contents".into(),
    };
    let null = if allocation.may_be_null { "" } else { ", never null" };
    let stays = if allocation.removable { "" } else { ", must stay" };
    format!("{}, {size}, {alignment}, {contents}{null}{stays}", family(allocation.family))
}
