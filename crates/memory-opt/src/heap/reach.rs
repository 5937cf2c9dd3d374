//! Follows an allocation's address to every place that it can get to while its *owner*, a call of one function, runs.
//!
//! The address is followed through offsets, phis and aggregates, into the bodies of callees and back out of the calls that
//! it went in by. It may be stored in a *holder*: a stack slot, or another allocation of the owner. The holder's address is
//! then followed in the same way, and each pointer that is loaded from the place of the store may be the allocation's.
//! Anything else is an escape, such as a return from the owner, a store elsewhere, or a conversion to an integer.

use llume_alias_analysis::ByteSet;
use llume_capture_tracking::{Link, Way, classify_use};
use llume_flow::{Flow, Site};
use llume_ir::{
    Align, ArgId, Attr, Call, Func, GlobalId, InstId, Module, Op, Reason, Table, Use, Value, View,
};
use llume_memory_builtins::Builtins;
use llume_value_tracking::ValueTracker;
use rustc_hash::{FxHashMap, FxHashSet};

use super::reasons::{ESCAPES, MAY_BE_FREED, OUTLIVES, TOO_MANY_USES};
use crate::transfer::Transfer;

/// The most uses that are followed for one allocation.
const MOST_STEPS: usize = 512;

/// How a value stands to the allocation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// It may be the allocation's address or hold that address, or with `is_start` false, any pointer into it.
    Address { is_start: bool },
    /// It may point to a holder that has the address this many bytes further on, or somewhere.
    Holder { distance: Option<i64> },
}

/// Where an allocation's address gets to.
#[derive(Default)]
pub(super) struct Reach {
    /// The values of the owner that may be, hold or lead to the address.
    pub in_owner: Vec<(Value, Role)>,
    /// The calls that may free or reallocate it.
    pub releases: Vec<Site>,
    pub is_stored: bool,
    /// The greatest alignment that any use counts on.
    pub align: Option<Align>,
}

/// What keeps an allocation on the heap.
pub(super) type Obstacle = (Site, &'static Reason);

/// The stores of pointers into holders in one body, each with the holder and the offset.
type Holders = FxHashMap<InstId, (InstId, i64)>;

/// Follows the allocations of one module.
pub(super) struct Tracker<'a> {
    module: &'a Module,
    builtins: &'a Builtins,
    holders: Table<GlobalId, Option<Holders>>,
}

impl<'a> Tracker<'a> {
    pub(super) fn new(module: &'a Module, builtins: &'a Builtins) -> Self {
        Self { module, builtins, holders: module.map_funcs(|f| holders(f, builtins)) }
    }

    /// Follows `allocation`, which is in the function `owner`, or else is made during that function's call `through`.
    pub(super) fn follow(
        &self,
        allocation: Site,
        owner: GlobalId,
        through: Option<InstId>,
    ) -> Result<Reach, Obstacle> {
        let Self { module, builtins, ref holders } = *self;
        let (seen, pending, entered, returned, reach) = Default::default();
        let mut walk = Walk { module, builtins, holders, owner, seen, pending, entered, returned, reach };
        walk.entered.extend(through.map(|call| (allocation.0, vec![(owner, call)])));
        walk.add(allocation.0, allocation.1.into(), Role::Address { is_start: true });
        let mut steps = 0..MOST_STEPS;
        while let Some((function, value, role)) = walk.pending.pop() {
            let f = module.func(function).expect("only bodies are entered");
            for used in f.uses(value) {
                steps.next().ok_or((allocation, &TOO_MANY_USES))?;
                walk.visit(f, used, role).map_err(|reason| ((function, used.user), reason))?;
            }
        }
        Ok(walk.reach)
    }
}

fn holders(f: Func<'_>, builtins: &Builtins) -> Holders {
    let flow = Flow::new(f);
    let mut values = ValueTracker::new(&flow);
    let holder_of = |store| {
        let View::Store { value, pointer, .. } = f.view(store) else { return None };
        let split = f.cx.is_ptr(f.type_of(value)).then(|| values.constant_offset(pointer))?;
        let holder = split.base.as_inst()?;
        let is_new =
            || builtins.allocation(f, holder).is_some_and(|it| it.removable && it.reallocates.is_none());
        (f.is_alloca(holder) || is_new()).then_some((store, (holder, split.offset)))
    };
    f.all_insts().filter_map(holder_of).collect()
}

struct Walk<'a> {
    module: &'a Module,
    builtins: &'a Builtins,
    holders: &'a Table<GlobalId, Option<Holders>>,
    owner: GlobalId,
    seen: FxHashSet<(GlobalId, Value, Role)>,
    pending: Vec<(GlobalId, Value, Role)>,
    /// The calls by which each function has been entered, and the roles of what it returns.
    entered: FxHashMap<GlobalId, Vec<Site>>,
    returned: FxHashMap<GlobalId, Vec<Role>>,
    reach: Reach,
}

impl Role {
    fn moved_by(self, offset: Option<i64>) -> Self {
        match self {
            Self::Address { is_start } => Self::Address { is_start: is_start && offset == Some(0) },
            Self::Holder { distance } => {
                Self::Holder { distance: distance.zip(offset).and_then(|(to, by)| to.checked_sub(by)) }
            }
        }
    }
}

impl Walk<'_> {
    fn add(&mut self, function: GlobalId, value: Value, role: Role) {
        if self.seen.insert((function, value, role)) {
            self.pending.push((function, value, role));
            self.reach.in_owner.extend((function == self.owner).then_some((value, role)));
        }
    }

    fn count_on(&mut self, role: Role, align: Option<Align>) {
        if matches!(role, Role::Address { .. }) {
            self.reach.align = self.reach.align.max(align);
        }
    }

    fn visit(&mut self, f: Func<'_>, used: Use, role: Role) -> Result<(), &'static Reason> {
        let (user, effect) = (used.user, classify_use(f, used));
        match f.view(user) {
            View::Call(_) => self.visit_call(f, used, role),
            View::Ret { .. } if f.id() == self.owner => Err(&OUTLIVES),
            View::Ret { .. } => {
                self.returned.entry(f.id()).or_default().push(role);
                for (caller, call) in self.entered.get(&f.id()).cloned().unwrap_or_default() {
                    self.add(caller, call.into(), role);
                }
                Ok(())
            }
            View::Store { access, .. } if used.operand == 0 && access.is_plain() => match role {
                Role::Address { .. } => self.store_into_holder(f, user),
                Role::Holder { .. } => Err(&ESCAPES),
            },
            // Both operands of a compare are values of this call of the owner, and so no two slots get mixed up.
            View::ICmp { .. } if effect.how == Way::Compared => Ok(()),
            _ if !effect.captured.is_empty() => Err(&ESCAPES),
            View::Gep { source, indices, .. } => {
                self.add(
                    f.id(),
                    user.into(),
                    role.moved_by(f.cx.gep_constant_offset(f.ty(user), source, indices)),
                );
                Ok(())
            }
            _ if !effect.flows.is_empty() => {
                let keeps_offset = match effect.link {
                    Link::Same => true,
                    // A holder's pointer may advance round a loop, which would give it ever new distances.
                    Link::Choice => !f.op(user).is_phi() || matches!(role, Role::Address { .. }),
                    _ => return Err(&ESCAPES),
                };
                self.add(f.id(), user.into(), role.moved_by(keeps_offset.then_some(0)));
                Ok(())
            }
            View::ExtractValue { .. } => Ok(()),
            _ => {
                let access = f.memory_access(user).ok_or(&ESCAPES)?;
                self.count_on(role, Some(access.access.align));
                if !access.mod_ref.reads() || !may_cover_address(f, role, f.cx.store_size(access.ty)) {
                    return Ok(());
                }
                let is_whole = matches!(role, Role::Holder { distance: None | Some(0) });
                if !is_whole || !f.cx.is_ptr(access.ty) || !matches!(f.op(user), Op::Load(_)) {
                    return Err(&ESCAPES);
                }
                self.add(f.id(), user.into(), Role::Address { is_start: false });
                Ok(())
            }
        }
    }

    fn store_into_holder(&mut self, f: Func<'_>, store: InstId) -> Result<(), &'static Reason> {
        let &(holder, offset) =
            self.holders[f.id()].as_ref().and_then(|it| it.get(&store)).ok_or(&ESCAPES)?;
        // A callee's allocation may be returned to calls that the walk has not come in by.
        if f.id() != self.owner && !f.is_alloca(holder) {
            return Err(&ESCAPES);
        }
        self.reach.is_stored = true;
        self.add(f.id(), holder.into(), Role::Holder { distance: Some(offset) });
        Ok(())
    }

    fn visit_call(&mut self, f: Func<'_>, used: Use, role: Role) -> Result<(), &'static Reason> {
        let call = f.call(used.user).ok_or(&ESCAPES)?;
        let position = call.arg_position(used.operand).ok_or(&ESCAPES)?;
        let (site, pointer, promises) = ((f.id(), used.user), call.args[position], call.arg(position));
        let is_address = matches!(role, Role::Address { .. });
        self.count_on(role, promises.align());
        if self.builtins.deallocation(f, used.user).is_some_and(|free| free.position == position) {
            self.reach.releases.extend(is_address.then_some(site));
            return Ok(());
        }
        if self.builtins.allocation(f, used.user).is_some_and(|it| it.reallocates == Some(pointer)) {
            self.reach.releases.push(site);
            return if is_address { Ok(()) } else { Err(&ESCAPES) };
        }
        if call.is_lifetime_marker() {
            return Ok(());
        }
        if let Some(callee) = self.body_to_enter(&call, position) {
            self.add(callee, ArgId::new(position).into(), role);
            let calls = self.entered.entry(callee).or_default();
            if !calls.contains(&site) {
                calls.push(site);
                for role in self.returned.get(&callee).cloned().unwrap_or_default() {
                    self.add(f.id(), used.user.into(), role);
                }
            }
            return Ok(());
        }

        let effect = classify_use(f, used);
        if !effect.captured.is_empty() || !effect.flows.is_empty() || !f.cx.is_ptr(f.type_of(pointer)) {
            return Err(&ESCAPES);
        }
        let access = call.arg_access(position);
        if access.reads() && may_cover_address(f, role, Transfer::of(f, used.user).map(|copy| copy.len)) {
            return Err(&ESCAPES);
        }
        let keeps_alive = !access.writes() || call.has(Attr::NoFree) || promises.has(Attr::NoFree);
        if keeps_alive || !is_address { Ok(()) } else { Err(&MAY_BE_FREED) }
    }

    /// The callee whose parameter gets the very pointer that is passed, if its body is the one that runs.
    fn body_to_enter(&self, call: &Call<'_>, position: usize) -> Option<GlobalId> {
        let callee = self.module.func(call.direct_callee()?)?;
        let (cx, id) = (callee.cx, callee.id());

        let is_plain =
            position < callee.args().len() && !call.arg(position).passes_copy() && !call.has_bundles();
        (cx.is_analysable(id) && is_plain && id != self.owner).then_some(id)
    }
}

/// Whether reading `len` bytes through a value may give any byte of the address.
fn may_cover_address(f: Func<'_>, role: Role, len: Option<u64>) -> bool {
    let Role::Holder { distance } = role else { return false };
    let pointer_size = f.cx.store_size(f.cx.ptr_type(f.cx.data_layout().alloca_space()));
    distance
        .zip(len)
        .zip(pointer_size)
        .is_none_or(|((distance, len), size)| ByteSet::span(0, len).overlaps(&ByteSet::span(distance, size)))
}
