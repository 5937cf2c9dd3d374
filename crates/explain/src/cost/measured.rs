//! Spreads the costs of a profile over the basic blocks and calls of the module.
//!
//! A profile has one cost for a source line, but a line has several instructions, and inlining puts them in many basic
//! blocks. So each block gets the count that best explains the costs of all its lines. That is found by expectation
//! maximization, starting from the estimated frequencies. Calls have exact counts and costs of their own.

use indexmap::IndexMap;
use llume_flow::Sccs;
use llume_ir::{BlockId, Func, GlobalId, Id, InstId, Module, Table};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::frequency::Frequencies;
use super::matching::{Group, Matching, NameId, weight};
use crate::printable::printable;
use crate::profile::Profile;
use crate::source::Sources;
use crate::subject::Subject;
use crate::transfer::{Transfer, bytes_passed_by_value};

const ROUNDS: usize = 20;
/// The last words of the allocators' names in a profile.
const ALLOCATORS: &[&str] = &[
    "malloc",
    "calloc",
    "realloc",
    "aligned_alloc",
    "posix_memalign",
    "memalign",
    "operator new",
    "__rust_alloc",
    "__rust_alloc_zeroed",
    "__rust_realloc",
];

pub(super) struct Measured {
    /// The cost of the whole run.
    pub(super) total: f64,
    /// By function and basic block: the cost of one instruction, which is about how often the block ran.
    pub(super) blocks: Vec<Vec<f64>>,
    pub(super) calls: FxHashMap<(GlobalId, InstId), CallCosts>,
}

#[derive(Default)]
pub(super) struct CallCosts {
    pub(super) count: f64,
    /// The cost of the callee, with all that it calls.
    pub(super) inclusive: f64,
    /// The part of that which a library function spent in allocators.
    pub(super) allocating: f64,
    /// The cost of the calls of `memcpy` that the compiler made for this instruction.
    pub(super) copying: f64,
    /// For an indirect call, the callee that ran most often, and how often.
    pub(super) top_target: Option<(String, f64)>,
}

impl Measured {
    /// `None` if the profile has no cost in the module.
    pub(super) fn new(
        subject: &Subject,
        sources: &Sources,
        profile: &Profile,
        estimates: &Table<GlobalId, Option<Frequencies>>,
        is_library: &dyn Fn(GlobalId) -> bool,
    ) -> Option<Self> {
        let (module, matching) = (subject.module(), Matching::new(subject, sources, profile, is_library));
        let mut observed: FxHashMap<Group, f64> = FxHashMap::default();
        for (&at, &cost) in &profile.lines {
            let groups = matching.groups_at(at);
            groups
                .iter()
                .for_each(|&group| *observed.entry(group).or_default() += cost as f64 / groups.len() as f64);
        }
        if observed.is_empty() {
            return None;
        }
        let blocks = block_counts(module, &matching, &observed, estimates);
        let calls = call_costs(module, &matching, profile, &blocks);
        Some(Self { total: profile.total as f64, blocks, calls })
    }
}

fn func(module: &Module, id: GlobalId) -> Func<'_> {
    module.func(id).expect("an instruction is in a body")
}

fn block_counts(
    module: &Module,
    matching: &Matching,
    observed: &FxHashMap<Group, f64>,
    estimates: &Table<GlobalId, Option<Frequencies>>,
) -> Vec<Vec<f64>> {
    /// No block starts at zero, from which it could not rise.
    const LEAST_START: f64 = 1e-3;
    let mut groups: IndexMap<Group, f64, FxBuildHasher> = IndexMap::default();
    let mut blocks: IndexMap<(GlobalId, BlockId), f64, FxBuildHasher> = IndexMap::default();
    // Each instruction's block, group and weight. `blocks` sums the weights.
    let mut parts = Vec::with_capacity(matching.instructions.len());
    for &(function, inst, group) in &matching.instructions {
        let func = func(module, function);
        let (block, weight) = (blocks.entry((function, func.block_of(inst))), weight(func, inst));
        parts.push((
            block.index(),
            groups.insert_full(group, observed.get(&group).copied().unwrap_or(0.0)).0,
            weight,
        ));
        *block.or_default() += weight;
    }
    let estimate = |&(function, block): &(GlobalId, BlockId)| {
        estimates[function].as_ref().map_or(0.0, |it| it.blocks[block.index()])
    };
    let mut counts: Vec<f64> = blocks.keys().map(|block| estimate(block).max(LEAST_START)).collect();
    for _ in 0..ROUNDS {
        let (mut predicted, mut assigned) = (vec![0.0; groups.len()], vec![0.0; blocks.len()]);
        parts.iter().for_each(|&(block, group, weight)| predicted[group] += counts[block] * weight);
        for &(block, group, weight) in parts.iter().filter(|part| predicted[part.1] > 0.0) {
            assigned[block] += groups[group] * (counts[block] * weight / predicted[group]);
        }
        counts = assigned.iter().zip(blocks.values()).map(|(cost, weight)| cost / weight).collect();
    }
    let zeros = |estimate: &Option<Frequencies>| vec![0.0; estimate.as_ref().map_or(0, |it| it.blocks.len())];
    let mut all: Vec<Vec<f64>> = estimates.values().iter().map(zeros).collect();
    blocks
        .keys()
        .zip(counts)
        .for_each(|(&(function, block), count)| all[function.index()][block.index()] = count);
    all
}

/// Which call instructions of a group a record of the profile may be about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    Named(NameId),
    /// An indirect call, or a function that the profile knows by another name, such as an alias.
    Other,
    Memcpy,
}

fn call_costs(
    module: &Module,
    matching: &Matching,
    profile: &Profile,
    blocks: &[Vec<f64>],
) -> FxHashMap<(GlobalId, InstId), CallCosts> {
    // The calls and the cost from each group to each function of the profile.
    let mut records: IndexMap<(Group, usize), (f64, f64), FxBuildHasher> = IndexMap::default();
    for calls in &profile.calls {
        let groups = matching.groups_at(calls.from);
        for &group in &groups {
            let (record, part) = (records.entry((group, calls.callee)).or_default(), groups.len() as f64);
            *record = (record.0 + calls.count as f64 / part, record.1 + calls.inclusive as f64 / part);
        }
    }
    let callee_of = |function: usize| {
        let name = matching.name_in_profile[function];
        let is_memcpy = ["memcpy", "memmove"]
            .iter()
            .any(|it| matching.names[name].trim_start_matches('_').starts_with(it));
        if is_memcpy { Callee::Memcpy } else { Callee::Named(name) }
    };
    let recorded: rustc_hash::FxHashSet<(Group, Callee)> =
        records.keys().map(|&(group, callee)| (group, callee_of(callee))).collect();

    let mut sites: FxHashMap<(Group, Callee), Vec<(GlobalId, InstId)>> = FxHashMap::default();
    for &(function, inst, group) in &matching.instructions {
        let func = func(module, function);
        let Some(call) = func.call(inst) else { continue };
        let is_copy = Transfer::of(func, inst).is_some_and(|it| it.source.is_some());
        let mut add = |callee| sites.entry((group, callee)).or_default().push((function, inst));
        if is_copy || bytes_passed_by_value(func, inst) > 0 {
            add(Callee::Memcpy);
        }
        if !is_copy && call.intrinsic().is_none() {
            let named =
                call.direct_callee().map(|callee| Callee::Named(matching.name_in_module[callee.index()]));
            add(named.filter(|&named| recorded.contains(&(group, named))).unwrap_or(Callee::Other));
        }
    }

    let allocating = allocating_parts(matching, profile);
    let mut costs: FxHashMap<(GlobalId, InstId), CallCosts> = FxHashMap::default();
    for (&(group, function), &(count, inclusive)) in &records {
        let callee = callee_of(function);
        let Some(sites) = sites.get(&(group, callee)).or_else(|| sites.get(&(group, Callee::Other))) else {
            continue;
        };
        let frequency = |&(id, inst): &(GlobalId, InstId)| {
            blocks[id.index()][func(module, id).block_of(inst).index()] + f64::MIN_POSITIVE
        };
        let sum: f64 = sites.iter().map(frequency).sum();
        for site in sites {
            let (cost, part) = (costs.entry(*site).or_default(), frequency(site) / sum);
            if callee == Callee::Memcpy {
                cost.copying += inclusive * part;
                continue;
            }
            cost.count += count * part;
            cost.inclusive += inclusive * part;
            cost.allocating += inclusive * part * allocating[function];
            let is_indirect = func(module, site.0).operands(site.1)[0].is_local();
            if is_indirect && cost.top_target.as_ref().is_none_or(|top| top.1 < count * part) {
                cost.top_target = Some((
                    printable(matching.names[matching.name_in_profile[function]].as_bytes()),
                    count * part,
                ));
            }
        }
    }
    costs
}

/// For each function of the profile, the part of its inclusive cost that is spent in allocators. The user's
/// functions have findings of their own, and count as none.
fn allocating_parts(matching: &Matching, profile: &Profile) -> Vec<f64> {
    let mut inclusive = vec![0.0; profile.functions.len()];
    let mut callees = vec![Vec::new(); profile.functions.len()];
    profile.lines.iter().for_each(|(at, &cost)| inclusive[at.function] += cost as f64);
    for calls in &profile.calls {
        inclusive[calls.from.function] += calls.inclusive as f64;
        callees[calls.from.function].push((calls.callee, calls.inclusive as f64));
    }
    let mut parts = vec![0.0; profile.functions.len()];
    let sccs =
        Sccs::new(parts.len(), |caller| callees[caller as usize].iter().map(|&(callee, _)| callee as u32));
    for function in sccs.iter().flatten().map(|&node| node as usize) {
        let name = matching.name_in_profile[function];
        parts[function] = if ALLOCATORS.contains(&matching.names[name].trim_start_matches("__rustc::")) {
            1.0
        } else if matching.is_users[function] || inclusive[function] == 0.0 {
            0.0
        } else {
            callees[function].iter().map(|&(callee, cost)| cost * parts[callee]).sum::<f64>()
                / inclusive[function]
        };
    }
    parts
}
