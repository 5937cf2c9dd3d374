//! `print<points-to>` and `print<points-to-mod-ref>`: what each value may point to, and what each function may touch.

use std::io::{self, Write};

use llume_ir::{GlobalId, Module, Table, Value};
use llume_points_to::{Location, ModRefAnalysis, Object, ObjectId, Offsets, PointsTo, Site};
use llume_text::Renderer;

use crate::Options;

/// A name for each object, such as `@table` or `%slot in @main`.
fn object_names(module: &Module, renderer: &Renderer, points_to: &PointsTo) -> Table<ObjectId, String> {
    let names = module.map_funcs(|func| renderer.function(func));
    let local = |function: GlobalId, value: Value| {
        let name = names[function].as_ref().map(|names| names.value(value));
        format!("{} in {}", name.unwrap_or_default(), renderer.value(function))
    };
    let at = |site: Site| local(site.function, site.inst.into());
    let name = |(_, object)| match object {
        Object::AnyEscaped => "any escaped".into(),
        Object::AnyMerged => "any merged".into(),
        Object::AnyMergedFunction => "any merged function".into(),
        Object::AnyEscapedFunction => "any escaped function".into(),
        Object::Environment => "environment".into(),
        Object::Global(id) => renderer.value(id),
        Object::Stack { site, wrapper_call } | Object::Heap { site, wrapper_call } => {
            wrapper_call.map_or_else(|| at(site), |call| format!("{} for {}", at(site), at(call)))
        }
        Object::HeapWithoutSite => "heap".into(),
        Object::ByVal(function, arg) => local(function, arg.into()),
        Object::VarArgs(function) => format!("varargs of {}", renderer.value(function)),
        _ => "anything".into(),
    };
    points_to.objects().map(name).collect()
}

fn describe(points_to: &PointsTo, names: &Table<ObjectId, String>, location: Location) -> String {
    let name = &names[location.object];
    if location.offsets == Offsets::ZERO || !points_to.has_fields(location.object) {
        name.clone()
    } else {
        format!("{name} + {}", location.offsets)
    }
}

pub(crate) fn print(module: &Module, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let (renderer, points_to) =
        (Renderer::new(module), PointsTo::new(module, &options.builtins(module.context())));
    let objects = object_names(module, &renderer, &points_to);
    for func in module.funcs() {
        let names = renderer.function(func);
        writeln!(out, "function {}", renderer.value(func.id()))?;
        for value in func.args().map(Value::from).chain(func.all_insts().map(Value::from)) {
            let (set, ty) = (points_to.of(func, value), func.type_of(value));
            if func.cx.is_ptr(ty) || func.cx.is_sized(ty) && !set.locations().is_empty() {
                let members: Vec<_> =
                    set.locations().iter().map(|&it| describe(&points_to, &objects, it)).collect();
                writeln!(out, "  {}: {{{}}}", names.value(value), members.join(", "))?;
            }
        }
    }
    writeln!(out, "objects")?;
    for (id, _) in points_to.objects().filter(|(id, _)| !id.is_group()) {
        let facts = [
            (points_to.has_escaped(id), "escaped"),
            (points_to.is_merged(id), "merged"),
            (points_to.is_thread_local(module, id), "thread-local"),
        ];
        let facts: Vec<_> = facts.into_iter().filter_map(|(holds, word)| holds.then_some(word)).collect();
        if !facts.is_empty() {
            writeln!(out, "  {}: {}", objects[id], facts.join(", "))?;
        }
    }
    Ok(())
}

pub(crate) fn print_mod_ref(module: &Module, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let (renderer, points_to) =
        (Renderer::new(module), PointsTo::new(module, &options.builtins(module.context())));
    let (objects, analysis) =
        (object_names(module, &renderer, &points_to), ModRefAnalysis::new(module, &points_to));
    for func in module.funcs() {
        writeln!(out, "function {}", renderer.value(func.id()))?;
        for access in analysis.of_function(func).accesses() {
            let verb = if access.is_write { "modifies" } else { "reads" };
            match access.size {
                Some(size) => writeln!(
                    out,
                    "  {verb} {size} bytes at {}",
                    describe(&points_to, &objects, access.location)
                )?,
                None => writeln!(out, "  {verb} {}", objects[access.location.object])?,
            }
        }
    }
    Ok(())
}
