//! Turns stack slots that are only loaded and stored, whole and as one type, into SSA values.
//!
//! Nothing else can see such a slot, so a load gives the last value stored, or undef if the slot is newer.
//! After a `longjmp` the slot and a register could differ, so a function that calls `setjmp` keeps the slots
//! that it may store to from then on.

use llume_ir::{
    BlockId, Body, Context, DebugOperand, DebugRecord, DebugRecordKind, Func, InstId, Intrinsic, MdContents,
    Op, Report, Table, TypeId, Value,
};

use super::actions::PROMOTE_SLOT;
use crate::{Graphs, SsaRepair, Variable};

/// A slot whose address was kept in a promoted one may be promoted in the next round.
const MAX_ROUNDS: usize = 4;

struct Candidate {
    alloca: InstId,
    /// The type of its loads and stores.
    ty: Option<TypeId>,
    is_promotable: bool,
    is_stored_away: bool,
}

/// The slots of a body, and every instruction that touches one.
struct Survey {
    slots: Vec<Candidate>,
    /// The number of a slot and a user, ordered by slot.
    users: Vec<(u32, InstId)>,
}

fn survey(func: Func<'_>) -> Option<Survey> {
    let mut slots = Vec::new();
    let mut slot_of: Table<InstId, Option<u32>> = Table::default();
    for inst in func.all_insts() {
        if matches!(func.op(inst), Op::Alloca(slot) if !slot.inalloca && !slot.swifterror) {
            *slot_of.entry(inst) = Some(slots.len() as u32);
            slots.push(Candidate { alloca: inst, ty: None, is_promotable: true, is_stored_away: false });
        }
    }
    if slots.is_empty() {
        return None;
    }
    let mut users = Vec::new();
    let first_setjmp =
        func.all_insts().find(|&inst| func.call(inst).is_some_and(|call| call.returns_twice()));
    let precedes_setjmp = |inst| {
        first_setjmp.is_none_or(|call| {
            func.block_of(inst) == func.entry()
                && (func.block_of(call) != func.entry() || func.comes_before(inst, call))
        })
    };
    for user in func.all_insts() {
        for (operand, value) in func.operands(user).iter().enumerate() {
            let Some(number) = value.as_inst().and_then(|inst| *slot_of.get(inst)?) else { continue };
            let slot = &mut slots[number as usize];
            let mut accesses = |ty| *slot.ty.get_or_insert(ty) == ty;
            slot.is_promotable &= match (func.op(user), operand) {
                (Op::Load(access), _) => !access.volatile && accesses(func.ty(user)),
                (Op::Store(access), 1) => {
                    !access.volatile
                        && accesses(func.type_of(func.operands(user)[0]))
                        && precedes_setjmp(user)
                }
                (Op::Store(_), _) => {
                    slot.is_stored_away = true;
                    false
                }
                _ => func.lifetime_marker(user).is_some(),
            };
            users.push((number, user));
        }
    }
    for slot in &mut slots {
        slot.is_promotable &= slot.ty.is_none_or(|ty| fills(func, slot.alloca, ty).is_some());
    }
    users.retain(|&(number, _)| slots[number as usize].is_promotable);
    users.sort_by_key(|&(number, _)| number);
    Some(Survey { slots, users })
}

/// Whether a value of type `ty` is all of the slot or only its start; `None` if it may not fit.
fn fills(func: Func<'_>, alloca: InstId, ty: TypeId) -> Option<bool> {
    let is_single = func.cx.as_u64(func.operands(alloca)[0]) == Some(1);
    if is_single && matches!(func.op(alloca), Op::Alloca(slot) if slot.ty == ty) {
        return Some(true);
    }
    let (size, room) = (func.cx.store_size(ty)?, func.alloca_size(alloca)?);
    (size <= room).then_some(size == room)
}

/// Takes the `#dbg_declare`s of promotable slots out of the body, and gives them as `#dbg_value`s by slot.
fn take_declarations(cx: &Context, body: &mut Body, slots: &[Candidate]) -> Table<InstId, Vec<DebugRecord>> {
    let mut declared: Table<InstId, Vec<DebugRecord>> = Table::default();
    if !body.has_debug_records() {
        return declared;
    }
    let mut is_whole: Table<InstId, bool> = Table::default();
    for slot in slots.iter().filter(|slot| slot.is_promotable) {
        *is_whole.entry(slot.alloca) =
            slot.ty.and_then(|ty| fills(Func::new(cx, body), slot.alloca, ty)) == Some(true);
    }
    let holders: Vec<InstId> =
        body.all_insts().filter(|&inst| body.debug_records(inst).next().is_some()).collect();
    for inst in holders {
        for record in body.take_debug_records(inst) {
            let slot = match record.operand {
                Some(DebugOperand::Value(address)) => body.debug_value(cx, address).as_inst(),
                _ => None,
            };
            match slot.filter(|&slot| is_whole.get(slot) == Some(&true) && describes_contents(cx, &record)) {
                Some(slot) => {
                    declared.entry(slot).push(DebugRecord { kind: DebugRecordKind::Value, ..record })
                }
                None => body.push_debug_record(inst, record),
            }
        }
    }
    declared
}

/// Whether a record is a declaration whose expression means the same of the slot's contents.
fn describes_contents(cx: &Context, record: &DebugRecord) -> bool {
    const DEREF: u64 = 0x06;
    const FRAGMENT: u64 = 0x1000;
    let Some(MdContents::Expression(operations)) = record.expression.map(|id| &cx.node(id).contents) else {
        return false;
    };
    record.kind == DebugRecordKind::Declare && matches!(**operations, [] | [DEREF] | [FRAGMENT, _, _])
}

/// Follows the loads that stand for other values to the end, and shortens the way.
fn resolve(replaced: &mut Table<InstId, Option<Value>>, start: Value) -> Value {
    let next = |replaced: &Table<InstId, Option<Value>>, value: Value| *replaced.get(value.as_inst()?)?;
    let end = std::iter::successors(Some(start), |&value| next(replaced, value)).last().unwrap_or(start);
    let mut at = start;
    while let Some((inst, following)) = at.as_inst().zip(next(replaced, at)) {
        replaced[inst] = Some(end);
        at = following;
    }
    end
}

/// The pass `mem2reg`. A `#dbg_declare` of a promoted slot becomes a `#dbg_value` at each store and phi.
pub fn mem2reg(cx: &Context, body: &mut Body, report: &mut Report) {
    let graphs = Graphs::of(body);
    for _ in 0..MAX_ROUNDS {
        let Some(survey) = survey(Func::new(cx, body)) else { return };
        if survey.slots.iter().all(|slot| !slot.is_promotable) {
            return;
        }
        promote(cx, body, &graphs, &survey, report);
        if survey.slots.iter().all(|slot| !slot.is_stored_away) {
            return;
        }
    }
}

fn promote(cx: &Context, body: &mut Body, graphs: &Graphs, survey: &Survey, report: &mut Report) {
    let declared = take_declarations(cx, body, &survey.slots);
    let mut repair = SsaRepair::new(graphs.cfg(body), graphs.dom(body));
    let mut replaced: Table<InstId, Option<Value>> = Table::filled(body.inst_capacity(), None);
    let (mut defs, mut loads) = (Vec::new(), Vec::new());
    let mut first_non_phis: Table<BlockId, Option<Option<InstId>>> = Table::default();
    for users in survey.users.chunk_by(|a, b| a.0 == b.0) {
        let Candidate { alloca, ty: Some(ty), .. } = survey.slots[users[0].0 as usize] else { continue };
        let undef = cx.undef(ty);
        defs.clear();
        loads.clear();
        defs.push((alloca, undef));
        for &(_, user) in users {
            match body.op(user) {
                Op::Load(_) => loads.push(user),
                Op::Store(_) => defs.push((user, resolve(&mut replaced, body.operands(user)[0]))),
                _ if Func::new(cx, body).lifetime_marker(user) == Some(Intrinsic::LifetimeStart) => {
                    defs.push((user, undef))
                }
                _ => {}
            }
        }
        let (values, phis) =
            repair.rebuild(cx, body, Variable { ty, initial: undef, defs: &defs, uses: &loads });
        loads.iter().zip(values).for_each(|(&load, &value)| replaced[load] = Some(value));
        phis.iter().for_each(|&phi| body.name_after(phi, alloca, "."));

        for record in declared.get(alloca).into_iter().flatten() {
            let describe = |body: &mut Body, at, value| {
                body.push_debug_record(
                    at,
                    DebugRecord { operand: Some(DebugOperand::Value(value)), ..record.clone() },
                );
            };
            for &(store, value) in &defs {
                if matches!(body.op(store), Op::Store(_)) {
                    describe(body, store, value);
                }
            }
            for &phi in phis {
                let block = body.block_of(phi);
                if let Some(at) =
                    *first_non_phis.entry(block).get_or_insert_with(|| body.first_insertion_point(block))
                {
                    describe(body, at, phi.into());
                }
            }
        }
    }

    for slot in survey.slots.iter().filter(|slot| slot.is_promotable) {
        report.did(&PROMOTE_SLOT, body, slot.alloca);
        body.erase(slot.alloca);
    }
    for &(_, user) in &survey.users {
        let value = resolve(&mut replaced, user.into());
        body.redirect_debug_uses(user.into(), value);
        body.erase(user);
    }
    for inst in body.all_insts().collect::<Vec<_>>() {
        for operand in 0..body.operands(inst).len() {
            let old = body.operands(inst)[operand];
            let new = resolve(&mut replaced, old);
            if new != old {
                body.set_operand(inst, operand, new);
            }
        }
    }
}
