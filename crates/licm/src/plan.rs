//! What one round has decided, and the edits that carry it out.

use llume_flow::{Graphs, LoopId};
use llume_ir::{
    Action, Attr, AttrPosition, Attribute, BlockId, Body, Context, Func, InstId, MdKind, Op, Position,
    Report, Table, Value,
};

use llume_value_tracking::is_always_speculatable;

use crate::actions::{
    HOIST, HOIST_CALL, HOIST_LOAD, HOIST_STORE, HOIST_WRITING_CALL, MERGE, PROMOTE, SPECULATE,
};
use crate::cause::Cause;
use crate::kinds::{Kind, kind};
use crate::memory::Memory;
use crate::nest::{Nest, Spot, preheader_end};
use crate::promotion::{self, Promotion};

/// Whether a hoisted instruction will run just when it would have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Runs {
    AsBefore,
    Speculatively,
}

enum Edit {
    Hoist {
        inst: InstId,
        out_of: LoopId,
        runs: Runs,
        leaves_scope: bool,
    },
    /// An instruction that would go to the same preheader as an equal one.
    Merge {
        inst: InstId,
        into: InstId,
    },
    Replace {
        phi: InstId,
        by: Value,
    },
}

#[derive(Clone, Copy, Default)]
struct Fate {
    moves_to: Option<Spot>,
    becomes: Option<Value>,
}

pub(crate) struct Plan {
    fates: Table<InstId, Fate>,
    /// In an order in which each comes after its operands.
    edits: Vec<Edit>,
    pub(crate) promotions: Vec<Promotion>,
    /// Kept only for a listener.
    missed: Option<Vec<(InstId, LoopId, Cause)>>,
    opens_a_way: bool,
}

impl Plan {
    pub(crate) fn new(func: Func<'_>, keeps_missed: bool) -> Self {
        let (fates, missed) =
            (Table::filled(func.inst_capacity(), Fate::default()), keeps_missed.then(Vec::new));
        Self { fates, edits: Vec::new(), promotions: Vec::new(), missed, opens_a_way: false }
    }

    /// Where a value will be defined.
    pub(crate) fn spot(&self, nest: &Nest<'_>, value: Value) -> Spot {
        let of_inst =
            |inst| self.fates[inst].moves_to.unwrap_or_else(|| nest.spot_of(nest.func.block_of(inst)));
        self.resolve(value).as_inst().map_or(Spot::default(), of_inst)
    }

    /// Where the last of an instruction's operands will be defined.
    pub(crate) fn operands_spot(&self, nest: &Nest<'_>, inst: InstId) -> Spot {
        nest.func.operands(inst).iter().map(|&operand| self.spot(nest, operand)).max().unwrap_or_default()
    }

    /// Whether an instruction of the loop will no longer be in it.
    pub(crate) fn leaves(&self, nest: &Nest<'_>, inst: InstId, id: LoopId) -> bool {
        self.spot(nest, inst.into()) <= nest.spot_before(id)
    }

    /// The value that will stand for `value`.
    pub(crate) fn resolve(&self, value: Value) -> Value {
        value.as_inst().and_then(|inst| self.fates[inst].becomes).unwrap_or(value)
    }

    pub(crate) fn hoist(&mut self, nest: &Nest<'_>, inst: InstId, out_of: LoopId, runs: Runs) {
        self.fates[inst].moves_to = Some(nest.spot_before(out_of));
        self.edits.push(Edit::Hoist { inst, out_of, runs, leaves_scope: nest.declares_scope(out_of) });
    }

    pub(crate) fn merge(&mut self, inst: InstId, into: InstId) {
        self.fates[inst].becomes = Some(into.into());
        self.edits.push(Edit::Merge { inst, into });
    }

    pub(crate) fn replace(&mut self, phi: InstId, by: Value) {
        self.fates[phi].becomes = Some(by);
        self.edits.push(Edit::Replace { phi, by });
    }

    pub(crate) fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Notes that another round may find more once this plan is carried out.
    pub(crate) fn open_a_way(&mut self) {
        self.opens_a_way = true;
    }

    pub(crate) fn may_open_a_way(&self) -> bool {
        self.opens_a_way
    }

    /// Notes why `inst` stays in loop `id`, for a listener. `why` runs only if there is one.
    pub(crate) fn miss(&mut self, inst: InstId, id: LoopId, why: impl FnOnce(&Self) -> Option<Cause>) {
        if let Some(cause) = self.missed.is_some().then(|| why(self)).flatten() {
            self.missed.get_or_insert_default().push((inst, id, cause));
        }
    }

    pub(crate) fn report_missed(&self, memory: &mut Memory<'_>, report: &mut Report) {
        let func = memory.func();
        for &(inst, id, cause) in self.missed.iter().flatten() {
            let action = match func.op(inst) {
                Op::Load(_) | Op::Call(_) => hoist_action(func, inst),
                Op::Store(_) => &PROMOTE,
                _ => continue,
            };
            report.missed(action, func.body, inst, || cause.steps(memory, inst, id));
        }
    }

    pub(crate) fn apply(self, cx: &Context, body: &mut Body, graphs: &mut Graphs, report: &mut Report) {
        if self.edits.is_empty() && self.promotions.is_empty() {
            return;
        }
        let loops = graphs.loops(body);
        let mut headers: Vec<Option<BlockId>> = vec![None; loops.len()];
        let hoists = self
            .edits
            .iter()
            .filter_map(|edit| if let Edit::Hoist { out_of, .. } = edit { Some(*out_of) } else { None });
        for id in hoists.chain(self.promotions.iter().map(|promotion| promotion.target)) {
            headers[id.index()] = Some(loops.header(id));
        }
        graphs.add_preheaders(body, |id| headers[id.index()].is_some());
        let ends: Vec<Option<InstId>> =
            headers.iter().map(|&header| preheader_end(body, graphs, header?)).collect();

        for edit in self.edits {
            match edit {
                Edit::Hoist { inst, out_of, runs, leaves_scope } => {
                    let func = Func::new(cx, body);
                    report.did(hoist_action(func, inst), body, inst);
                    if runs == Runs::Speculatively {
                        report.count(&SPECULATE, u64::from(!is_always_speculatable(func, inst)));
                        drop_guarded_promises(cx, body, inst);
                    }
                    drop_promises_of_a_trip(cx, body, inst, leaves_scope);
                    body.move_inst(inst, Position::Before(ends[out_of.index()].expect("the loop is open")));
                    drop_line(cx, body, inst);
                }
                Edit::Merge { inst, into } => {
                    report.did(&MERGE, body, inst);
                    keep_common_promises(cx, body, into, inst);
                    body.replace_and_erase(inst, into);
                }
                Edit::Replace { phi, by } => body.replace_and_erase(phi, by),
            }
        }
        promotion::apply(cx, body, graphs, &self.promotions, report);
    }
}

fn hoist_action(func: Func<'_>, inst: InstId) -> &'static Action {
    match func.op(inst) {
        Op::Load(_) => &HOIST_LOAD,
        Op::Store(_) => &HOIST_STORE,
        Op::Call(_) if matches!(kind(func, inst, false), Kind::Writes) => &HOIST_WRITING_CALL,
        Op::Call(_) => &HOIST_CALL,
        _ => &HOIST,
    }
}

/// A debugger should not jump to a line of the loop. A call keeps its scope, which inlining needs.
pub(crate) fn drop_line(cx: &Context, body: &mut Body, inst: InstId) {
    let kept = body.debug_location(inst).filter(|_| matches!(body.op(inst), Op::Call(_)));
    body.set_debug_location(inst, kept.and_then(|location| cx.without_line(location)));
}

/// Drops all that makes it undefined for the instruction to run with other values. What only makes its result
/// poison stays: the users are still behind their guards.
fn drop_guarded_promises(cx: &Context, body: &mut Body, inst: InstId) {
    const HARMLESS: [MdKind; 8] = [
        MdKind::RANGE,
        MdKind::NONNULL,
        MdKind::ALIGN,
        MdKind::FPMATH,
        MdKind::PROF,
        MdKind::UNPREDICTABLE,
        MdKind::ANNOTATION,
        MdKind::NOSANITIZE,
    ];
    body.retain_metadata(cx, inst, |kind| HARMLESS.contains(&kind));
    let Some(call) = body.call(inst) else { return };
    let mut site = call.site;
    for position in (0..call.args.len()).map(AttrPosition::Param).chain([AttrPosition::Result]) {
        if !cx.attrs_at(site.attrs, position).is_empty() {
            site.attrs = cx.edit_attrs(site.attrs, position, |set| {
                set.retain(|attribute| {
                    !matches!(
                        attribute,
                        Attribute::Flag(Attr::NoUndef)
                            | Attribute::Dereferenceable(_)
                            | Attribute::DereferenceableOrNull(_)
                    )
                });
            });
        }
    }
    body.set_op(inst, Op::Call(site));
}

pub(crate) fn drop_promises_of_a_trip(cx: &Context, body: &mut Body, inst: InstId, leaves_scope: bool) {
    body.retain_metadata(cx, inst, |kind| match kind {
        MdKind::ACCESS_GROUP | MdKind::MEM_PARALLEL_LOOP_ACCESS => false,
        MdKind::ALIAS_SCOPE | MdKind::NOALIAS => !leaves_scope,
        _ => true,
    });
}

/// Makes `kept` promise no more than `other`, whose users it takes over.
fn keep_common_promises(cx: &Context, body: &mut Body, kept: InstId, other: InstId) {
    body.set_flags(kept, body.flags(kept) & body.flags(other));
    let (ours, theirs) = (cx.attachments(body.attachments(kept)), cx.attachments(body.attachments(other)));
    body.retain_metadata(cx, kept, |kind| {
        theirs.iter().any(|attached| attached.0 == kind && ours.contains(attached))
    });
}
