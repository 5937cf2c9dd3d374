//! Says whom each call through a pointer may run, in the given file or in `callees.ll`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bundled = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/callees.ll");
    let module = llume_text::parse(std::fs::read(std::env::args_os().nth(1).unwrap_or(bundled.into()))?)?;
    let builtins = llume_memory_builtins::Builtins::new(module.context());
    let names = llume_text::Renderer::new(&module);
    for (call, callees) in llume_points_to::CallTargets::new(&module, &builtins).iter() {
        let listed: Vec<_> = callees.functions().iter().map(|&callee| names.value(callee)).collect();
        let rest = if callees.is_closed() { "" } else { " and unknown code" };
        println!("a call in {} may run [{}]{rest}", names.value(call.function), listed.join(", "));
    }
    Ok(())
}
