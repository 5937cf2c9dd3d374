//! The pass `argpromotion`, which passes the fields behind a pointer in registers, in both directions.
//!
//! ```text
//! define internal void @grow(ptr %vec)          define internal i64 @grow(i64 %room)
//!   %room = load i64, ptr %vec            =>      %more = shl i64 %room, 1
//!   %more = shl i64 %room, 1                      ret i64 %more
//!   store i64 %more, ptr %vec
//! ```
//!
//! Each caller loads the fields that the callee reads before the call, and stores those that it writes afterwards. That
//! is the same if no other pointer reaches the fields during the call, and nobody looks at them after the callee has left
//! in any other way than by returning. Every caller must pass a stack slot, which can then often become registers.
//!
//! A field that is written must be written on every path that returns: storing back what was loaded would change
//! bytes that are partly undefined, or part of a pointer.

use llume_alias_analysis::{ByteSet, FieldModRef, PointerUses, UseFinder};
use llume_flow::{CallGraph, Flow, Site, reachable};
use llume_ir::{
    Access, Align, ArgId, Attr, BlockId, Body, Builder, Components, Context, Flags, Func, GlobalId, InstId,
    Module, Op, Place, Position, Report, StructType, Type, TypeId, Value,
};
use llume_memory_builtins::Builtins;
use llume_value_tracking::ValueTracker;
use rustc_hash::{FxHashMap, FxHashSet};

use super::signature::{Change, calls_if_changeable, update_remarks};
use crate::actions::{PROMOTE_ARGUMENT, PROMOTE_RESULT};
use crate::callers::Callers;
use crate::edit::point_after;
use crate::facts::has_plain_control_flow;
use crate::objects::size_and_align;
use crate::transfer::{drop_alias_tags, offset_pointer};

/// Common conventions pass this many values in registers, and return this many.
const MOST_PARAMETERS: usize = 6;
const MOST_RESULTS: usize = 3;
/// Each candidate costs a search of the body.
const MOST_CANDIDATES: usize = 16;

/// Bytes behind a parameter that are always accessed as one number or pointer.
struct Field {
    offset: i64,
    ty: TypeId,
    loads: Vec<InstId>,
    stores: Vec<InstId>,
}

struct Promotion {
    parameter: ArgId,
    fields: Vec<Field>,
}

/// A pointer that a call passes into one of the caller's stack slots.
#[derive(Clone, Copy)]
struct StackArgument {
    /// The bytes of the slot that lie at or after the pointer.
    room: u64,
    align: Align,
    /// Whether the callee can reach the slot through this argument alone.
    is_exclusive: bool,
}

type StackArguments = FxHashMap<(InstId, usize), StackArgument>;

/// The pass `argpromotion`: turns a pointer parameter of an internal function into the values that are loaded through
/// it, and returns the values that are stored through it.
pub fn argpromotion(module: &mut Module, builtins: &Builtins, report: &mut Report) {
    let callers = Callers::new(module);
    let fields = FieldModRef::new(module, &CallGraph::new(module));
    let candidates = module.map_funcs(|f| {
        let is_open = callers.of(f.id()).is_none() || builtins.is_known(f.id());
        if is_open { Vec::new() } else { promotable_parameters(f, &fields) }
    });
    let is_wanted = |callee: GlobalId, position: usize| {
        candidates[callee].iter().flatten().any(|promotion| promotion.parameter.index() == position)
    };
    let slots = module.map_funcs(|f| slot_arguments(f, &fields, is_wanted));
    let slot_at = |(caller, call): Site, parameter: ArgId| {
        slots[caller].as_ref()?.get(&(call, parameter.index())).copied()
    };

    // The promotions do not disturb each other: a parameter that is passed on is not promoted.
    let mut plans = Vec::new();
    for f in module.funcs().filter(|f| candidates[f.id()].as_ref().is_some_and(|it| !it.is_empty())) {
        let Some(sites) = calls_if_changeable(module, &callers, f).filter(|_| has_plain_control_flow(f))
        else {
            continue;
        };
        let has_invokes = sites
            .iter()
            .any(|&(caller, call)| module.body(caller).is_some_and(|it| it.op(call).is_terminator()));
        let (mut parameters, mut results) = (f.args().len(), usize::from(f.result_type() != TypeId::VOID));
        let mut chosen = Vec::new();
        for promotion in candidates[f.id()].iter().flatten() {
            let attrs = f.arg_attrs(promotion.parameter);
            let end = promotion.fields.iter().map(|field| field.bytes(f.cx).1).max().unwrap_or(0);
            let suits = |slot: StackArgument| {
                slot.room >= end as u64 && (slot.is_exclusive || attrs.has(Attr::NoAlias))
            };
            let (inputs, outputs) = (promotion.inputs().count(), promotion.outputs().count());
            let stores: Vec<InstId> =
                promotion.outputs().flat_map(|field| field.stores.iter().copied()).collect();
            if sites.iter().all(|&site| slot_at(site, promotion.parameter).is_some_and(suits))
                && (inputs <= 1 || parameters + inputs - 1 <= MOST_PARAMETERS)
                && (outputs == 0 || results + outputs <= MOST_RESULTS && !f.cx.is_aggregate(f.result_type()))
                && promotion.outputs().all(|field| is_on_every_return_path(f, &field.stores))
                && (!has_invokes || attrs.has(Attr::DeadOnUnwind) || !may_unwind_after(f, &stores))
            {
                (parameters, results) = (parameters + inputs - 1, results + outputs);
                chosen.push(promotion);
            }
        }
        plans.extend((!chosen.is_empty()).then_some((f.id(), sites, chosen)));
    }
    let mut changed = FxHashMap::default();
    for (function, sites, promotions) in plans {
        let Some(f) = module.func(function) else { continue };
        let rewrite = Rewrite::new(f, &promotions);
        for promotion in &promotions {
            let action =
                if promotion.outputs().next().is_some() { &PROMOTE_RESULT } else { &PROMOTE_ARGUMENT };
            report.did_at(action, Place::Global(function));
        }
        for &site in sites {
            if let Some((cx, body)) = module.body_mut(site.0).filter(|(_, body)| body.contains(site.1)) {
                rewrite.call(cx, body, site.1, |parameter| {
                    slot_at(site, parameter).map_or(Align::ONE, |slot| slot.align)
                });
            }
        }
        rewrite.function(module, function);
        changed.insert(function, rewrite.change.kept);
    }
    update_remarks(report, &changed);
}

impl Field {
    fn bytes(&self, cx: &Context) -> (i64, i64) {
        (self.offset, self.offset + cx.store_size(self.ty).unwrap_or(0) as i64)
    }
}

impl Promotion {
    fn inputs(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !field.loads.is_empty())
    }

    fn outputs(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !field.stores.is_empty())
    }
}

/// The parameters that are only used to load and store a few fields.
fn promotable_parameters(f: Func<'_>, summaries: &FieldModRef) -> Vec<Promotion> {
    let flow = Flow::new(f);
    let (mut values, mut finder) = (ValueTracker::new(&flow), UseFinder::new(f, summaries));
    let promotion = |parameter: ArgId| {
        let attrs = f.arg_attrs(parameter);
        let is_plain =
            f.cx.is_ptr(f.arg_type(parameter)) && !attrs.passes_copy() && !attrs.has(Attr::Returned);
        let uses = is_plain.then(|| finder.find(&mut values, parameter.into()))??;
        Some(Promotion { parameter, fields: fields_of(f, &uses)? })
    };
    f.args().filter_map(promotion).take(MOST_CANDIDATES).collect()
}

fn fields_of(f: Func<'_>, uses: &PointerUses) -> Option<Vec<Field>> {
    if !uses.captured.is_empty() || uses.is_merged || uses.has_special_access || uses.accesses.is_empty() {
        return None;
    }
    let (mut fields, mut taken) = (Vec::<Field>::new(), ByteSet::default());
    for used in &uses.accesses {
        let (access, offset) = (f.memory_access(used.used.user)?, used.offset.filter(|&offset| offset >= 0)?);
        let index = match fields.iter().position(|field| field.offset == offset && field.ty == access.ty) {
            Some(index) => index,
            None => {
                let size =
                    f.cx.store_size(access.ty).filter(|&size| size <= 8 && !f.cx.is_aggregate(access.ty))?;
                if taken.overlaps(&ByteSet::span(offset, size)) || fields.len() == MOST_PARAMETERS {
                    return None;
                }
                taken.insert(&ByteSet::span(offset, size));
                fields.push(Field { offset, ty: access.ty, loads: Vec::new(), stores: Vec::new() });
                fields.len() - 1
            }
        };
        let Field { loads, stores, .. } = &mut fields[index];
        if access.mod_ref.writes() { stores } else { loads }.push(used.used.user);
    }
    fields.sort_by_key(|field| field.offset);
    Some(fields)
}

/// The wanted arguments of the calls in `f` that point into its stack slots.
fn slot_arguments(
    f: Func<'_>,
    fields: &FieldModRef,
    is_wanted: impl Fn(GlobalId, usize) -> bool,
) -> StackArguments {
    let flow = Flow::new(f);
    let (mut values, mut finder) = (ValueTracker::new(&flow), UseFinder::new(f, fields));
    // For each slot that does not escape, how many of its pointers each instruction gets.
    let mut operand_counts: FxHashMap<Value, Option<FxHashMap<InstId, usize>>> = FxHashMap::default();
    let mut arguments = StackArguments::default();
    for (inst, call) in f.calls() {
        let Some(callee) = call.direct_callee() else { continue };
        for position in (0..call.args.len()).filter(|&position| is_wanted(callee, position)) {
            let split = values.constant_offset(call.args[position]);
            let slot = size_and_align(f, split.base)
                .filter(|_| split.base.as_inst().is_some() && !call.arg(position).passes_copy());
            let Some((size, align)) = slot.filter(|&(size, _)| (0..size as i64).contains(&split.offset))
            else {
                continue;
            };
            let counts = operand_counts.entry(split.base).or_insert_with(|| {
                let uses = finder
                    .find(&mut values, split.base)
                    .filter(|uses| !uses.captured.intersects(Components::PROVENANCE))?;
                let mut counts = FxHashMap::default();
                uses.accesses.iter().for_each(|access| *counts.entry(access.used.user).or_default() += 1);
                Some(counts)
            });
            let is_exclusive = counts.as_ref().is_some_and(|counts| counts.get(&inst) == Some(&1));
            let argument = StackArgument {
                room: size - split.offset as u64,
                align: align.at_offset(split.offset),
                is_exclusive,
            };
            arguments.insert((inst, position), argument);
        }
    }
    if !arguments.is_empty() && !has_plain_control_flow(f) {
        arguments.clear();
    }
    arguments
}

fn is_on_every_return_path(f: Func<'_>, stores: &[InstId]) -> bool {
    let storing: FxHashSet<BlockId> = stores.iter().map(|&store| f.block_of(store)).collect();
    let has_no_store = |block: &BlockId| !storing.contains(block);
    let entry = Some(f.entry()).filter(has_no_store);
    let mut before_stores = reachable(entry, |block| f.body.successors(block).filter(has_no_store));
    !before_stores.any(|block| f.terminator(block).is_some_and(|last| f.op(last) == Op::Ret))
}

fn may_unwind_after(f: Func<'_>, stores: &[InstId]) -> bool {
    let unwinds =
        |inst| f.may_unwind(inst) || f.call(inst).is_some_and(|call| call.unwind_target().is_some());
    let stores: FxHashSet<InstId> = stores.iter().copied().collect();
    let blocks: Vec<BlockId> =
        f.blocks().filter(|&block| f.insts(block).any(|inst| stores.contains(&inst))).collect();
    let successors = blocks.iter().flat_map(|&block| f.body.successors(block));
    blocks.iter().any(|&block| f.insts(block).skip_while(|inst| !stores.contains(inst)).any(unwinds))
        || reachable(successors, |block| f.body.successors(block)).any(|block| f.insts(block).any(unwinds))
}

/// The edits to one function and its calls.
struct Rewrite<'a> {
    promotions: &'a [&'a Promotion],
    change: Change,
    old_result: Option<TypeId>,
    /// The number of values that are returned, the old result first. Several are returned as a struct.
    results: usize,
}

impl<'a> Rewrite<'a> {
    fn new(f: Func<'_>, promotions: &'a [&'a Promotion]) -> Self {
        let old_result = Some(f.result_type()).filter(|&ty| ty != TypeId::VOID);
        let outputs = promotions.iter().flat_map(|promotion| promotion.outputs()).map(|field| field.ty);
        let results: Box<[TypeId]> = old_result.into_iter().chain(outputs).collect();
        let result = match results[..] {
            _ if results.len() == usize::from(old_result.is_some()) => None,
            [only] => Some(only),
            _ => Some(f.cx.intern_type(Type::Struct(StructType { fields: results.clone(), packed: false }))),
        };
        let change = Change {
            kept: f.args().map(|arg| promotions.iter().all(|promotion| promotion.parameter != arg)).collect(),
            added: promotions.iter().flat_map(|promotion| promotion.inputs()).map(|field| field.ty).collect(),
            result,
        };
        Self { promotions, change, old_result, results: results.len() }
    }

    fn call(&self, cx: &Context, body: &mut Body, call: InstId, align_of: impl Fn(ArgId) -> Align) {
        let args: Vec<Value> = body.operands(call)[1..].to_vec();
        let location = body.debug_location(call);
        let access = |body: &mut Body, before, parameter: ArgId, field: &Field, stored: Option<Value>| {
            let pointer = offset_pointer(cx, body, before, args[parameter.index()], field.offset);
            let access = Access::plain(align_of(parameter).at_offset(field.offset));
            let mut build = Builder::new(cx, body, Position::Before(before));
            build.set_debug_location(location);
            Value::from(match stored {
                Some(value) => build.emit(Op::Store(access), TypeId::VOID, Flags::empty(), &[value, pointer]),
                None => build.emit(Op::Load(access), field.ty, Flags::empty(), &[pointer]),
            })
        };
        let mut inputs = Vec::new();
        for promotion in self.promotions {
            inputs
                .extend(promotion.inputs().map(|field| access(body, call, promotion.parameter, field, None)));
        }
        self.change.apply_to_call(cx, body, call, &inputs);
        if self.change.result.is_none() {
            return;
        }

        let after = point_after(body, call);
        let old_uses: Vec<_> = body.uses(call).collect();
        let mut indices = 0..;
        let mut next_result = |body: &mut Body| match indices.next() {
            Some(index) if self.results > 1 => {
                let mut build = Builder::new(cx, body, Position::Before(after));
                build.set_debug_location(location);
                build.extract_value(call.into(), &[index])
            }
            _ => call.into(),
        };
        if self.old_result.is_some() {
            let old_result = next_result(body);
            old_uses.into_iter().for_each(|used| body.set_operand(used.user, used.operand, old_result));
            body.redirect_debug_uses(call.into(), old_result);
        }
        for promotion in self.promotions {
            for field in promotion.outputs() {
                let value = next_result(body);
                access(body, after, promotion.parameter, field, Some(value));
            }
        }
    }

    /// Gives each field a stack slot of its own in the callee, and leaves it to `mem2reg` to connect the accesses.
    fn function(&self, module: &mut Module, function: GlobalId) {
        self.change.apply_to_function(module, function);
        let Some((cx, body)) = module.body_mut(function) else { return };
        let Some(first) = body.first_inst(body.entry()) else { return };
        let mut inputs = body.args().skip(body.args().len() - self.change.added.len());
        let mut outputs = Vec::new();
        for field in self.promotions.iter().flat_map(|promotion| &promotion.fields) {
            let mut build = Builder::new(cx, body, Position::Before(first));
            let slot = build.alloca(field.ty);
            if !field.loads.is_empty()
                && let Some(input) = inputs.next()
            {
                build.store(input.into(), slot);
            }
            let plain = Access::plain(cx.abi_align(field.ty).unwrap_or(Align::ONE));
            for &load in &field.loads {
                body.rewrite(load, Op::Load(plain), &[slot]);
            }
            for &store in &field.stores {
                let value = body.operands(store)[0];
                body.rewrite(store, Op::Store(plain), &[value, slot]);
                drop_alias_tags(cx, body, store);
            }
            outputs.extend((!field.stores.is_empty()).then_some((field.ty, slot)));
        }
        if let Some(result) = self.change.result {
            let returns: Vec<InstId> = Func::new(cx, body).returns().collect();
            for ret in returns {
                let mut values = body.operands(ret).to_vec();
                let mut build = Builder::before(cx, body, ret);
                values.extend(outputs.iter().map(|&(ty, slot)| build.load(ty, slot)));
                let returned = match values[..] {
                    [only] => only,
                    _ => (0..).zip(values).fold(cx.poison(result), |all, (index, value)| {
                        build.insert_value(all, value, &[index])
                    }),
                };
                body.set_operands(ret, &[returned]);
            }
        }
        llume_flow::mem2reg(cx, body, &mut Report::new());
    }
}
