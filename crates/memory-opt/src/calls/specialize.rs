//! The pass `specialize`, which gives the calls that pass the same constants a copy of their callee.
//!
//! ```text
//! call void @grow(ptr %vec, i64 8)    =>    call void @grow.specialized(ptr %vec, i64 8)
//! ```
//!
//! In the copy the constants stand for the parameters. Propagation then folds what depends on them, which may make indirect
//! calls direct, and `deadargelim` removes the parameters. A copy is always right, so all that follows is a cost model. As in
//! LLVM's function specialization, one sweep folds the callee's instructions under the constants. A copy is made if that
//! spares a large share of what a call runs, best first, until the module has grown by a fixed share.

use llume_flow::{BlockFrequencies, CallSites, Flow, GlobalUses, Site};
use llume_ir::{ArgId, Attr, BlockId, Func, GlobalId, InstId, Module, Op, Place, Report, Table, Value, View};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashMap;

use super::clone::{clone_function, is_clonable};
use crate::actions::SPECIALIZE;
use crate::facts::is_free;

/// How many levels of callees an estimate looks into, and so how many rounds of copies there are.
const MOST_LEVELS: usize = 3;
/// How many of a function's calls an estimate looks into.
const MOST_CALLEES: usize = 4;
/// The most sets of constants that are tried for one function.
const MOST_SETS: usize = 16;
/// The most instructions of a function that is copied.
const MOST_SIZE: usize = 300;
/// All copies together may have a hundredth of the module's instructions, or else this many.
const LEAST_ALLOWANCE: usize = 200;
/// A copy must spare this many of the instructions that a call runs, and this share of them.
const LEAST_SPARED: f64 = 6.0;
const LEAST_SHARE: f64 = 0.2;

/// The constants that a call passes, by parameter.
type Constants = Vec<(ArgId, Value)>;

/// What folding a function under some constants comes to.
#[derive(Clone, Copy, Default)]
struct Estimate {
    /// The instructions that a call runs, before and after.
    cost_before: f64,
    cost_after: f64,
    /// The instructions that are left in the copy.
    size: usize,
}

struct Candidate {
    callee: GlobalId,
    constants: Constants,
    sites: Vec<Site>,
    estimate: Estimate,
}

/// The pass `specialize`: copies functions for the constant arguments of their calls, where that spares many instructions.
pub fn specialize(module: &mut Module, builtins: &Builtins, report: &mut Report) {
    let size: usize = module.funcs().map(|f| f.all_insts().count()).sum();
    let mut allowance = (size / 100).max(LEAST_ALLOWANCE);
    let mut first_caller = 0;
    for _ in 0..MOST_LEVELS {
        let mut candidates = candidates(module, builtins, first_caller);
        candidates.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        first_caller = module.context().global_capacity();
        let mut share = allowance / 2;
        let mut copies = Vec::new();
        for candidate in candidates.iter() {
            if let Some(left) = share.checked_sub(candidate.estimate.size) {
                (share, allowance) = (left, allowance - candidate.estimate.size);
                report.did_at(&SPECIALIZE, Place::Global(candidate.callee));
                copies.push((candidate, candidate.copy(module, builtins)));
            }
        }
        for (candidate, copy) in &copies {
            for &(caller, call) in &candidate.sites {
                module.body_mut(caller).into_iter().for_each(|(cx, body)| body.set_callee(cx, call, *copy));
            }
        }
        if copies.is_empty() {
            break;
        }
    }
}

impl Candidate {
    fn worth(&self) -> f64 {
        let Estimate { cost_before, cost_after, size } = self.estimate;
        (cost_before - cost_after) * (self.sites.len() as f64).sqrt() / size.max(1) as f64
    }

    fn copy(&self, module: &mut Module, builtins: &Builtins) -> GlobalId {
        let copy = clone_function(module, self.callee, ".specialized");
        if let Some((cx, body)) = module.body_mut(copy) {
            for &(parameter, constant) in &self.constants {
                body.replace_all_uses(parameter, constant);
            }
            llume_simplify::run(cx, body, builtins, &mut Report::new());
        }
        copy
    }
}

fn is_function(cx: &llume_ir::Context, value: Value) -> bool {
    value.as_global().is_some_and(|id| cx.function(id).is_some())
}

/// The sets of constants that are worth a copy, among the calls in the functions from the index `first_caller` on.
fn candidates(module: &Module, builtins: &Builtins, first_caller: usize) -> Vec<Candidate> {
    let uses = GlobalUses::new(module);
    let sites = CallSites::new(&uses);
    let found = module.map_funcs(|f| {
        let mut sets: Vec<(Constants, Vec<Site>)> = Vec::new();
        let calls = sites.of(f.id());
        if calls.len() < 2 || builtins.is_known(f.id()) || !is_small(f) || !may_specialize(f) {
            return Vec::new();
        }
        let may_change = |site: &&Site| site.0.index() >= first_caller && f.cx.may_optimize(site.0);
        for &(caller, call) in calls.iter().filter(may_change) {
            let fitting = module.func(caller).and_then(|it| it.call(call)).filter(|it| it.fits(f.id()));
            let Some(fitting) = fitting else { continue };
            let constants = foldable_constants(f, fitting.args.iter().copied());
            match sets.iter().position(|set| set.0 == constants) {
                Some(index) => sets[index].1.push((caller, call)),
                None if !constants.is_empty() && sets.len() < 4 * MOST_SETS => {
                    sets.push((constants, vec![(caller, call)]))
                }
                None => {}
            }
        }
        // What every call passes needs no copy.
        sets.retain(|set| set.1.len() < calls.len() || uses.is_exposed(f.id()));
        sets.sort_by_key(|set| std::cmp::Reverse(set.1.len()));
        let candidate =
            |(constants, sites): (Constants, _)| {
                let estimate = estimate(module, f, &constants, MOST_LEVELS);
                let spared = estimate.cost_before - estimate.cost_after;
                (spared >= LEAST_SPARED && spared >= LEAST_SHARE * estimate.cost_before)
                    .then_some(Candidate { callee: f.id(), constants, sites, estimate })
            };
        sets.into_iter().take(MOST_SETS).filter_map(candidate).collect()
    });
    found.into_iter().flatten().flatten().collect()
}

fn is_small(f: Func<'_>) -> bool {
    f.all_insts().nth(MOST_SIZE).is_none()
}

fn may_specialize(f: Func<'_>) -> bool {
    [Attr::OptSize, Attr::MinSize, Attr::NoReturn].into_iter().all(|it| !f.attrs().has(it))
        && f.cx.signature(f.global().value_type).is_some_and(|it| !it.variadic)
        && is_clonable(f)
}

/// The arguments that are integers or functions, for the parameters that `callee` uses. The address of data is left to
/// propagation, which minds that an access must stay based on its parameter.
fn foldable_constants(callee: Func<'_>, args: impl Iterator<Item = Value>) -> Constants {
    let cx = callee.cx;
    let is_foldable = |&(parameter, arg): &(ArgId, Value)| {
        (cx.as_int(arg).is_some() || is_function(cx, arg))
            && !callee.arg_attrs(parameter).passes_copy()
            && callee.is_used(parameter)
    };
    callee.args().zip(args).filter(is_foldable).collect()
}

/// Folds the instructions of `f` in reverse postorder. It recurses at most `levels` deep.
fn estimate(module: &Module, f: Func<'_>, constants: &Constants, levels: usize) -> Estimate {
    let flow = Flow::new(f);
    let frequencies = BlockFrequencies::new(&flow);
    let mut known: FxHashMap<Value, Value> = constants.iter().map(|&(arg, it)| (arg.into(), it)).collect();
    let mut taken_edges: FxHashMap<BlockId, BlockId> = FxHashMap::default();
    let mut is_dead = Table::filled(f.block_capacity(), false);
    let (mut all, mut callees_left) = (Estimate::default(), if levels > 1 { MOST_CALLEES } else { 0 });
    for &block in flow.cfg().rpo() {
        let is_live_edge =
            |pred: BlockId| !is_dead[pred] && taken_edges.get(&pred).is_none_or(|&to| to == block);
        let forward = |&&pred: &&BlockId| flow.cfg().rpo_index(pred) < flow.cfg().rpo_index(block);
        let is_reached = block == f.entry()
            || flow.cfg().preds(block).iter().filter(forward).any(|&pred| is_live_edge(pred));
        // The original does not run this block either when it gets these constants, so it spares nothing.
        if !is_reached {
            is_dead[block] = true;
            continue;
        }
        let frequency = frequencies.of(block).min(BlockFrequencies::USUAL_TRIP_COUNT);
        let mut taken = None;
        for inst in f.insts(block).filter(|&inst| !is_free(f, inst)) {
            let value_of = |value| known.get(&value).copied().unwrap_or(value);
            let (before, mut after) = (cost(f, inst, |value| value), cost(f, inst, value_of));
            let folded = match f.view(inst) {
                View::Phi { incoming } => {
                    let mut inputs =
                        incoming.iter().filter(|input| is_live_edge(input.1)).map(|input| value_of(input.0));
                    inputs.next().filter(|&first| first.is_constant() && inputs.all(|other| other == first))
                }
                _ => llume_simplify::fold::instruction(f, inst, value_of),
            };
            taken =
                f.operands(inst).first().and_then(|&condition| f.taken_successor(inst, value_of(condition)));
            if folded.is_some() || taken.is_some() {
                after = 0.0;
            }
            if let Some(call) = f
                .call(inst)
                .filter(|call| callees_left > 0 && call.args.iter().any(|it| known.contains_key(it)))
                && let Some(callee) = call
                    .direct_callee()
                    .and_then(|it| module.func(it))
                    .filter(|&it| is_small(it) && may_specialize(it))
            {
                callees_left -= 1;
                let inner = estimate(
                    module,
                    callee,
                    &foldable_constants(callee, call.args.iter().map(|&it| value_of(it))),
                    levels - 1,
                );
                all.cost_before += frequency * inner.cost_before;
                all.cost_after += frequency * inner.cost_after;
            }
            all.cost_before += frequency * before;
            all.cost_after += frequency * after;
            all.size += usize::from(after > 0.0);
            known.extend(folded.map(|folded| (inst.into(), folded)));
        }
        taken_edges.extend(taken.map(|to| (block, to)));
    }
    // Each constant also spares the caller a move.
    all.cost_before += constants.len() as f64;
    all
}

/// About how many machine instructions an instruction takes, if its operands are what `value_of` says.
fn cost(f: Func<'_>, inst: InstId, value_of: impl Fn(Value) -> Value) -> f64 {
    let has_constant = || {
        // An `i1` is a flag, such as that of a volatile copy.
        f.operands(inst).iter().filter_map(|&it| f.cx.as_int(value_of(it))).any(|number| number.width() > 1)
    };
    match (f.op(inst), f.call(inst)) {
        (Op::Phi | Op::Alloca(_) | Op::Br | Op::ExtractValue(_), _) => 0.0,
        (_, Some(call)) if call.intrinsic().is_some() => {
            if has_constant() {
                1.0
            } else {
                4.0
            }
        }
        (_, Some(call)) if value_of(call.callee).is_local() => 12.0,
        (_, Some(call)) => 1.0 + call.args.len() as f64,
        _ => 1.0,
    }
}
