//! Makes the positions and edges of one body, backwards from where values leave it.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use llume_flow::Flow;
use llume_ir::{
    Align, ArgId, AttrPosition, AttrSet, BlockId, CastOp, Func, InstId, MdKind, Op, TypeAttr, TypeId, Value,
};
use llume_value_tracking::poison::{
    can_create_poison, can_create_undef, has_poison_flag_or_metadata, has_poison_promise,
};
use llume_value_tracking::{IntFacts, Offset, ValueTracker};
use rustc_hash::FxHashMap;

use super::seen::{Query, fill_in};
use super::{
    DefinedEdge, PointerEdge, PoisonConditions, RESULT, RangeEdge, Role, Transfer, Values, param_position,
};
use crate::program::{Call, Control};
use crate::solver::Facts;
use crate::values::Required;
use crate::values::summary::decomposer::Decomposer;
use crate::values::summary::interval::Interval;
use crate::values::summary::need::{Lifetime, Need, ValueFacts, null_is_valid, shown_by_branch};
use crate::{Position, Program};

/// Where a value is handed on.
#[derive(Clone, Copy)]
struct Sink<'a> {
    to: Position,
    role: Role,
    inst: InstId,
    /// For the input of a phi, the block that it comes from.
    from_block: Option<BlockId>,
    /// The attributes that the value passes.
    attrs: &'a [&'a AttrSet],
    /// What must be true of it there, or else the behaviour is undefined.
    needed: ValueFacts,
}

/// The edges into a position are of two sorts, and each is made only if something reads what it gives. A pointer's
/// definedness reads its facts, since an offset may make poison.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edges {
    /// Those of pointers and ranges.
    OfFacts,
    OfDefinedness,
}

/// The position of an instruction.
struct InstPosition {
    index: u32,
    /// Whether each sort of [`Edges`] has been queued.
    wants_facts: bool,
    wants_definedness: bool,
    /// Once the edges of facts are made: the numbers of those that carry pointers, one for each input.
    pointer_edges: Option<Range<u32>>,
}

struct Builder<'a> {
    program: &'a Program<'a>,
    facts: &'a Facts,
    func: Func<'a>,
    control: &'a Control,
    tracker: ValueTracker<'a>,
    decomposer: Decomposer<'a>,
    values: Values,
    inst_positions: FxHashMap<InstId, InstPosition>,
    unexpanded: Vec<(InstId, Edges)>,
    queries: Vec<Query>,
    /// The local values that a branch may know more of. Empty until it is needed.
    compared: FixedBitSet,
}

impl Values {
    pub(crate) fn new(program: &Program, facts: &Facts, func: Func) -> Self {
        func.prefetch();
        let flow = Flow::new(func);
        let control = &program.control[func.id()];
        let mut builder = Builder {
            program,
            facts,
            func,
            control,
            tracker: ValueTracker::new(&flow),
            decomposer: Decomposer::new(func, control, facts),
            values: Self { pointers: Vec::with_capacity(2 * control.calls.len()), ..Self::default() },
            inst_positions: FxHashMap::default(),
            unexpanded: Vec::new(),
            queries: Vec::with_capacity(2 * control.calls.len()),
            compared: FixedBitSet::new(),
        };
        builder.start();
        while let Some((inst, edges)) = builder.unexpanded.pop() {
            match edges {
                Edges::OfFacts => _ = builder.expand_facts(inst),
                Edges::OfDefinedness => builder.expand_definedness(inst),
            }
        }
        let Builder { mut values, mut decomposer, queries, .. } = builder;
        values.pointers.shrink_to_fit();
        fill_in(program, facts, func, &mut decomposer, queries, &mut values);
        values
    }
}

impl<'a> Builder<'a> {
    fn start(&mut self) {
        let (func, function) = (self.func, self.func.id());
        let result_space = func.cx.addr_space(func.result_type()).unwrap_or_default();
        self.values.positions.push(ValueFacts::stated(func.result_attrs(), func.null_is_valid(result_space)));
        let required = self.facts.of::<Required>(function);
        self.values
            .positions
            .extend(func.args().map(|arg| stated_of_param(func, arg).and(required[arg.index()].0.facts)));
        for &(_, inst) in &self.control.returns {
            let sink = Sink {
                to: (function, RESULT).into(),
                role: Role::Result,
                inst,
                from_block: None,
                attrs: &[func.result_attrs()],
                needed: Need::NOTHING.past(self.values.positions[RESULT as usize]).facts,
            };
            func.operands(inst).iter().for_each(|&value| self.hand_on(value, sink));
        }
        for call in
            self.control.calls.iter().filter(|call| self.control.cfg.is_reachable(func.block_of(call.inst)))
        {
            let (&[callee], Some(site)) = (call.callees(), func.call(call.inst)) else { continue };
            if !self.program.has_known_callers(callee) {
                continue;
            }
            for (position, (&value, required)) in
                site.args.iter().zip(self.facts.of::<Required>(callee)).enumerate()
            {
                let (to, promises) = ((callee, param_position(position)).into(), site.arg(position));
                if !promises.sets()[1].passes_copy() {
                    let sink = Sink {
                        to,
                        role: Role::Argument,
                        inst: call.inst,
                        from_block: None,
                        attrs: &promises.sets(),
                        needed: required
                            .0
                            .past(ValueFacts::stated(promises.sets()[0], null_is_valid(func, value)))
                            .facts,
                    };
                    self.hand_on(value, sink);
                }
            }
        }
    }

    /// Where the operands of an instruction with a position go.
    fn sink_of(&self, inst: InstId) -> Sink<'a> {
        let to = (self.func.id(), self.inst_positions[&inst].index).into();
        Sink { to, role: Role::Merge, inst, from_block: None, attrs: &[], needed: ValueFacts::default() }
    }

    /// The values that a phi or a select may give.
    fn choices(&self, inst: InstId) -> impl Iterator<Item = (Value, Sink<'a>)> + use<'a> {
        let (func, control, sink) = (self.func, self.control, self.sink_of(inst));
        let inputs = func.body.incoming(inst).iter().filter(|input| control.may_leave(input.1));
        let arms = if func.op(inst) == Op::Select { &func.body.operands(inst)[1..] } else { &[] };
        let inputs = inputs.map(move |(value, block)| (value, Sink { from_block: Some(block), ..sink }));
        inputs.chain(arms.iter().map(move |&value| (value, sink)))
    }

    /// The result of a call with several callees is any of theirs.
    fn results_of(&self, inst: InstId) -> impl Iterator<Item = Transfer> + use<'a> {
        let (to, callees) = (self.sink_of(inst).to, self.analysed_call(inst).map_or(&[][..], Call::callees));
        callees.iter().map(move |&callee| Transfer {
            from: Some((callee, RESULT).into()),
            to,
            inst,
            value: inst.into(),
        })
    }

    /// Makes the edges of facts into a phi, a select or a call, unless that is done. Gives those that carry pointers.
    fn expand_facts(&mut self, inst: InstId) -> Range<u32> {
        if let Some(made) = &self.inst_positions[&inst].pointer_edges {
            return made.clone();
        }
        let first = self.values.pointers.len() as u32;
        let (cx, ty) = (self.func.cx, self.func.ty(inst));
        if cx.is_ptr(ty) {
            self.choices(inst).for_each(|(value, sink)| _ = self.add_pointer_edge(value, sink));
            let edge =
                |it| PointerEdge { is_recent: true, ..PointerEdge::new(it, Role::Merge, Offset::ZERO) };
            let results = self.results_of(inst);
            self.values.pointers.extend(results.map(edge));
        } else if Interval::fits(cx, ty) {
            self.choices(inst).for_each(|(value, sink)| self.add_range_edge(value, sink));
            let results = self.results_of(inst);
            self.values.ranges.extend(results.map(|transfer| RangeEdge { transfer, own: Interval::ANY }));
        }
        let made = first..self.values.pointers.len() as u32;
        self.inst_positions.entry(inst).and_modify(|it| it.pointer_edges = Some(made.clone()));
        made
    }

    fn expand_definedness(&mut self, inst: InstId) {
        let (func, sink) = (self.func, self.sink_of(inst));
        let only_if = |transfer| DefinedEdge {
            transfer,
            is_defined: false,
            pointer: None,
            conditions: PoisonConditions::default(),
        };
        match func.op(inst) {
            op @ (Op::Phi | Op::Select) => {
                if op == Op::Select {
                    self.add_defined_edge(func.operands(inst)[0], sink, None);
                }
                let mut pointer_edges =
                    if func.cx.is_ptr(func.ty(inst)) { self.expand_facts(inst) } else { 0..0 };
                for (value, sink) in self.choices(inst) {
                    self.add_defined_edge(value, sink, pointer_edges.next());
                }
            }
            Op::Call(_) => {
                let results = self.results_of(inst);
                self.values.defined.extend(results.map(only_if));
            }
            _ => {
                func.operands(inst).iter().for_each(|&value| self.add_pointer_and_defined_edges(value, sink))
            }
        }
        if !func.flags(inst).is_empty() && can_create_poison(func, inst) {
            self.values.defined.push(only_if(Transfer { from: None, to: sink.to, inst, value: inst.into() }));
        }
    }

    fn analysed_call(&self, inst: InstId) -> Option<&'a Call> {
        Some(&self.control.calls[self.control.call_number(self.func, inst)?]).filter(|call| call.is_analysed)
    }

    /// The position of an instruction, which will get these `edges`.
    fn position(&mut self, inst: InstId, edges: Edges) -> Position {
        let position = self.inst_positions.entry(inst).or_insert_with(|| {
            self.values.positions.push(ValueFacts::default());
            let index = self.values.positions.len() as u32 - 1;
            InstPosition { index, wants_facts: false, wants_definedness: false, pointer_edges: None }
        });
        let is_wanted = match edges {
            Edges::OfFacts => &mut position.wants_facts,
            Edges::OfDefinedness => &mut position.wants_definedness,
        };
        if !std::mem::replace(is_wanted, true) {
            self.unexpanded.push((inst, edges));
        }
        (self.func.id(), position.index).into()
    }

    /// The position that holds a value, if anything may be found out about it.
    fn source(&mut self, value: Value, edges: Edges) -> Option<Position> {
        if let Some(arg) = value.as_arg() {
            return Some((self.func.id(), param_position(arg.index())).into());
        }
        let inst = value.as_inst().filter(|&inst| self.control.cfg.is_reachable(self.func.block_of(inst)))?;
        match self.func.op(inst) {
            Op::Phi | Op::Select => Some(self.position(inst, edges)),
            Op::Call(_) => match *self.analysed_call(inst)?.callees() {
                [callee] => Some((callee, RESULT).into()),
                _ => Some(self.position(inst, edges)),
            },
            _ => None,
        }
    }

    /// The position whose being well defined makes a value so.
    fn defining_source(&mut self, value: Value) -> Option<Position> {
        let (func, edges) = (self.func, Edges::OfDefinedness);
        let Some(inst) = value.as_inst() else { return self.source(value, edges) };
        match func.op(inst) {
            Op::Phi | Op::Select => self.source(value, edges),
            Op::Call(_) if func.call(inst)?.own_attrs(AttrPosition::Result).can_make_poison() => None,
            Op::Call(_) if has_poison_flag_or_metadata(func, inst) => None,
            Op::Call(_) => self.source(value, edges),
            Op::Binary(_)
            | Op::Cast(_)
            | Op::ICmp(_)
            | Op::FCmp(_)
            | Op::FNeg
            | Op::ExtractValue(_)
            | Op::InsertValue(_) => (!can_create_poison(func, inst) && !can_create_undef(func, inst))
                .then(|| self.position(inst, edges)),
            _ => None,
        }
    }

    /// The instruction before which the value is looked at.
    fn point(&self, sink: Sink) -> InstId {
        sink.from_block.and_then(|block| self.func.terminator(block)).unwrap_or(sink.inst)
    }

    /// What value tracking knows. It is not asked about the many values of which it can know no more
    /// than their positions and attributes tell.
    fn tracked(&mut self, value: Value, sink: Sink) -> Option<IntFacts> {
        let func = self.func;
        let is_opaque = match value.as_inst().map(|inst| (inst, func.op(inst))) {
            None => value.is_local(),
            Some((load, Op::Load(_))) => func.metadata(load, MdKind::RANGE).is_none(),
            Some((inst, Op::Call(_))) => func.call(inst).is_some_and(|call| {
                call.intrinsic().is_none()
                    && (func.cx.is_ptr(func.ty(inst)) || !has_poison_promise(func, inst))
            }),
            Some((inst, Op::Phi | Op::Select)) => func.cx.is_ptr(func.ty(inst)),
            Some(_) => false,
        };
        if is_opaque && !self.is_compared(value) {
            None
        } else {
            self.tracker.facts_at(value, self.point(sink))
        }
    }

    fn is_compared(&mut self, value: Value) -> bool {
        let func = self.func;
        if self.compared.is_empty() {
            self.compared.grow(func.local_capacity());
            for inst in func.all_insts() {
                let tested = match func.op(inst) {
                    Op::ICmp(_) | Op::Cast(CastOp::PtrToInt) => func.operands(inst),
                    Op::Switch => &func.operands(inst)[..1],
                    _ => continue,
                };
                self.compared.extend(tested.iter().filter_map(|&operand| func.local_index(operand)));
            }
        }
        func.local_index(value).is_some_and(|index| self.compared[index])
    }

    fn hand_on(&mut self, value: Value, sink: Sink) {
        if Interval::fits(self.func.cx, self.func.type_of(value)) {
            self.add_range_edge(value, sink);
        }
        self.add_pointer_and_defined_edges(value, sink);
    }

    fn add_range_edge(&mut self, value: Value, sink: Sink) {
        let own = match self.func.cx.as_i64(value) {
            Some(constant) => Interval { least: constant, most: constant },
            None => self.tracked(value, sink).map_or(Interval::ANY, |facts| Interval::of(facts.range())),
        };
        let from = self.source(value, Edges::OfFacts);
        self.values
            .ranges
            .push(RangeEdge { transfer: Transfer { from, to: sink.to, inst: sink.inst, value }, own });
    }

    fn add_pointer_and_defined_edges(&mut self, value: Value, sink: Sink) {
        let ty = self.func.type_of(value);
        let pointer = self.func.cx.is_ptr(ty).then(|| self.add_pointer_edge(value, sink));
        if ty != TypeId::TOKEN && !sink.needed.defined {
            self.add_defined_edge(value, sink, pointer);
        }
    }

    fn add_defined_edge(&mut self, value: Value, sink: Sink, pointer: Option<u32>) {
        debug_assert!(pointer.is_none_or(|edge| self.values.pointers[edge as usize].transfer.value == value));
        let point = self.point(sink);
        let (mut base, mut is_shifted) = (value, false);
        let mut is_defined = self.tracker.is_well_defined(value, point);
        if !is_defined && pointer.is_some() {
            let near = self.decomposer.decompose(value).near;
            (base, is_shifted) = (near.0, !near.1.is_zero());
            is_defined = base != value && self.tracker.is_well_defined(base, point);
        }
        let conditions = PoisonConditions::of(sink.attrs.iter().copied());
        let may_become_poison = conditions.others || conditions.facts != ValueFacts::default();
        if !is_defined || is_shifted || may_become_poison {
            let from = if is_defined { None } else { self.defining_source(base) };
            let transfer = Transfer { from, to: sink.to, inst: sink.inst, value };
            self.values.defined.push(DefinedEdge {
                transfer,
                is_defined,
                pointer: pointer.map(|edge| (edge, is_shifted)),
                conditions,
            });
        }
    }

    fn add_pointer_edge(&mut self, value: Value, sink: Sink) -> u32 {
        let (func, point) = (self.func, self.point(sink));
        let address = self.decomposer.decompose(value);
        let (base, offset) = address.far;
        let transfer =
            Transfer { from: self.source(base, Edges::OfFacts), to: sink.to, inst: sink.inst, value };
        let mut edge = PointerEdge::new(transfer, sink.role, offset);
        edge.own = sink.needed;
        if let Some((pointer, shown)) =
            sink.from_block.and_then(|_| shown_by_branch(func, point, func.block_of(sink.inst)))
        {
            edge.base = if pointer == base { shown } else { edge.base };
        }
        (edge.live_at_base, edge.live) = (edge.base.bytes, edge.own.bytes);
        let (born, lifetime) = self.at_definition(base);
        (edge.base, edge.lifetime) = (edge.base.and(born), lifetime);
        edge.own.non_null |= address.near.1.is_known_non_null();
        if !(edge.own.non_null || edge.base.non_null || base == Value::NULL) {
            edge.base = edge.base.and(self.tracked(base, sink).map(address_facts).unwrap_or_default());
        }
        let may_add = !(edge.own.non_null || edge.base.non_null && offset.keeps_null());
        if may_add && base != value && (!offset.keeps_null() || self.is_compared(value)) {
            edge.own = edge.own.and(self.tracked(value, sink).map(address_facts).unwrap_or_default());
        }
        let number = self.values.pointers.len() as u32;
        self.values.pointers.push(edge);
        if base.is_local() || address.near.0.is_local() {
            let near = if address.near.0 == base {
                ValueFacts::default()
            } else {
                self.at_definition(address.near.0).0
            };
            self.queries.push(Query {
                edge: number,
                point,
                at_end: sink.from_block.is_some(),
                address,
                born: [near, born],
            });
        }
        number
    }

    /// What holds of a pointer when it is made, and how long its object lasts.
    fn at_definition(&mut self, base: Value) -> (ValueFacts, Lifetime) {
        let (func, cx) = (self.func, self.func.cx);
        let null_is_valid = null_is_valid(func, base);
        let object = |bytes: Option<u64>, align, may_be_null: bool| ValueFacts {
            defined: true,
            non_null: !may_be_null && !null_is_valid,
            align,
            bytes: ValueFacts::count(bytes.unwrap_or(0)),
        };
        if let Some(id) = base.as_global() {
            let global = cx.global(id);
            let bytes = global.as_variable().and_then(|_| cx.store_size(global.value_type));
            let known = self.tracker.facts(base).map(address_facts).unwrap_or_default();
            let lifetime = if global.thread_local.is_some() { Lifetime::Call } else { Lifetime::Static };
            return (object(bytes, Align::ONE, true).and(known), lifetime);
        }
        let Some(inst) = base.as_inst() else {
            return match base.as_arg() {
                Some(arg) if func.arg_attrs(arg).passes_copy() => (ValueFacts::default(), Lifetime::Call),
                None if cx.is_zero(base) => (ValueFacts::NULL, Lifetime::Static),
                None if cx.is_poison(base) => {
                    (ValueFacts { defined: false, non_null: true, ..ValueFacts::NULL }, Lifetime::Static)
                }
                _ => (ValueFacts::default(), Lifetime::Unknown),
            };
        };
        match func.op(inst) {
            // Only an alloca of fixed size in the entry block is out of reach of `llvm.stackrestore`.
            Op::Alloca(alloca) => {
                let lasts =
                    func.block_of(inst) == func.entry() && func.cx.as_int(func.operands(inst)[0]).is_some();
                (
                    object(func.alloca_size(inst), alloca.align, false),
                    if lasts { Lifetime::Call } else { Lifetime::Unknown },
                )
            }
            Op::Load(_) => {
                let amount = |kind| func.metadata(inst, kind).and_then(|node| cx.node_int(node, 0)?.to_u64());
                let (bytes, or_null) =
                    (amount(MdKind::DEREFERENCEABLE), amount(MdKind::DEREFERENCEABLE_OR_NULL));
                let facts = ValueFacts {
                    defined: func.metadata(inst, MdKind::NOUNDEF).is_some(),
                    non_null: func.metadata(inst, MdKind::NONNULL).is_some()
                        || bytes > Some(0) && !null_is_valid,
                    align: amount(MdKind::ALIGN).and_then(Align::new).unwrap_or_default(),
                    bytes: ValueFacts::count(bytes.max(or_null).unwrap_or(0)),
                };
                (facts, Lifetime::Unknown)
            }
            Op::Call(_) => {
                let sets = func.call(inst).into_iter().flat_map(|site| site.result().sets());
                let stated = sets.fold(ValueFacts::default(), |all, attrs| {
                    all.and(ValueFacts::stated(attrs, null_is_valid))
                });
                let block = self.program.builtins.allocation(func, inst).map(|block| ValueFacts {
                    defined: false,
                    ..object(block.constant_size(cx), block.known_alignment(cx), true)
                });
                (stated.and(block.unwrap_or_default()), Lifetime::Unknown)
            }
            _ => (ValueFacts::default(), Lifetime::Unknown),
        }
    }
}

impl PointerEdge {
    fn new(transfer: Transfer, role: Role, offset: Offset) -> Self {
        let nothing = ValueFacts::default();
        Self {
            transfer,
            role,
            offset,
            base: nothing,
            own: nothing,
            live_at_base: 0,
            live: 0,
            lifetime: Lifetime::Unknown,
            is_recent: false,
        }
    }
}

fn address_facts(facts: IntFacts) -> ValueFacts {
    ValueFacts {
        non_null: !facts.contains(0),
        align: Align::from_log2(facts.bits().trailing_zeros()),
        ..ValueFacts::default()
    }
}

fn stated_of_param(func: Func, arg: ArgId) -> ValueFacts {
    let (attrs, null_is_valid) = (func.arg_attrs(arg), null_is_valid(func, arg.into()));
    let pointee = [TypeAttr::ByVal, TypeAttr::ByRef, TypeAttr::StructRet]
        .into_iter()
        .find_map(|kind| attrs.type_of(kind));
    let bytes = ValueFacts::count(pointee.and_then(|ty| func.cx.store_size(ty)).unwrap_or(0));
    let implied = ValueFacts {
        non_null: bytes > 0 && !null_is_valid,
        bytes,
        defined: bytes > 0,
        ..ValueFacts::default()
    };
    ValueFacts::stated(attrs, null_is_valid).and(implied)
}
