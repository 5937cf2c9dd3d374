//! Builds instructions one after another, working out their types.

use smallvec::SmallVec;

use crate::{
    Access, Align, Alloca, BinOp, BlockId, Body, CallKind, CallSite, CastOp, Context, Flags, FloatPredicate,
    Func, GlobalId, InstId, IntPredicate, MdId, Op, Position, TypeId, Value,
};

/// Adds instructions to a body, in order. It does not check them: `llume-verify` does.
/// [`Builder::emit`] adds any instruction that has no method here.
pub struct Builder<'a> {
    cx: &'a Context,
    body: &'a mut Body,
    position: Position,
    location: Option<MdId>,
}

impl<'a> Builder<'a> {
    /// A builder that starts at `position`.
    pub fn new(cx: &'a Context, body: &'a mut Body, position: Position) -> Self {
        Self { cx, body, position, location: None }
    }

    /// A builder that starts just before `inst`, and gives what it adds the `!dbg` of `inst`.
    pub fn before(cx: &'a Context, body: &'a mut Body, inst: InstId) -> Self {
        Self { location: body.debug_location(inst), position: Position::Before(inst), cx, body }
    }

    /// A builder that starts in a new block at the end of the body: for an empty body, its entry.
    pub fn in_new_block(cx: &'a Context, body: &'a mut Body) -> Self {
        let block = body.add_block();
        Self::new(cx, body, Position::End(block))
    }

    /// The body, for any other edit.
    pub fn body(&mut self) -> &mut Body {
        self.body
    }

    /// Adds an empty block at the end of the function, without going there.
    pub fn block(&mut self, name: &str) -> BlockId {
        let block = self.body.add_block();
        self.body.set_fresh_name(block, name);
        block
    }

    /// Goes on at the end of a block.
    pub fn switch_to(&mut self, block: BlockId) {
        self.position = Position::End(block);
    }

    /// Gives the instructions from here on this `!dbg`.
    pub fn set_debug_location(&mut self, location: Option<MdId>) {
        self.location = location;
    }

    /// The function's argument at a position.
    ///
    /// # Panics
    /// If there is none.
    pub fn arg(&self, position: usize) -> Value {
        self.body.args().nth(position).expect("the function has this argument").into()
    }

    /// Adds any instruction, with the operands that [`Op`] lists.
    pub fn emit(&mut self, op: Op, ty: TypeId, flags: Flags, operands: &[Value]) -> InstId {
        let inst = self.body.insert(self.position, op, ty, operands);
        self.body.set_flags(inst, flags);
        self.body.set_debug_location(inst, self.location);
        self.position = Position::After(inst);
        inst
    }

    fn plain(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        self.emit(op, ty, Flags::empty(), operands)
    }

    fn type_of(&self, value: Value) -> TypeId {
        Func::new(self.cx, self.body).type_of(value)
    }

    fn natural_access(&self, ty: TypeId) -> Access {
        Access::plain(self.cx.abi_align(ty).unwrap_or(Align::ONE))
    }

    /// An operation on two integers or two floats.
    pub fn binary(&mut self, op: BinOp, flags: Flags, lhs: Value, rhs: Value) -> Value {
        self.emit(Op::Binary(op), self.type_of(lhs), flags, &[lhs, rhs]).into()
    }

    /// A conversion.
    pub fn cast(&mut self, op: CastOp, value: Value, to: TypeId) -> Value {
        self.plain(Op::Cast(op), to, &[value]).into()
    }

    /// `icmp`
    pub fn icmp(&mut self, predicate: IntPredicate, lhs: Value, rhs: Value) -> Value {
        self.plain(Op::ICmp(predicate), self.cx.with_scalar(self.type_of(lhs), TypeId::I1), &[lhs, rhs])
            .into()
    }

    /// `fcmp`
    pub fn fcmp(&mut self, predicate: FloatPredicate, lhs: Value, rhs: Value) -> Value {
        self.plain(Op::FCmp(predicate), self.cx.with_scalar(self.type_of(lhs), TypeId::I1), &[lhs, rhs])
            .into()
    }

    /// `select`
    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.plain(Op::Select, self.type_of(if_true), &[condition, if_true, if_false]).into()
    }

    /// `freeze`
    pub fn freeze(&mut self, value: Value) -> Value {
        self.plain(Op::Freeze, self.type_of(value), &[value]).into()
    }

    /// A phi with the inputs known so far. [`Body::add_incoming`] adds the rest.
    pub fn phi(&mut self, ty: TypeId, incoming: &[(Value, BlockId)]) -> InstId {
        let operands: SmallVec<[Value; 8]> =
            incoming.iter().flat_map(|&(value, from)| [value, from.into()]).collect();
        self.plain(Op::Phi, ty, &operands)
    }

    /// `extractvalue`
    ///
    /// # Panics
    /// If the indices do not fit the aggregate.
    pub fn extract_value(&mut self, aggregate: Value, indices: &[u32]) -> Value {
        let ty =
            self.cx.extracted_type(self.type_of(aggregate), indices).expect("the indices fit the aggregate");
        self.plain(Op::ExtractValue(self.cx.intern_indices(indices)), ty, &[aggregate]).into()
    }

    /// `insertvalue`
    pub fn insert_value(&mut self, aggregate: Value, element: Value, indices: &[u32]) -> Value {
        let op = Op::InsertValue(self.cx.intern_indices(indices));
        self.plain(op, self.type_of(aggregate), &[aggregate, element]).into()
    }

    /// A stack slot for one `ty`, with its preferred alignment.
    pub fn alloca(&mut self, ty: TypeId) -> Value {
        let slot = Alloca::new(ty, self.cx.preferred_align(ty).unwrap_or(Align::ONE));
        let pointer = self.cx.ptr_type(self.cx.data_layout().alloca_space());
        self.plain(Op::Alloca(slot), pointer, &[self.cx.const_i64(TypeId::I32, 1)]).into()
    }

    /// A plain load, with the ABI's alignment.
    pub fn load(&mut self, ty: TypeId, pointer: Value) -> Value {
        self.plain(Op::Load(self.natural_access(ty)), ty, &[pointer]).into()
    }

    /// A plain store, with the ABI's alignment.
    pub fn store(&mut self, value: Value, pointer: Value) -> InstId {
        self.plain(Op::Store(self.natural_access(self.type_of(value))), TypeId::VOID, &[value, pointer])
    }

    /// `getelementptr`
    pub fn gep(&mut self, flags: Flags, source: TypeId, base: Value, indices: &[Value]) -> Value {
        let mut lanes = indices.iter().map(|&index| self.type_of(index));
        let ty = match lanes.find(|&ty| self.cx.vector_type(ty).is_some()) {
            Some(shape) => self.cx.with_scalar(shape, self.cx.scalar_type(self.type_of(base))),
            None => self.type_of(base),
        };
        self.emit(Op::Gep(source), ty, flags, &[&[base], indices].concat()).into()
    }

    fn site_for(&self, callee: GlobalId) -> CallSite {
        let calling_conv = self.cx.function(callee).map(|function| function.calling_conv).unwrap_or_default();
        CallSite { calling_conv, ..CallSite::new(self.cx.global(callee).value_type) }
    }

    fn call_site(&mut self, site: CallSite, callee: Value, args: &[Value], targets: &[Value]) -> Value {
        let result = self.cx.signature(site.signature).map_or(TypeId::VOID, |signature| signature.result);
        self.plain(Op::Call(site), result, &[&[callee], args, targets].concat()).into()
    }

    /// A call of a function, with its signature and convention.
    pub fn call(&mut self, callee: GlobalId, args: &[Value]) -> Value {
        self.call_site(self.site_for(callee), callee.into(), args, &[])
    }

    /// A call through a pointer, with the C convention.
    pub fn call_indirect(&mut self, signature: TypeId, callee: Value, args: &[Value]) -> Value {
        self.call_site(CallSite::new(signature), callee, args, &[])
    }

    /// An `invoke` of a function, with its signature and convention.
    pub fn invoke(&mut self, callee: GlobalId, args: &[Value], normal: BlockId, unwind: BlockId) -> Value {
        let site = CallSite { kind: CallKind::Invoke, ..self.site_for(callee) };
        self.call_site(site, callee.into(), args, &[normal.into(), unwind.into()])
    }

    /// `br` with one target.
    pub fn br(&mut self, target: BlockId) -> InstId {
        self.plain(Op::Br, TypeId::VOID, &[target.into()])
    }

    /// `br` with two targets.
    pub fn cond_br(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) -> InstId {
        self.plain(Op::CondBr, TypeId::VOID, &[condition, if_true.into(), if_false.into()])
    }

    /// `switch`
    pub fn switch(&mut self, value: Value, default: BlockId, cases: &[(Value, BlockId)]) -> InstId {
        let pairs = [(value, default)].into_iter().chain(cases.iter().copied());
        let operands: Vec<Value> = pairs.flat_map(|(value, target)| [value, target.into()]).collect();
        self.plain(Op::Switch, TypeId::VOID, &operands)
    }

    /// `ret`
    pub fn ret(&mut self, value: Option<Value>) -> InstId {
        self.plain(Op::Ret, TypeId::VOID, value.as_slice())
    }

    /// `unreachable`
    pub fn unreachable(&mut self) -> InstId {
        self.plain(Op::Unreachable, TypeId::VOID, &[])
    }
}
