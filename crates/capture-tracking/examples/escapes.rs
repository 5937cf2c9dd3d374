//! Says whether `%block` in `@make` escapes, in the given file or in `escapes.ll`.

use llume_capture_tracking::CaptureTracker;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bundled = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/escapes.ll");
    let module = llume_text::parse(std::fs::read(std::env::args_os().nth(1).unwrap_or(bundled.into()))?)?;
    let func = module.find_func("make").ok_or("there is no @make")?;
    let block = func.find("block").ok_or("there is no %block")?;
    println!("{:?}", CaptureTracker::new(func).escape(block, llume_ir::Components::PROVENANCE));
    Ok(())
}
