//! Which objects each pointer of a body may be based on.
//!
//! A pointer has the origins of all that flows into it, by the same classification of uses that capture
//! tracking follows. So a local object can reach a pointer only by being among its origins, or by being
//! captured and coming back in at a [`Root::Source`].

use llume_capture_tracking::{Link, classify_use, may_hold_pointer};
use llume_ir::{
    Attr, CastOp, Constant, Func, GlobalId, GlobalKind, Id, InstId, Intrinsic, Op, TypeAttr, Use, Value,
    ValueKind,
};
use llume_memory_builtins::Builtins;
use smallvec::SmallVec;

/// A pointer with more origins than this first forgets where its unknown ones came in, and then everything.
const MOST_ROOTS: usize = 12;

/// Where a pointer's provenance comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Root {
    /// A stack slot, the result of an allocator or a `noalias` call, or a `noalias` or `byval` argument.
    Local(Value),
    Global(GlobalId),
    /// Any other argument, which cannot point into a local object.
    Argument(Value),
    /// An instruction that gets a pointer from memory, from an integer or from a callee.
    Source(InstId),
    /// Any of the above but a local object that is never captured, or a private global.
    Outside,
    Anything,
}

impl Root {
    /// Whether it is one object, and no other such root is that object.
    pub(crate) fn is_identified(self) -> bool {
        matches!(self, Root::Local(_) | Root::Global(_))
    }

    pub(crate) fn value(self) -> Option<Value> {
        match self {
            Root::Local(value) | Root::Argument(value) => Some(value),
            Root::Global(id) => Some(id.into()),
            Root::Source(inst) => Some(inst.into()),
            Root::Outside | Root::Anything => None,
        }
    }
}

/// No root at all is a pointer that cannot be accessed, such as null.
pub(crate) type Roots = SmallVec<[Root; 2]>;

/// The origins of the pointers that have been asked about, and of all that flows into those.
pub(crate) struct Origins<'a> {
    builtins: &'a Builtins,
    /// For each instruction, one more than its place in `roots`, or zero.
    places: Vec<u32>,
    /// It is `None` while the instruction waits for its operands.
    roots: Vec<Option<Roots>>,
}

impl<'a> Origins<'a> {
    pub(crate) fn new(builtins: &'a Builtins) -> Self {
        Self { builtins, places: Vec::new(), roots: Vec::new() }
    }

    pub(crate) fn of(&mut self, func: Func, pointer: Value) -> Roots {
        if let Some(roots) = self.known(func, pointer) {
            return roots;
        }
        if let Some(inst) = pointer.as_inst().filter(|&inst| may_hold_pointer(func.cx, func.ty(inst))) {
            self.solve(func, inst);
        }
        self.known(func, pointer).unwrap_or_else(|| Roots::from_slice(&[Root::Anything]))
    }

    /// Visits operands before their users, and then passes on what came round a cycle too late for that.
    fn solve(&mut self, func: Func, start: InstId) {
        self.places.resize(func.inst_capacity(), 0);
        let mut stack = SmallVec::<[(InstId, bool); 16]>::from_elem((start, false), 1);
        let mut late = Vec::new();
        while let Some((user, has_operands)) = stack.pop() {
            if has_operands {
                *self.entry(user) = Some(self.gather(func, user, &mut late));
            } else if self.places[user.index()] == 0 {
                self.roots.push(None);
                self.places[user.index()] = self.roots.len() as u32;
                stack.push((user, true));
                stack.extend(inflows(func, user).filter_map(|(value, _)| Some((value.as_inst()?, false))));
            }
        }
        while let Some((value, user)) = late.pop() {
            let more = self.known(func, value).expect("all that flows in is solved");
            if join(self.entry(user).get_or_insert_default(), &more) {
                let is_solved = |used: &Use| self.places[used.user.index()] != 0;
                let onward = func.uses(user).filter(is_solved).filter(|&used| link(func, used).is_some());
                late.extend(onward.map(|used| (user.into(), used.user)));
            }
        }
    }

    fn gather(&self, func: Func, user: InstId, late: &mut Vec<(Value, InstId)>) -> Roots {
        let (mut roots, mut is_copy) = (Roots::new(), false);
        for (value, link) in inflows(func, user) {
            is_copy |= link == Link::Same;
            match self.known(func, value) {
                Some(more) => _ = join(&mut roots, &more),
                None => late.push((value, user)),
            }
        }
        if let Some(own) = own_root(func, self.builtins, user).filter(|_| !is_copy) {
            join(&mut roots, &[own]);
        }
        roots
    }

    #[inline(always)]
    fn known(&self, func: Func, pointer: Value) -> Option<Roots> {
        let root = match pointer.kind() {
            ValueKind::Inst(inst) => {
                let place = self.places.get(inst.index())?.checked_sub(1)?;
                return self.roots[place as usize].as_deref().map(Roots::from_slice);
            }
            ValueKind::Arg(arg) => {
                let attrs = func.arg_attrs(arg);
                // The caller of a coroutine goes on while that is suspended.
                let is_own = attrs.has(Attr::NoAlias) && !func.attrs().has(Attr::PresplitCoroutine);
                let is_local = is_own || attrs.type_of(TypeAttr::ByVal).is_some();
                Some(if is_local { Root::Local(pointer) } else { Root::Argument(pointer) })
            }
            _ => constant_root(func, pointer),
        };
        Some(root.into_iter().collect())
    }

    fn entry(&mut self, inst: InstId) -> &mut Option<Roots> {
        &mut self.roots[self.places[inst.index()] as usize - 1]
    }
}

/// The operands that an instruction's result may be based on, and how.
fn inflows(func: Func, user: InstId) -> impl Iterator<Item = (Value, Link)> {
    let operands = match func.op(user) {
        Op::Load(_) | Op::Alloca(_) => &[],
        Op::Gep(_) => &func.body.operands(user)[..1],
        _ => func.body.operands(user),
    };
    let with_link = move |(operand, &value)| Some((value, link(func, Use { user, operand })?));
    operands.iter().enumerate().filter_map(with_link)
}

/// How the user's result stands to an operand, if it may be based on that.
fn link(func: Func, used: Use) -> Option<Link> {
    let value = func.operands(used.user)[used.operand];
    if !may_hold_pointer(func.cx, func.type_of(value)) {
        return None;
    }
    let effect = classify_use(func, used);
    (!effect.flows.is_empty()).then_some(effect.link)
}

/// What an instruction's result may be based on apart from its operands.
fn own_root(func: Func, builtins: &Builtins, inst: InstId) -> Option<Root> {
    match func.op(inst) {
        Op::Alloca(_) => Some(Root::Local(inst.into())),
        Op::Call(_) => {
            let call = func.call(inst)?;
            match call.intrinsic() {
                Some(Intrinsic::PtrMask | Intrinsic::ThreadlocalAddress) => None,
                _ if call.result().has(Attr::NoAlias) || builtins.allocation(func, inst).is_some() => {
                    Some(Root::Local(inst.into()))
                }
                _ => Some(Root::Source(inst)),
            }
        }
        // Null in one space may be an object's address in another.
        Op::Cast(CastOp::AddrSpaceCast) => func.cx.is_zero(func.operands(inst)[0]).then_some(Root::Outside),
        Op::Gep(_)
        | Op::Cast(CastOp::BitCast)
        | Op::Phi
        | Op::Select
        | Op::Freeze
        | Op::InsertValue(_)
        | Op::ExtractValue(_)
        | Op::InsertElement
        | Op::ExtractElement
        | Op::ShuffleVector => None,
        _ => Some(Root::Source(inst)),
    }
}

fn constant_root(func: Func, pointer: Value) -> Option<Root> {
    let cx = func.cx;
    let base = cx.underlying_constant(pointer);
    let is_object =
        |&id: &GlobalId| matches!(cx.global(id).kind, GlobalKind::Variable(_) | GlobalKind::Function(_));
    if let Some(id) = base.as_global().filter(is_object) {
        return Some(Root::Global(id));
    }
    let is_in_own_space = cx.scalar_type(cx.type_of(base)) == cx.scalar_type(cx.type_of(pointer));
    let points_nowhere = match cx.as_constant(base) {
        Some(Constant::Undef | Constant::Poison) => true,
        Some(Constant::Null) => {
            let space = cx.addr_space(cx.scalar_type(cx.type_of(base)));
            is_in_own_space && space.is_some_and(|space| !func.null_is_valid(space))
        }
        _ => false,
    };
    (!points_nowhere).then_some(Root::Outside)
}

/// Adds `more` to `roots`, and says whether that changed them.
fn join(roots: &mut Roots, more: &[Root]) -> bool {
    let is_vague = |root: &Root| matches!(root, Root::Argument(_) | Root::Source(_) | Root::Outside);
    let mut changed = false;
    for &root in more {
        if roots.first() == Some(&Root::Anything) {
            break;
        }
        if roots.contains(&root) || is_vague(&root) && roots.contains(&Root::Outside) {
            continue;
        }
        changed = true;
        roots.push(root);
        if root == Root::Outside || roots.len() > MOST_ROOTS && roots.iter().any(is_vague) {
            roots.retain(|root| !is_vague(root));
            roots.push(Root::Outside);
        }
        if root == Root::Anything || roots.len() > MOST_ROOTS {
            *roots = Roots::from_slice(&[Root::Anything]);
        }
    }
    changed
}
