//! Works out what value each write gives a load, and builds it.

use llume_alias_analysis::{MemoryDef, MemorySsa, MemoryState, MemoryUse};
use llume_flow::Graphs;
use llume_ir::{
    Access, Align, ApInt, BinOp, Body, Builder, CastOp, Context, Flags, Func, InstId, MemIntrinsic, Op,
    Position, Report, TypeId, Value,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::accesses::{Effect, ObjectAccess};
use super::accessors::CallerValue;
use crate::propagate::{ByteRange, LatticeValue, Solution, constant_source, filled, part_of};
use crate::transform::actions;

/// The widest load that is put together from several constant writes, and the most writes looked through.
const WIDEST_MERGED_LOAD: i64 = 16;
const MOST_MERGED_WRITES: usize = 32;

/// How to get what a load would read, just after one write.
#[derive(Clone, Copy)]
enum AvailableValue {
    Constant(Value),
    /// The operand at this position of a store or a call.
    Stored(InstId, usize),
    /// The bytes of that operand from an offset on.
    Part(InstId, usize, u64),
    /// A load from the source of this copy, at an offset.
    Reload(InstId, u64),
}

/// The loads of one range and type, and what they can be replaced with.
pub(super) struct Plan {
    ssa: MemorySsa<ObjectAccess>,
    available: Vec<Option<AvailableValue>>,
    phi_is_known: Vec<bool>,
}

/// Whether all bits of a value are one number, so that a cast to an integer keeps its bytes and its poison.
fn is_plain_number(cx: &Context, ty: TypeId) -> bool {
    let is_number = cx.int_width(ty).is_some() || ty == TypeId::FLOAT || ty == TypeId::DOUBLE;
    is_number && cx.bit_size(ty).is_some_and(|bits| bits % 8 == 0)
}

/// What a write that covers `range` gives a load of it.
fn available_value(
    f: Func,
    solution: &Solution,
    write: ObjectAccess,
    range: ByteRange,
    ty: TypeId,
) -> Option<AvailableValue> {
    let offset = || range.start - write.range.start;
    let constant = match (write.effect, f.call(write.inst).and_then(|call| call.plain_mem_intrinsic())) {
        (Effect::Begin, _) => Some(f.cx.undef(ty)),
        (Effect::BeginZeroed, _) => filled(f.cx, 0, ty),
        (Effect::Fill, Some(MemIntrinsic { byte: Some(byte), .. })) => {
            filled(f.cx, f.cx.as_u64(byte)? as u8, ty)
        }
        (Effect::Copy, Some(MemIntrinsic { source: Some(source), .. })) => {
            match constant_source(f.cx, source) {
                Some((constant, start)) => part_of(f.cx, constant, start + offset(), ty),
                None => {
                    // Reading the source is only a gain if that read can be forwarded in turn.
                    let source = solution.value(f, source).pointer()?;
                    let may_forward = source.direct
                        && source.offsets.exact().is_some()
                        && solution.points_to().kind(source.location).is_local_object();
                    return may_forward.then(|| AvailableValue::Reload(write.inst, offset() as u64));
                }
            }
        }
        (Effect::Store | Effect::Set(_), _) => {
            let operand = if let Effect::Set(CallerValue::Param(param)) = write.effect {
                1 + param as usize
            } else {
                0
            };
            let stored = match write.effect {
                Effect::Set(CallerValue::Constant(constant)) => constant,
                _ => f.operands(write.inst)[operand],
            };
            if f.type_of(stored) == ty && write.range == range {
                return Some(if stored.is_constant() {
                    AvailableValue::Constant(stored)
                } else {
                    AvailableValue::Stored(write.inst, operand)
                });
            } else if !stored.is_constant() {
                let can_cut = is_plain_number(f.cx, ty) && is_plain_number(f.cx, f.type_of(stored));
                return can_cut.then(|| AvailableValue::Part(write.inst, operand, offset() as u64));
            }
            part_of(f.cx, stored, offset(), ty)
        }
        _ => None,
    };
    constant.map(AvailableValue::Constant)
}

/// The constant that several writes, each of some of its bytes, leave for a load.
fn merge_partial_writes(
    f: Func,
    solution: &Solution,
    ssa: &MemorySsa<ObjectAccess>,
    top: &MemoryDef<ObjectAccess>,
    range: ByteRange,
    ty: TypeId,
) -> Option<AvailableValue> {
    if range.end - range.start > WIDEST_MERGED_LOAD {
        return None;
    }
    let byte_at = |offset| {
        let byte = ByteRange::exactly(offset, offset + 1);
        let below = |def: &&MemoryDef<_>| match def.previous? {
            MemoryState::Def(index) => Some(&ssa.defs()[index as usize]),
            _ => None,
        };
        let mut writes =
            std::iter::successors(Some(top), below).take(MOST_MERGED_WRITES).map(|def| def.access);
        let write = writes.find(|write| write.range.overlaps(byte)).filter(|write| write.range.exact)?;
        let AvailableValue::Constant(constant) = available_value(f, solution, write, byte, TypeId::I8)?
        else {
            return None;
        };
        if f.cx.is_undef_or_poison(constant) { Some(0) } else { Some(f.cx.as_u64(constant)? as u8) }
    };
    let bytes: Vec<u8> = (range.start..range.end).map(byte_at).collect::<Option<_>>()?;
    part_of(f.cx, f.cx.const_bytes(&bytes), 0, ty).map(AvailableValue::Constant)
}

impl Plan {
    pub(super) fn new(f: Func, solution: &Solution, ssa: MemorySsa<ObjectAccess>) -> Self {
        let available_after = |def: &MemoryDef<_>| {
            let ObjectAccess { effect: Effect::Load(ty), range, .. } = ssa.uses()[0].access else {
                return None;
            };
            match def.previous {
                None => available_value(f, solution, def.access, range, ty),
                Some(_) => merge_partial_writes(f, solution, &ssa, def, range, ty),
            }
        };
        let available: Vec<_> = ssa.defs().iter().map(available_after).collect();
        let phi_is_known = vec![true; ssa.phi_count() as usize];
        let mut plan = Self { ssa, available, phi_is_known };

        let mut users = vec![SmallVec::<[usize; 2]>::new(); plan.phi_is_known.len()];
        let mut unknown = Vec::new();
        for phi in 0..plan.phi_is_known.len() {
            for input in plan.ssa.phi(phi as u32).1 {
                match input {
                    MemoryState::Phi(other) => users[other as usize].push(phi),
                    _ if !plan.is_known(input) => unknown.push(phi),
                    _ => {}
                }
            }
        }
        while let Some(phi) = unknown.pop() {
            plan.phi_is_known[phi] = false;
            unknown.extend(std::mem::take(&mut users[phi]));
        }
        plan
    }

    fn is_known(&self, state: MemoryState) -> bool {
        match state {
            MemoryState::LiveOnEntry => false,
            MemoryState::Def(index) => self.available[index as usize].is_some(),
            MemoryState::Phi(index) => self.phi_is_known[index as usize],
        }
    }

    /// Whether the solver may learn anything from it. One overdefined value in place of another tells it nothing.
    pub(super) fn may_enable(&self, f: Func, solution: &Solution) -> bool {
        let tells = |available: &AvailableValue| match *available {
            AvailableValue::Constant(_) | AvailableValue::Reload(..) => true,
            AvailableValue::Stored(write, operand) | AvailableValue::Part(write, operand, _) => {
                solution.value(f, f.operands(write)[operand]) != LatticeValue::Overdefined
            }
        };
        // The range of an index is found from its definition.
        self.available.iter().flatten().any(tells) || solution.has_index_ranges(f.id())
    }

    pub(super) fn forwarded_loads(&self) -> impl Iterator<Item = InstId> {
        self.known_loads().map(|load| load.access.inst)
    }

    fn known_loads(&self) -> impl Iterator<Item = &MemoryUse<ObjectAccess>> {
        self.ssa.uses().iter().filter(|load| self.is_known(load.state))
    }
}

/// Carries out plans. Loads are replaced at the end, as a stored value may itself be one of them.
pub(super) struct Materializer<'a> {
    cx: &'a Context,
    body: &'a mut Body,
    graphs: &'a Graphs,
    replacements: Vec<(InstId, Value)>,
    phis: Vec<InstId>,
}

/// What has been built for one plan.
struct Built {
    available: Vec<Option<Value>>,
    phis: Vec<Option<InstId>>,
    unfilled: Vec<(u32, InstId)>,
}

impl<'a> Materializer<'a> {
    pub(super) fn new(cx: &'a Context, body: &'a mut Body, graphs: &'a Graphs) -> Self {
        Self { cx, body, graphs, replacements: Vec::new(), phis: Vec::new() }
    }

    pub(super) fn forward(&mut self, plan: &Plan, report: &mut Report) {
        let mut built = Built {
            available: vec![None; plan.available.len()],
            phis: vec![None; plan.phi_is_known.len()],
            unfilled: Vec::new(),
        };
        for &MemoryUse { access: ObjectAccess { inst: load, .. }, state } in plan.known_loads() {
            let action = match state {
                MemoryState::Def(index) => match plan.available[index as usize] {
                    _ if matches!(plan.ssa.defs()[index as usize].access.effect, Effect::Set(_)) => {
                        &actions::FORWARD_FROM_CALLEE
                    }
                    Some(AvailableValue::Part(..)) => &actions::FORWARD_PART,
                    Some(AvailableValue::Reload(..)) => &actions::FORWARD_COPY,
                    _ => &actions::FORWARD_LOAD,
                },
                _ => &actions::FORWARD_PHI,
            };
            report.did(action, self.body, load);
            let value = self.value(plan, &mut built, state, load);
            self.replacements.push((load, value));
            while let Some((index, phi)) = built.unfilled.pop() {
                let (block, inputs) = plan.ssa.phi(index);
                let pairs = inputs.zip(self.graphs.cfg(self.body).preds(block));
                let operands: Vec<Value> = pairs
                    .flat_map(|(input, &from)| [self.value(plan, &mut built, input, load), from.into()])
                    .collect();
                self.body.set_operands(phi, &operands);
            }
        }
    }

    fn value(&mut self, plan: &Plan, built: &mut Built, state: MemoryState, load: InstId) -> Value {
        let ty = self.body.ty(load);
        match state {
            MemoryState::Phi(index) => Value::from(*built.phis[index as usize].get_or_insert_with(|| {
                let phi = self.body.insert(Position::Start(plan.ssa.phi(index).0), Op::Phi, ty, &[]);
                self.body.name_after(phi, load, ".stored");
                self.phis.push(phi);
                built.unfilled.push((index, phi));
                phi
            })),
            MemoryState::Def(index) => {
                *built.available[index as usize].get_or_insert_with(|| match plan.available[index as usize] {
                    Some(AvailableValue::Constant(constant)) => constant,
                    Some(AvailableValue::Stored(store, operand)) => self.body.operands(store)[operand],
                    Some(AvailableValue::Part(store, operand, offset)) => {
                        self.extract_bits(store, operand, offset, ty)
                    }
                    Some(AvailableValue::Reload(copy, offset)) => self.reload(copy, offset, ty),
                    None => unreachable!("a known value has only known inputs"),
                })
            }
            MemoryState::LiveOnEntry => unreachable!("a known value has only known inputs"),
        }
    }

    fn extract_bits(&mut self, store: InstId, operand: usize, offset: u64, ty: TypeId) -> Value {
        let (cx, mut value) = (self.cx, self.body.operands(store)[operand]);
        let whole_type = Func::new(cx, self.body).type_of(value);
        let [whole, part] = [whole_type, ty].map(|ty| cx.bit_size(ty).unwrap_or(0) as u32);
        let shift =
            if cx.data_layout().is_big_endian() { u64::from(whole - part) - 8 * offset } else { 8 * offset };
        let mut build = Builder::before(self.cx, self.body, store);
        if whole != part {
            if cx.int_width(whole_type).is_none() {
                value = build.cast(CastOp::BitCast, value, cx.int_type(whole));
            }
            if shift != 0 {
                value = build.binary(
                    BinOp::LShr,
                    Flags::empty(),
                    value,
                    cx.const_int(ApInt::from_u64(whole, shift)),
                );
            }
            value = build.cast(CastOp::Trunc, value, cx.int_type(part));
        }
        if Func::new(cx, build.body()).type_of(value) == ty {
            value
        } else {
            build.cast(CastOp::BitCast, value, ty)
        }
    }

    fn reload(&mut self, copy: InstId, offset: u64, ty: TypeId) -> Value {
        let (cx, mut source) = (self.cx, self.body.operands(copy)[2]);
        let f = Func::new(cx, self.body);
        // `align` on an argument only makes poison, but to copy from poison is undefined.
        let align =
            f.call(copy).and_then(|call| call.arg(1).align()).unwrap_or(Align::ONE).at_offset(offset as i64);
        let index_type = cx.index_bits(f.type_of(source)).map_or(TypeId::I64, |bits| cx.int_type(bits));
        let mut build = Builder::before(self.cx, self.body, copy);
        if offset != 0 {
            source =
                build.gep(Flags::INBOUNDS, TypeId::I8, source, &[cx.const_i64(index_type, offset as i64)]);
        }
        // This is the only read that edits add, which `Solution::forget_deleted_reads` relies on.
        build.emit(Op::Load(Access::plain(align)), ty, Flags::empty(), &[source]).into()
    }

    pub(super) fn finish(mut self) {
        let mut replaced: FxHashMap<Value, Value> = FxHashMap::default();
        for (load, first) in std::mem::take(&mut self.replacements) {
            let chain: smallvec::SmallVec<[Value; 4]> =
                std::iter::successors(Some(first), |value| replaced.get(value).copied()).collect();
            let last = chain[chain.len() - 1];
            replaced
                .extend(chain[..chain.len() - 1].iter().chain([&load.into()]).map(|&value| (value, last)));
            self.body.replace_and_erase(load, last);
        }
        // A phi of one value is that value, and may leave the phis that use it with one too.
        while let Some(phi) = self.phis.pop() {
            let inputs = || self.body.incoming(phi).values().filter(|&input| input != phi.into());
            let only = inputs().next().filter(|&first| inputs().all(|input| input == first));
            if let Some(only) = only.filter(|_| self.body.contains(phi)) {
                self.phis.extend(
                    self.body.uses(phi).map(|used| used.user).filter(|&user| self.body.op(user).is_phi()),
                );
                self.body.replace_and_erase(phi, only);
            }
        }
    }
}
