//! Follows function pointers backwards from the calls that use them.
//!
//! A value's set holds every constant address that it may be. Sets flow through phis, selects and
//! offsets, into the parameters of functions with known callers, out of results, out of constant tables (virtual
//! tables too), and through internal variables whose address is never taken. Any other source makes
//! the set unknown, and so does a size above [`MOST_ADDRESSES`], which keeps the work linear.

use llume_flow::{CallSites, GlobalUses};
use llume_ir::{ArgId, Context, Func, GepStep, GlobalId, InstId, Module, Table, TypeId, Value, View};
use rustc_hash::{FxHashMap, FxHashSet};

const MOST_ADDRESSES: usize = 64;
/// The most entries of a table that are read for one offset and stride.
const MOST_ENTRIES: u64 = 4096;

/// `constant` plus any multiple of `stride`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Shift {
    constant: i64,
    stride: u64,
}

impl Shift {
    fn plus(self, other: Self) -> Option<Self> {
        let (mut stride, mut rest) = (self.stride, other.stride);
        while rest != 0 {
            (stride, rest) = (rest, stride % rest);
        }
        let constant = self.constant.checked_add(other.constant)?;
        Some(Self {
            constant: constant.checked_rem_euclid(stride.try_into().ok()?).unwrap_or(constant),
            stride,
        })
    }

    /// Only a `getelementptr` that cannot wrap keeps to its stride.
    fn of_gep(func: Func, gep: InstId, source: TypeId, indices: &[Value]) -> Option<Self> {
        if let Some(constant) = func.cx.gep_constant_offset(func.ty(gep), source, indices) {
            return Some(Self { constant, stride: 0 });
        }
        let exact = func.flags(gep).contains(llume_ir::Flags::NUSW);
        func.cx.gep_steps(source, indices).try_fold(Self::default(), |sum, step| match step {
            GepStep::Field(offset) => sum.plus(Self { constant: offset.try_into().ok()?, stride: 0 }),
            GepStep::Scaled { index, .. } if func.cx.is_zero(index) => Some(sum),
            GepStep::Scaled { stride, .. } if exact || stride.is_power_of_two() => {
                sum.plus(Self { constant: 0, stride })
            }
            _ => None,
        })
    }
}

type Address = (GlobalId, Shift);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Value(GlobalId, Value),
    Result(GlobalId),
    /// What memory holds at an address.
    Contents(Address),
}

#[derive(Clone, Copy)]
enum User {
    Shifted(usize, Shift),
    Load(usize),
}

struct Node {
    /// Sorted. `None` is anything.
    set: Option<Vec<Address>>,
    users: Vec<User>,
    queued: bool,
}

/// A parameter that is not yet linked to all its arguments.
struct UnlinkedParam<'a> {
    node: usize,
    arg: ArgId,
    /// The calls that are left.
    calls: &'a [(GlobalId, InstId)],
}

struct Flows<'a> {
    module: &'a Module,
    cx: &'a Context,
    /// The functions and variables that may have uses beyond `callers`, `stores` and loads.
    is_open: Table<GlobalId, bool>,
    analysed: &'a Table<GlobalId, bool>,
    callers: &'a CallSites,
    /// Each store with its function, by variable and offset.
    stores: Vec<(GlobalId, i64, GlobalId, InstId)>,
    widest_store: i64,
    ids: FxHashMap<Key, usize>,
    nodes: Vec<Node>,
    loads: FxHashSet<(usize, usize)>,
    unexpanded: Vec<(usize, Key)>,
    unlinked: Vec<UnlinkedParam<'a>>,
    changed: Vec<usize>,
}

pub(super) fn resolve(
    module: &Module,
    uses: &GlobalUses,
    analysed: &Table<GlobalId, bool>,
    is_exposed: Table<GlobalId, bool>,
) -> FxHashMap<(GlobalId, InstId), Box<[GlobalId]>> {
    let bodies = || uses.bodies().filter(|&(function, _)| analysed[function]);
    // Null is left out of the sets, since using it is undefined.
    if bodies().all(|(_, uses)| uses.indirect_calls().is_empty()) || module.null_may_be_valid() {
        return FxHashMap::default();
    }
    let mut flows = Flows {
        module,
        cx: module.context(),
        is_open: is_exposed,
        analysed,
        callers: &CallSites::new(uses),
        stores: Vec::new(),
        widest_store: 0,
        ids: FxHashMap::default(),
        nodes: Vec::new(),
        loads: FxHashSet::default(),
        unexpanded: Vec::new(),
        unlinked: Vec::new(),
        changed: Vec::new(),
    };
    for (function, uses) in bodies() {
        let func = flows.func(function);
        for (variable, used) in uses.variables() {
            match func.view(used.user) {
                View::Load { access, .. } if !access.volatile => {}
                View::Store { pointer, access, .. } if !access.volatile && used.operand == 1 => {
                    let offset = func.cx.strip_constant_offsets(pointer).offset;
                    flows.stores.push((variable, offset, function, used.user));
                }
                _ => flows.is_open[variable] = true,
            }
        }
    }
    flows.stores.sort_unstable_by_key(|store| (store.0, store.1));
    flows.widest_store = flows.stores.iter().map(|store| flows.stored(store.2, store.3).1).max().unwrap_or(0);
    let mut calls = Vec::new();
    for (function, uses) in bodies() {
        for &inst in uses.indirect_calls() {
            let callee = flows.func(function).operands(inst)[0];
            calls.push((function, inst, flows.node(Key::Value(function, callee))));
        }
    }
    flows.solve();
    calls
        .into_iter()
        .filter_map(|(function, inst, node)| Some(((function, inst), flows.callees(function, inst, node)?)))
        .collect()
}

impl<'a> Flows<'a> {
    fn func(&self, function: GlobalId) -> Func<'a> {
        self.module.func(function).expect("values are in bodies")
    }

    /// What a store writes, and how many bytes that is.
    fn stored(&self, function: GlobalId, store: InstId) -> (Value, i64) {
        let func = self.func(function);
        let value = func.operands(store)[0];
        (
            value,
            self.cx.store_size(func.type_of(value)).and_then(|size| size.try_into().ok()).unwrap_or(i64::MAX),
        )
    }

    fn callees(&self, function: GlobalId, inst: InstId, node: usize) -> Option<Box<[GlobalId]>> {
        let func = self.func(function);
        let call = func.call(inst)?;
        let fitting =
            |&(global, shift): &Address| (call.fits(global) && shift == Shift::default()).then_some(global);
        let set = self.nodes[node].set.as_ref().filter(|set| !set.is_empty())?;
        set.iter().map(fitting).collect()
    }

    fn node(&mut self, key: Key) -> usize {
        *self.ids.entry(key).or_insert_with(|| {
            self.unexpanded.push((self.nodes.len(), key));
            self.nodes.push(Node { set: Some(Vec::new()), users: Vec::new(), queued: false });
            self.nodes.len() - 1
        })
    }

    fn solve(&mut self) {
        loop {
            if let Some((node, key)) = self.unexpanded.pop() {
                if self.expand(node, key).is_none() {
                    self.add(node, None);
                }
            } else if let Some(node) = self.changed.pop() {
                self.nodes[node].queued = false;
                for user in 0..self.nodes[node].users.len() {
                    self.send(node, self.nodes[node].users[user]);
                }
            } else if let Some(UnlinkedParam { node, arg, calls }) = self.unlinked.pop() {
                // One call at a time, as the first often makes the set unknown and the others needless.
                if let ([(caller, inst), rest @ ..], Some(_)) = (calls, &self.nodes[node].set) {
                    self.unlinked.push(UnlinkedParam { node, arg, calls: rest });
                    self.copy(Key::Value(*caller, self.func(*caller).operands(*inst)[1 + arg.index()]), node);
                }
            } else {
                return;
            }
        }
    }

    /// Adds an address to a set, or with `None` makes it unknown.
    fn add(&mut self, id: usize, address: Option<Address>) {
        let node = &mut self.nodes[id];
        let Some(set) = &mut node.set else { return };
        match address.map(|address| (address, set.binary_search(&address))) {
            Some((_, Ok(_))) => return,
            Some((address, Err(place))) if set.len() < MOST_ADDRESSES => set.insert(place, address),
            _ => node.set = None,
        }
        if !std::mem::replace(&mut node.queued, true) {
            self.changed.push(id);
        }
    }

    fn send(&mut self, from: usize, user: User) {
        let (User::Shifted(to, _) | User::Load(to)) = user;
        let Some(set) = self.nodes[from].set.clone() else { return self.add(to, None) };
        for (global, shift) in set {
            if let User::Shifted(_, more) = user {
                self.add(to, shift.plus(more).map(|shift| (global, shift)));
                continue;
            }
            let contents = self.node(Key::Contents((global, shift)));
            if self.loads.insert((contents, to)) {
                self.subscribe(contents, User::Shifted(to, Shift::default()));
            }
        }
    }

    fn subscribe(&mut self, from: usize, user: User) {
        self.nodes[from].users.push(user);
        self.send(from, user);
    }

    fn copy(&mut self, from: Key, to: usize) {
        let from = self.node(from);
        self.subscribe(from, User::Shifted(to, Shift::default()));
    }

    fn add_constant(&mut self, node: usize, constant: Value) {
        if constant != Value::NULL && !self.cx.is_undef_or_poison(constant) {
            let address = self.cx.strip_constant_offsets(constant);
            let shift = Shift { constant: address.offset, stride: 0 };
            self.add(node, address.base.as_global().map(|global| (global, shift)));
        }
    }

    /// Links a node to its sources. `None` if they are not all known.
    fn expand(&mut self, node: usize, key: Key) -> Option<()> {
        match key {
            Key::Value(function, value) => self.expand_value(node, self.func(function), value)?,
            Key::Contents(address) => self.expand_contents(node, address)?,
            Key::Result(function) => {
                let func = self.func(function);
                for end in func.blocks().filter_map(|block| func.terminator(block)) {
                    if let View::Ret { value: Some(value) } = func.view(end) {
                        self.copy(Key::Value(function, value), node);
                    }
                }
            }
        }
        Some(())
    }

    fn expand_value(&mut self, node: usize, func: Func<'a>, value: Value) -> Option<()> {
        let function = func.id();
        if func.type_of(value) != TypeId::PTR {
            return None;
        }
        if let Some(arg) = value.as_arg() {
            if self.is_open[function] || func.arg_attrs(arg).passes_copy() {
                return None;
            }
            self.unlinked.push(UnlinkedParam { node, arg, calls: self.callers.of(function) });
            return Some(());
        }
        let Some(inst) = value.as_inst() else {
            self.add_constant(node, value);
            return Some(());
        };
        match func.view(inst) {
            View::Phi { incoming } => {
                incoming.values().for_each(|input| self.copy(Key::Value(function, input), node))
            }
            View::Select { if_true, if_false, .. } => {
                [if_true, if_false]
                    .into_iter()
                    .for_each(|input| self.copy(Key::Value(function, input), node));
            }
            View::Gep { source, base, indices } => {
                // An offset from null makes an address out of nothing that the sets hold.
                let shift = Shift::of_gep(func, inst, source, indices).filter(|_| base != Value::NULL)?;
                let base = self.node(Key::Value(function, base));
                self.subscribe(base, User::Shifted(node, shift));
            }
            View::Load { pointer, access } if !access.volatile => {
                let pointer = self.node(Key::Value(function, pointer));
                self.subscribe(pointer, User::Load(node));
            }
            View::Call(_) => {
                let call =
                    func.call(inst).filter(|call| call.bundle_effects() == llume_ir::BundleEffect::None)?;
                let callee = call.direct_callee().filter(|&callee| self.analysed[callee])?;
                self.copy(Key::Result(callee), node);
            }
            _ => return None,
        }
        Some(())
    }

    fn expand_contents(&mut self, node: usize, (global, shift): Address) -> Option<()> {
        let initializer = self.cx.definitive_initializer(global)?;
        let is_constant = self.cx.global(global).as_variable()?.is_constant;
        let width = self.cx.store_size(TypeId::PTR)?;
        let last = self.cx.alloc_size(self.cx.global(global).value_type)?.checked_sub(width)?;
        let first = u64::try_from(shift.constant).ok()?;
        let entries = last.checked_sub(first)?.checked_div(shift.stride).unwrap_or(0) + 1;
        if entries > MOST_ENTRIES || !is_constant && (self.is_open[global] || shift.stride != 0) {
            return None;
        }
        for entry in 0..entries {
            let offset = first + entry * shift.stride;
            self.add_constant(node, llume_simplify::fold::read(self.cx, initializer, offset, TypeId::PTR)?);
        }
        let (start, end) = (shift.constant, shift.constant.saturating_add(width as i64));
        let earliest = (global, start.saturating_sub(self.widest_store));
        let mut next = self.stores.partition_point(|store| (store.0, store.1) < earliest);
        while let Some(&(_, offset, function, store)) =
            self.stores.get(next).filter(|store| (store.0, store.1) < (global, end))
        {
            let (value, size) = self.stored(function, store);
            if offset == start {
                self.copy(Key::Value(function, value), node);
            } else if offset.saturating_add(size) > start {
                return None;
            }
            next += 1;
        }
        Some(())
    }
}
