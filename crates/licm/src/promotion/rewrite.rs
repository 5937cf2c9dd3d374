//! Carries out promotions.

use llume_flow::{Graphs, SsaRepair, Variable};
use llume_ir::{BlockId, Body, Context, Func, InstId, MdKind, Op, Position, Report, TypeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Promotion, Stores};
use crate::actions::{PROMOTE, PROMOTE_CONDITIONAL, PROMOTE_LOADS};
use crate::nest::preheader_end;

/// The blocks that the loops with sinking stores lead to, by header.
fn exits_of(body: &Body, graphs: &Graphs, promotions: &[Promotion]) -> FxHashMap<BlockId, Vec<BlockId>> {
    let (cfg, loops) = (graphs.cfg(body), graphs.loops(body));
    let mut exits = FxHashMap::default();
    for promotion in promotions.iter().filter(|promotion| promotion.stores != Stores::Stay) {
        exits.entry(promotion.header).or_insert_with(|| {
            let edges = loops.headed_by(promotion.header).into_iter().flat_map(|id| loops.exits(cfg, id));
            let mut targets: Vec<BlockId> = edges.map(|(_, to)| to).collect();
            targets.sort_unstable();
            targets.dedup();
            targets
        });
    }
    exits
}

/// The loops must have their preheaders.
pub(crate) fn apply(
    cx: &Context,
    body: &mut Body,
    graphs: &mut Graphs,
    promotions: &[Promotion],
    report: &mut Report,
) {
    if promotions.is_empty() {
        return;
    }
    let mut exits = exits_of(body, graphs, promotions);
    let shared: FxHashSet<BlockId> = exits.values().flatten().copied().collect();
    if !graphs.dedicate_exits(body, |exit| shared.contains(&exit)).is_empty() {
        exits = exits_of(body, graphs, promotions);
    }

    // Stores go to the front of an exit, so those of inner loops come first, as their values are older.
    let mut ordered: Vec<&Promotion> = promotions.iter().collect();
    ordered.sort_by_key(|promotion| promotion.target);
    let mut rewriter = Rewriter {
        cx,
        repair: SsaRepair::new(graphs.cfg(body), graphs.dom(body)),
        fronts: FxHashMap::default(),
    };
    for promotion in ordered {
        let entry = preheader_end(body, graphs, promotion.header).expect("the loop is open");
        let exits = if promotion.stores == Stores::Stay { &[][..] } else { &exits[&promotion.header] };
        rewriter.promote(body, promotion, entry, exits, report);
    }
}

struct Rewriter<'a> {
    cx: &'a Context,
    repair: SsaRepair<'a>,
    /// The last store that was put in each exit.
    fronts: FxHashMap<BlockId, InstId>,
}

impl Rewriter<'_> {
    fn promote(
        &mut self,
        body: &mut Body,
        promotion: &Promotion,
        entry: InstId,
        exits: &[BlockId],
        report: &mut Report,
    ) {
        let Promotion { ty, access, .. } = *promotion;
        let (cx, poison) = (self.cx, self.cx.poison(ty));
        let pointer = body.operands(promotion.seed)[1];
        let members = promotion.members.iter().filter(|&&member| body.contains(member));
        let (stores, loads): (Vec<InstId>, Vec<InstId>) =
            members.partition(|&&inst| matches!(body.op(inst), Op::Store(_)));
        let action = match promotion.stores {
            Stores::Stay => &PROMOTE_LOADS,
            Stores::Sink => &PROMOTE,
            Stores::SinkToAll => &PROMOTE_CONDITIONAL,
        };
        report.did(action, body, stores[0]);

        let first = promotion
            .loads_first
            .then(|| body.insert(Position::Before(entry), Op::Load(access), ty, &[pointer]));
        let mut defs = vec![(entry, first.map_or(poison, Value::from))];
        defs.extend(stores.iter().map(|&store| (store, body.operands(store)[0])));
        let mut uses = loads.clone();
        // A type tag is true only of an access that runs.
        let mut tags = stores.iter().map(|&store| Func::new(cx, body).metadata(store, MdKind::TBAA));
        let tag = tags
            .next()
            .flatten()
            .filter(|&tag| promotion.stores == Stores::Sink && tags.all(|other| other == Some(tag)));
        for &exit in exits {
            let front = self.fronts.get(&exit).copied().or_else(|| body.first_insertion_point(exit));
            let Some(front) = front.filter(|&front| body.op(front) != Op::Unreachable) else { continue };
            let store =
                body.insert(Position::Before(front), Op::Store(access), TypeId::VOID, &[poison, pointer]);
            body.set_metadata(cx, store, MdKind::TBAA, tag);
            body.set_debug_location(
                store,
                body.debug_location(stores[0]).and_then(|location| cx.without_line(location)),
            );
            self.fronts.insert(exit, store);
            uses.push(store);
        }

        let (values, phis) =
            self.repair.rebuild(cx, body, Variable { ty, initial: poison, defs: &defs, uses: &uses });
        for (&store, &value) in uses.iter().zip(values).skip(loads.len()) {
            body.set_operand(store, 0, value);
        }
        // A stored value may be one of the loads, which then comes earlier.
        let mut replaced: FxHashMap<Value, Value> = FxHashMap::default();
        for (&load, value) in loads.iter().zip(values) {
            let value = *replaced.get(value).unwrap_or(value);
            replaced.insert(load.into(), value);
            body.replace_and_erase(load, value);
        }
        if promotion.stores != Stores::Stay {
            stores.iter().for_each(|&store| body.erase(store));
        }
        first.iter().for_each(|&load| body.name_after(load, pointer, ".promoted"));
        phis.iter().for_each(|&phi| body.name_after(phi, pointer, ".value"));
    }
}
