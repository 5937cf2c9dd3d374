//! Reading, verifying, printing, each pass and each analysis, in instructions a second.
//!
//! The input is programs from the generator, or the module that `LLUME_BENCH_INPUT` names.

#[allow(dead_code, reason = "the rest of it serves the fuzzer")]
#[path = "../fuzz/src/generator/mod.rs"]
mod generator;

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use llume::alias_analysis::{AliasAnalysis, Location, ModuleFacts, Trips};
use llume::capture_tracking::CaptureTracker;
use llume::flow::{CallGraph, Flow};
use llume::ir::{Func, Module};
use llume::memory_builtins::Builtins;
use llume::value_tracking::ValueTracker;
use llume::{Pipeline, Registry, Verification};

const PROGRAMS: u64 = 100;

/// Each access is compared with this many that follow it, so that the work grows as the input does.
const ALIAS_WINDOW: usize = 8;

fn texts() -> Vec<Vec<u8>> {
    if let Some(path) = std::env::var_os("LLUME_BENCH_INPUT") {
        return vec![std::fs::read(path).expect("LLUME_BENCH_INPUT names a file")];
    }
    (0..PROGRAMS)
        .map(|seed| generator::generate(seed, generator::Audience::Interpreter).text().into())
        .collect()
}

fn read(texts: &[Vec<u8>]) -> Vec<Module> {
    texts.iter().map(|text| llume::text::parse(text).expect("the input is IR")).collect()
}

fn benchmarks(criterion: &mut Criterion) {
    let texts = texts();
    let modules = read(&texts);
    let instructions =
        modules.iter().flat_map(Module::funcs).map(|func| func.all_insts().count() as u64).sum();

    let mut group = criterion.benchmark_group("module");
    group.throughput(Throughput::Elements(instructions));
    group.bench_function("read", |bencher| bencher.iter_with_large_drop(|| read(&texts)));
    group.bench_function("verify", |bencher| {
        bencher
            .iter(|| modules.iter().try_for_each(llume::verify::verify).expect("the input is well formed"));
    });
    group.bench_function("print", |bencher| {
        bencher.iter(|| modules.iter().try_for_each(|module| llume::text::print(module, std::io::sink())));
    });
    group.finish();

    let mut group = criterion.benchmark_group("pass");
    group.throughput(Throughput::Elements(instructions));
    let registry = Registry::default();
    let transforms = registry.passes().iter().filter(|pass| pass.may_edit()).map(|pass| pass.name());
    for name in transforms.chain(["default"]) {
        let mut pipeline = Pipeline::parse(name).expect("a built-in pass");
        pipeline.verification = Verification::Never;
        let run = |modules: &mut Vec<Module>| {
            modules.iter_mut().try_for_each(|module| pipeline.run(module).map(drop))
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(|| read(&texts), run, BatchSize::PerIteration)
        });
    }
    group.finish();

    let mut group = criterion.benchmark_group("analysis");
    group.throughput(Throughput::Elements(instructions));
    for (name, analyse) in ANALYSES {
        group.bench_function(*name, |bencher| bencher.iter(|| modules.iter().for_each(analyse)));
    }
    group.finish();
}

/// Asks about all of a module, on one thread.
type Analysis = fn(&Module);

const ANALYSES: &[(&str, Analysis)] = &[
    ("dominators", |module| module.funcs().for_each(|func| _ = black_box(Flow::new(func).dom()))),
    ("loops", |module| module.funcs().for_each(|func| _ = black_box(Flow::new(func).loops()))),
    ("must-execute", |module| module.funcs().for_each(|func| _ = black_box(Flow::new(func).must_execute()))),
    ("call-graph", |module| _ = black_box(CallGraph::new(module))),
    ("memory-builtins", allocations),
    ("capture-tracking", |module| module.funcs().for_each(captures)),
    ("value-tracking", |module| module.funcs().for_each(values)),
    ("alias-analysis", aliases),
];

fn allocations(module: &Module) {
    let builtins = Builtins::new(module.context());
    for func in module.funcs() {
        for inst in func.all_insts() {
            black_box((builtins.allocation(func, inst), builtins.deallocation(func, inst)));
        }
    }
}

fn captures(func: Func) {
    let mut tracker = CaptureTracker::new(func);
    for pointer in func.all_insts().filter(|&inst| func.cx.is_ptr(func.ty(inst))) {
        black_box(tracker.captures(pointer.into()));
    }
}

fn values(func: Func) {
    let flow = Flow::new(func);
    let mut tracker = ValueTracker::new(&flow);
    for inst in func.all_insts().filter(|&inst| !func.op(inst).is_phi()) {
        for &operand in func.operands(inst).iter().filter(|operand| operand.is_local()) {
            black_box((tracker.facts_at(operand, inst), tracker.definedness(operand, inst)));
        }
    }
}

fn aliases(module: &Module) {
    let facts = ModuleFacts::new(module);
    for func in module.funcs() {
        let flow = Flow::new(func);
        let mut analysis = AliasAnalysis::new(&flow, &facts);
        let locations: Vec<_> = func.all_insts().filter_map(|inst| Location::of(func, inst)).collect();
        for (position, first) in locations.iter().enumerate() {
            for second in locations[position + 1..].iter().take(ALIAS_WINDOW) {
                black_box(analysis.alias(first, second, Trips::Same));
            }
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(2));
    targets = benchmarks
}
criterion_main!(benches);
