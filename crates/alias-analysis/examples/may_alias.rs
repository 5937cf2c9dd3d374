//! Says whether four bytes at `%a` and at `%b` in `@f` overlap, in the given file or in `may_alias.ll`.

use llume_alias_analysis::{AliasAnalysis, Extent, Location, ModuleFacts, Trips};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bundled = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/may_alias.ll");
    let module = llume_text::parse(std::fs::read(std::env::args_os().nth(1).unwrap_or(bundled.into()))?)?;
    let func = module.find_func("f").ok_or("there is no @f")?;
    let word_at = |name| func.find(name).map(|at| Location::new(at, Extent::Exactly(4))).ok_or(name);
    let (facts, flow) = (ModuleFacts::new(&module), llume_flow::Flow::new(func));
    println!("{:?}", AliasAnalysis::new(&flow, &facts).alias(&word_at("a")?, &word_at("b")?, Trips::Same));
    Ok(())
}
