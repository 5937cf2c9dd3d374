//! Where each global is named: who calls it, whose address is taken, and what nothing can reach.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use llume_ir::{
    BundleEffect, CastOp, Context, Func, Global, GlobalId, InstId, MdId, Metadata, Module, Op, Place, Table,
    TypeId, Use, Value, ValueKind, parallel,
};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// The globals that one body names, in the order of its instructions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BodyUses {
    calls: SmallVec<[(GlobalId, InstId); 2]>,
    indirect_calls: SmallVec<[InstId; 4]>,
    variables: SmallVec<[(GlobalId, InstId, u32); 1]>,
    /// The internal globals that are named in any other way.
    taken: SmallVec<[(GlobalId, InstId); 2]>,
    writable_addresses: SmallVec<[(InstId, u32); 2]>,
    /// Whether a value may turn into a global's address that is not in `writable_addresses`: it is part of another constant, is loaded
    /// from an initializer or an internal variable, or is carried in an integer.
    may_hide_address: bool,
}

impl BodyUses {
    /// Looks at every operand of a body.
    pub fn of(func: Func) -> Self {
        let (cx, mut uses, mut walk) = (func.cx, Self::default(), ConstantWalk::default());
        let mut holds_writable = FxHashMap::default();
        func.prefetch();
        for inst in func.all_insts() {
            let is_plain_call = matches!(func.op(inst), Op::Call(_)) && uses.add_call(func, inst);
            let operands = func.operands(inst);
            uses.may_hide_address |= mixes_integers_and_pointers(func, inst);
            for (operand, &value) in operands.iter().enumerate().filter(|(_, it)| it.is_constant()) {
                if is_plain_call && operand == 0 || !cx.may_name_global(value) {
                    continue;
                }
                uses.add_address(func, inst, operand, &mut holds_writable);
                if value.as_global().is_some_and(|id| !cx.global(id).linkage.is_local()) {
                    continue;
                }
                let is_internal_variable = |&id: &GlobalId| {
                    cx.global(id).as_variable().is_some() && cx.global(id).linkage.is_local()
                };
                match cx.strip_constant_offsets(value).base.as_global().filter(is_internal_variable) {
                    Some(variable) => uses.variables.push((variable, inst, operand as u32)),
                    None => walk.visit(cx, value, |global| uses.taken.push((global, inst))),
                }
            }
        }
        uses
    }

    /// Notes whether an operand is the address of a writable global, or may lead to one. `holds_writable` caches that for constants.
    fn add_address(
        &mut self,
        func: Func,
        inst: InstId,
        operand: usize,
        holds_writable: &mut FxHashMap<Value, bool>,
    ) {
        let cx = func.cx;
        let base = cx.underlying_constant(func.operands(inst)[operand]);
        let Some(global) = base.as_global().map(|id| cx.global(id)) else {
            // An aggregate, a vector or arithmetic may have an address in any part.
            if *holds_writable.entry(base).or_insert_with(|| cx.names_global(base, is_writable)) {
                self.writable_addresses.push((inst, operand as u32));
            }
            self.may_hide_address |= cx.may_name_global(base);
            return;
        };
        let initializer = global.as_variable().and_then(|variable| variable.initializer);
        self.may_hide_address |= initializer.is_some_and(|contents| cx.may_name_global(contents));
        match (func.op(inst), operand) {
            _ if !is_writable(global) => {}
            // GlobalOpt may evaluate the constructor that sets it, and fold this load to an address.
            (Op::Load(_), 0) => {
                self.may_hide_address |= global.linkage.is_local() && is_wide(func, inst.into())
            }
            (Op::Store(_), 1) => {}
            _ => self.writable_addresses.push((inst, operand as u32)),
        }
    }

    /// Says whether the call does nothing with its callee but run it.
    fn add_call(&mut self, func: Func, inst: InstId) -> bool {
        let Some(call) = func.call(inst) else { return false };
        match call.callee.as_global().filter(|&callee| func.cx.function(callee).is_some()) {
            Some(callee) => self.calls.push((callee, inst)),
            None => self.indirect_calls.extend(call.inline_asm().is_none().then_some(inst)),
        }
        call.direct_callee().is_some() && call.bundle_effects() == BundleEffect::None
    }

    /// Each function that is called by name, with the call.
    pub fn calls(&self) -> &[(GlobalId, InstId)] {
        &self.calls
    }

    /// The calls of anything that is neither a function's name nor inline assembly.
    pub fn indirect_calls(&self) -> &[InstId] {
        &self.indirect_calls
    }

    /// The calls of both kinds.
    pub fn all_calls(&self) -> impl Iterator<Item = InstId> {
        self.calls.iter().map(|&(_, call)| call).chain(self.indirect_calls.iter().copied())
    }

    /// Each operand that is the address of an internal variable, or a constant offset from it.
    pub fn variables(&self) -> impl Iterator<Item = (GlobalId, Use)> {
        self.variables
            .iter()
            .map(|&(variable, user, operand)| (variable, Use { user, operand: operand as usize }))
    }

    /// Each constant operand that is or holds an address in a writable global, unless it is only loaded from or stored to.
    pub fn writable_addresses(&self) -> impl Iterator<Item = Use> {
        self.writable_addresses.iter().map(|&(user, operand)| Use { user, operand: operand as usize })
    }

    /// Whether a value of the body may be, or may be folded to, a constant address in a writable global. It may be
    /// named, be loaded from a global, or arrive as an integer.
    pub fn may_have_writable_address(&self) -> bool {
        self.may_hide_address || !self.writable_addresses.is_empty()
    }

    /// Each global that is in [`Self::calls`] or [`Self::variables`], with the instruction.
    pub fn followed(&self) -> impl Iterator<Item = (GlobalId, InstId)> {
        self.calls.iter().copied().chain(self.variables().map(|(variable, used)| (variable, used.user)))
    }
}

/// Whether an instruction casts between integers and pointers, or spills an integer parameter, as a front end does with a union.
fn mixes_integers_and_pointers(func: Func, inst: InstId) -> bool {
    match (func.op(inst), func.operands(inst)) {
        (Op::Cast(CastOp::IntToPtr | CastOp::PtrToInt), _) => true,
        (Op::Store(_), &[value, place]) => {
            matches!(value.kind(), ValueKind::Arg(_))
                && func.is_alloca(place)
                && !func.cx.is_ptr(func.type_of(value))
                && is_wide(func, value)
        }
        _ => false,
    }
}

/// Whether a value has enough bits for an address.
fn is_wide(func: Func, value: Value) -> bool {
    func.cx.store_size(func.type_of(value)) >= func.cx.store_size(TypeId::PTR)
}

/// An alias may stand for any variable.
fn is_writable(global: &Global) -> bool {
    global.as_function().is_none() && global.as_variable().is_none_or(|it| !it.is_constant)
}

/// Why a global may have uses beyond [`BodyUses::calls`] and [`BodyUses::variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exposure {
    /// Code outside the module can name it.
    Visible,
    /// It is part of another constant here. A function is also taken by any use but a plain call.
    AddressTaken(Place),
}

/// The uses of all globals of a module. It borrows nothing, and can be kept up to date as bodies change.
#[derive(Clone, Debug)]
pub struct GlobalUses {
    of_bodies: Table<GlobalId, Option<BodyUses>>,
    /// The internal globals in each initializer, aliasee or personality.
    of_globals: Table<GlobalId, SmallVec<[GlobalId; 4]>>,
    in_metadata: OnceLock<Vec<GlobalId>>,
    exposures: Table<GlobalId, Option<Exposure>>,
}

/// The linker can give out the address of anything in a named section.
fn is_visible(global: &Global) -> bool {
    !global.linkage.is_local() || global.section.is_some()
}

impl GlobalUses {
    /// Looks at every body and every initializer.
    pub fn new(module: &Module) -> Self {
        Self::with_opaque_bodies(module, |_| false)
    }

    /// The same for a client that does not look into some bodies. All that those name is exposed.
    pub fn with_opaque_bodies(module: &Module, is_opaque: impl Fn(Func) -> bool + Sync) -> Self {
        let cx = module.context();
        let of_global = |id| {
            let (mut walk, mut found) = (ConstantWalk::default(), SmallVec::new());
            cx.global(id)
                .operands()
                .for_each(|constant| walk.visit(cx, constant, |global| found.push(global)));
            found
        };
        let of_body = |func| {
            let mut uses = BodyUses::of(func);
            if is_opaque(func) {
                let followed = Vec::from_iter(uses.followed());
                uses.taken.extend(followed);
            }
            uses
        };
        let (of_globals, of_bodies) = parallel::join(
            || (0..cx.global_capacity()).map(GlobalId::new).map(of_global).collect(),
            || module.map_funcs(of_body),
        );
        let mut uses =
            Self { of_bodies, of_globals, in_metadata: OnceLock::new(), exposures: Table::default() };
        uses.refresh(cx);
        uses
    }

    pub(crate) fn global_capacity(&self) -> usize {
        self.exposures.len()
    }

    /// What a function's body names, if it has one.
    pub fn of_body(&self, function: GlobalId) -> Option<&BodyUses> {
        self.of_bodies.get(function)?.as_ref()
    }

    /// All defined functions, with what their bodies name.
    pub fn bodies(&self) -> impl DoubleEndedIterator<Item = (GlobalId, &BodyUses)> + Clone {
        self.of_bodies.iter().filter_map(|(function, uses)| Some((function, uses.as_ref()?)))
    }

    /// Whether a function calls `llvm.experimental.guard`, whose failure makes it return any value.
    pub fn has_guard(&self, cx: &Context, function: GlobalId) -> bool {
        let guard = cx.find_global("llvm.experimental.guard").zip(self.of_body(function));
        guard.is_some_and(|(guard, body)| body.calls().iter().any(|&(callee, _)| callee == guard))
    }

    /// How many calls by name each function has.
    pub fn call_counts(&self) -> Table<GlobalId, usize> {
        let mut counts = Table::filled(self.global_capacity(), 0);
        self.bodies().flat_map(|(_, body)| body.calls()).for_each(|&(callee, _)| counts[callee] += 1);
        counts
    }

    /// Why a global may have uses that no body lists, if it may. One that was added later counts as visible.
    pub fn exposure(&self, global: GlobalId) -> Option<Exposure> {
        self.exposures.get(global).copied().unwrap_or(Some(Exposure::Visible))
    }

    /// Whether a function may have callers, or a variable uses, that no body lists.
    pub fn is_exposed(&self, global: GlobalId) -> bool {
        self.exposure(global).is_some()
    }

    /// Takes in what an edited body names now, which then no longer counts as opaque. [`GlobalUses::refresh`] must follow.
    pub fn update(&mut self, function: GlobalId, uses: BodyUses) {
        *self.of_bodies.entry(function) = Some(uses);
    }

    /// Forgets what a global named before it was removed. [`GlobalUses::refresh`] must follow.
    pub fn remove(&mut self, global: GlobalId) {
        *self.of_bodies.entry(global) = None;
        self.of_globals.entry(global).clear();
    }

    /// Works out again which globals are exposed.
    pub fn refresh(&mut self, cx: &Context) {
        let mut exposures = Table::filled(cx.global_capacity(), None);
        for (id, _) in cx.globals().filter(|(_, global)| is_visible(global)) {
            exposures[id] = Some(Exposure::Visible);
        }
        let mut take = |global, place| _ = exposures[global].get_or_insert(Exposure::AddressTaken(place));
        for (owner, named) in self.of_globals.iter() {
            named.iter().for_each(|&global| take(global, Place::Global(owner)));
        }
        for (function, uses) in self.bodies() {
            uses.taken.iter().for_each(|&(global, inst)| take(global, Place::Inst(function, inst)));
        }
        self.exposures = exposures;
    }

    /// The globals that nothing outside the module can reach by any chain of names, in the module's order.
    pub fn dead_globals(&self, cx: &Context) -> Vec<GlobalId> {
        let in_metadata = self.in_metadata.get_or_init(|| globals_in_metadata(cx));
        self.unreached_globals(cx, in_metadata, |_, _| true)
    }

    /// The same if the globals in `also_roots` are reached too, and only the instructions that `counts` picks name anything.
    pub fn unreached_globals(
        &self,
        cx: &Context,
        also_roots: &[GlobalId],
        counts: impl Fn(GlobalId, InstId) -> bool,
    ) -> Vec<GlobalId> {
        let mut live = FixedBitSet::with_capacity(cx.global_capacity());
        let roots = cx.globals().filter(|(_, global)| is_visible(global) || global.comdat.is_some());
        let mut work: Vec<GlobalId> = roots.map(|(id, _)| id).chain(also_roots.iter().copied()).collect();
        live.extend(work.iter().map(|id| id.index()));
        while let Some(id) = work.pop() {
            let mut reach = |global: GlobalId| {
                if !live.put(global.index()) {
                    work.push(global);
                }
            };
            self.of_globals.get(id).into_iter().flatten().copied().for_each(&mut reach);
            if let Some(uses) = self.of_body(id) {
                let named = uses.followed().chain(uses.taken.iter().copied());
                named.filter(|&(_, inst)| counts(id, inst)).for_each(|(global, _)| reach(global));
            }
        }
        cx.globals().map(|(id, _)| id).filter(|id| !live.contains(id.index())).collect()
    }
}

fn globals_in_metadata(cx: &Context) -> Vec<GlobalId> {
    let (mut walk, mut found) = (ConstantWalk::default(), Vec::new());
    for node in (0..cx.node_capacity()).map(|index| cx.node(MdId::new(index))) {
        for constant in node.all_operands().filter_map(Metadata::as_value) {
            walk.visit(cx, constant, |global| found.push(global));
        }
    }
    found
}

/// Finds the internal globals in constants, and goes into each compound constant only once.
#[derive(Default)]
struct ConstantWalk {
    seen: FxHashSet<Value>,
    stack: SmallVec<[Value; 8]>,
}

impl ConstantWalk {
    fn visit(&mut self, cx: &Context, root: Value, mut found: impl FnMut(GlobalId)) {
        self.stack.push(root);
        while let Some(constant) = self.stack.pop() {
            constant
                .as_global()
                .filter(|&id| cx.global(id).linkage.is_local())
                .into_iter()
                .for_each(&mut found);
            if let Some(whole) = cx.as_constant(constant).filter(|it| it.has_operands())
                && self.seen.insert(constant)
            {
                self.stack.extend(whole.operands());
            }
        }
    }
}
