//! Follows function pointers backwards from the calls that use them.
//!
//! A value's set holds every constant address that it may be. Sets flow through phis, selects and
//! offsets, into the parameters of functions with known callers, out of results, out of constant tables (virtual
//! tables too), and through internal variables whose address is never taken. Any other source makes
//! the set unknown, and so does a size above [`MOST_ADDRESSES`], which keeps the work linear.

use llume_flow::{CallSites, GlobalUses};
use llume_ir::{ArgId, BundleEffect, Context, Func, GlobalId, InstId, Module, Table, TypeId, Value, View};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Offsets, Site};

const MOST_ADDRESSES: usize = 64;
/// The most entries of a table that are read through one range of offsets.
const MOST_ENTRIES: usize = 4096;

llume_ir::define_id! {
    struct NodeId;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Address {
    /// `None` for the null pointer.
    base: Option<GlobalId>,
    offsets: Offsets,
}

impl Address {
    const NULL: Self = Self { base: None, offsets: Offsets::ZERO };
}

/// What a node has the set of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Value(GlobalId, Value),
    Result(GlobalId),
    /// What a global holds at some offsets.
    Contents(GlobalId, Offsets),
}

/// What depends on the set of a node.
#[derive(Clone, Copy)]
enum User {
    /// This node gets the set, with these offsets added.
    Copy(NodeId, Offsets),
    /// This node gets what memory holds at each member.
    Load(NodeId),
}

struct Node {
    /// `None` is anything.
    set: Option<Vec<Address>>,
    users: Vec<User>,
    is_queued: bool,
}

/// A parameter that is not yet linked to all its arguments.
struct UnlinkedParam<'a> {
    node: NodeId,
    arg: ArgId,
    /// The calls that are left.
    calls: &'a [(GlobalId, InstId)],
}

/// A store to an internal variable, at a constant offset.
#[derive(Clone, Copy)]
struct Store {
    variable: GlobalId,
    offset: i64,
    size: i64,
    value: Key,
}

struct Search<'a> {
    module: &'a Module,
    cx: &'a Context,
    uses: &'a GlobalUses,
    /// The functions and variables that may have uses beyond `callers`, `stores` and loads.
    is_exposed: Table<GlobalId, bool>,
    callers: &'a CallSites,
    /// Sorted by variable and offset.
    stores: Vec<Store>,
    widest_store: i64,
    ids: FxHashMap<Key, NodeId>,
    nodes: Table<NodeId, Node>,
    /// The edges from the contents of memory to the loads that read them.
    loads: FxHashSet<(NodeId, NodeId)>,
    unexpanded: Vec<(NodeId, Key)>,
    unlinked: Vec<UnlinkedParam<'a>>,
    worklist: Vec<NodeId>,
}

/// For those of `calls` whose pointers can only be the addresses of globals, these globals.
pub(super) fn functions_called(
    module: &Module,
    uses: &GlobalUses,
    calls: &[Site],
) -> FxHashMap<Site, Vec<GlobalId>> {
    // A call of null, and a load from it, are taken to be undefined.
    if calls.is_empty() || module.null_may_be_valid() {
        return FxHashMap::default();
    }
    let callers = CallSites::new(uses);
    let mut search = Search::new(module, uses, &callers);
    let callee_node = |site: &Site| {
        search.node(Key::Value(site.function, search.func(site.function).operands(site.inst)[0]))
    };
    let nodes: Vec<NodeId> = calls.iter().map(callee_node).collect();
    search.solve();
    let globals = |node: NodeId| {
        let addresses = search.nodes[node].set.as_ref()?.iter().filter(|&&address| address != Address::NULL);
        addresses
            .map(|address| address.base.filter(|_| address.offsets == Offsets::ZERO))
            .collect::<Option<_>>()
    };
    calls.iter().zip(nodes).filter_map(|(&site, node)| Some((site, globals(node)?))).collect()
}

impl<'a> Search<'a> {
    fn new(module: &'a Module, uses: &'a GlobalUses, callers: &'a CallSites) -> Self {
        let cx = module.context();
        let mut is_exposed: Table<GlobalId, bool> =
            (0..cx.global_capacity()).map(|index| uses.is_exposed(GlobalId::new(index))).collect();
        let mut stores = Vec::new();
        for (function, body) in uses.bodies() {
            let Some(func) = module.func(function).filter(|_| cx.is_analysable(function)) else {
                body.followed().for_each(|(global, _)| is_exposed[global] = true);
                continue;
            };
            for (variable, used) in body.variables() {
                match func.view(used.user) {
                    View::Load { access, .. } if !access.volatile => {}
                    View::Store { value, pointer, access } if !access.volatile && used.operand == 1 => {
                        let size = cx.store_size(func.type_of(value)).and_then(|size| size.try_into().ok());
                        stores.push(Store {
                            variable,
                            offset: cx.strip_constant_offsets(pointer).offset,
                            size: size.unwrap_or(i64::MAX),
                            value: Key::Value(function, value),
                        });
                    }
                    _ => is_exposed[variable] = true,
                }
            }
        }
        stores.sort_by_key(|store| (store.variable, store.offset));
        Self {
            module,
            cx,
            uses,
            is_exposed,
            callers,
            widest_store: stores.iter().map(|store| store.size).max().unwrap_or(0),
            stores,
            ids: FxHashMap::default(),
            nodes: Table::default(),
            loads: FxHashSet::default(),
            unexpanded: Vec::new(),
            unlinked: Vec::new(),
            worklist: Vec::new(),
        }
    }

    fn func(&self, function: GlobalId) -> Func<'a> {
        self.module.func(function).expect("values are in bodies")
    }

    fn node(&mut self, key: Key) -> NodeId {
        *self.ids.entry(key).or_insert_with(|| {
            let node = self.nodes.push(Node { set: Some(Vec::new()), users: Vec::new(), is_queued: false });
            self.unexpanded.push((node, key));
            node
        })
    }

    fn solve(&mut self) {
        loop {
            if let Some((node, key)) = self.unexpanded.pop() {
                if self.expand(node, key).is_none() {
                    self.add(node, None);
                }
            } else if let Some(node) = self.worklist.pop() {
                self.nodes[node].is_queued = false;
                for user in 0..self.nodes[node].users.len() {
                    self.propagate(node, self.nodes[node].users[user]);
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
    fn add(&mut self, id: NodeId, address: Option<Address>) {
        let node = &mut self.nodes[id];
        let Some(set) = &mut node.set else { return };
        match address {
            Some(new) if set.iter().any(|old| old.base == new.base && old.offsets.covers(new.offsets)) => {
                return;
            }
            Some(new) if set.len() < MOST_ADDRESSES => set.push(new),
            _ => node.set = None,
        }
        if !std::mem::replace(&mut node.is_queued, true) {
            self.worklist.push(id);
        }
    }

    fn propagate(&mut self, from: NodeId, user: User) {
        let (User::Copy(to, _) | User::Load(to)) = user;
        let Some(set) = self.nodes[from].set.clone() else { return self.add(to, None) };
        for Address { base, offsets } in set {
            match (user, base) {
                (User::Copy(_, shift), _) => {
                    self.add(to, Some(Address { base, offsets: offsets.plus(shift) }))
                }
                (User::Load(_), Some(global)) => {
                    let contents = self.node(Key::Contents(global, offsets));
                    if self.loads.insert((contents, to)) {
                        self.subscribe(contents, User::Copy(to, Offsets::ZERO));
                    }
                }
                // A pointer that is based on null may access nothing, whatever its offset.
                (User::Load(_), None) => {}
            }
        }
    }

    fn subscribe(&mut self, from: NodeId, user: User) {
        self.nodes[from].users.push(user);
        self.propagate(from, user);
    }

    fn copy(&mut self, from: Key, to: NodeId) {
        let from = self.node(from);
        self.subscribe(from, User::Copy(to, Offsets::ZERO));
    }

    fn add_constant(&mut self, node: NodeId, constant: Value) {
        if constant == Value::NULL {
            self.add(node, Some(Address::NULL));
        } else if !self.cx.is_undef_or_poison(constant) {
            let stripped = self.cx.strip_constant_offsets(constant);
            let offsets = Offsets::exactly(stripped.offset);
            self.add(node, stripped.base.as_global().map(|global| Address { base: Some(global), offsets }));
        }
    }

    /// Links a node to its sources. `None` if they are not all known.
    fn expand(&mut self, node: NodeId, key: Key) -> Option<()> {
        match key {
            Key::Value(function, value) => self.expand_value(node, self.func(function), value),
            Key::Result(function) => self.expand_result(node, self.func(function)),
            Key::Contents(global, offsets) => self.expand_contents(node, global, offsets),
        }
    }

    fn expand_value(&mut self, node: NodeId, func: Func<'a>, value: Value) -> Option<()> {
        let function = func.id();
        if func.type_of(value) != TypeId::PTR {
            return None;
        }
        if let Some(arg) = value.as_arg() {
            if self.is_exposed[function] || func.arg_attrs(arg).passes_copy() {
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
                incoming.values().for_each(|input| self.copy(Key::Value(function, input), node));
            }
            View::Select { if_true, if_false, .. } => {
                self.copy(Key::Value(function, if_true), node);
                self.copy(Key::Value(function, if_false), node);
            }
            View::Gep { base, .. } => {
                let base = self.node(Key::Value(function, base));
                self.subscribe(base, User::Copy(node, Offsets::of_gep(func, inst)));
            }
            View::Load { pointer, access } if !access.volatile => {
                let pointer = self.node(Key::Value(function, pointer));
                self.subscribe(pointer, User::Load(node));
            }
            View::Call(_) => {
                let call = func.call(inst).filter(|call| call.bundle_effects() == BundleEffect::None)?;
                let callee = call.direct_callee().filter(|&callee| self.cx.is_analysable(callee))?;
                self.copy(Key::Result(callee), node);
            }
            _ => return None,
        }
        Some(())
    }

    fn expand_result(&mut self, node: NodeId, func: Func<'a>) -> Option<()> {
        // A guard that fails makes its function return any value.
        if self.uses.has_guard(self.cx, func.id()) {
            return None;
        }
        for &value in func.returns().flat_map(|ret| func.body.operands(ret)) {
            self.copy(Key::Value(func.id(), value), node);
        }
        Some(())
    }

    fn expand_contents(&mut self, node: NodeId, global: GlobalId, offsets: Offsets) -> Option<()> {
        let initializer = self.cx.definitive_initializer(global)?;
        let width = self.cx.store_size(TypeId::PTR)?;
        let last = self.cx.alloc_size(self.cx.global(global).value_type)?.checked_sub(width)?;
        if offsets.up_to(last).nth(MOST_ENTRIES).is_some() {
            return None;
        }
        if !self.cx.global(global).as_variable()?.is_constant {
            self.link_stores(node, global, offsets.single()?, width as i64)?;
        }
        for offset in offsets.up_to(last) {
            self.add_constant(node, pointer_at(self.cx, initializer, offset, width)?);
        }
        Some(())
    }

    /// Links a node to the stores of the `width` bytes at `start`. `None` if one writes a part, or not all are known.
    fn link_stores(&mut self, node: NodeId, variable: GlobalId, start: i64, width: i64) -> Option<()> {
        if self.is_exposed[variable] {
            return None;
        }
        let position =
            |offset| self.stores.partition_point(|it| (it.variable, it.offset) < (variable, offset));
        for index in position(start.saturating_sub(self.widest_store))..position(start.saturating_add(width))
        {
            let store = self.stores[index];
            if store.offset == start {
                self.copy(store.value, node);
            } else if store.offset.saturating_add(store.size) > start {
                return None;
            }
        }
        Some(())
    }
}

/// The pointer of `width` bytes that starts at `offset` in a constant, unless other things have some of those bytes.
fn pointer_at(cx: &Context, mut constant: Value, mut offset: u64, width: u64) -> Option<Value> {
    while offset + width <= cx.store_size(cx.type_of(constant))? {
        if cx.is_zero(constant) {
            return Some(Value::NULL);
        } else if cx.type_of(constant) == TypeId::PTR || cx.is_undef_or_poison(constant) {
            return Some(constant);
        }
        (constant, offset) = cx.const_element_at(constant, offset)?;
    }
    None
}
