//! Which globals each body and each global names, and in what way.

use fixedbitset::FixedBitSet;
use llume_ir::{
    Constant, Context, Func, GlobalId, MdContents, MdId, Module, Op, Table, Value, ValueKind, parallel,
};
use rustc_hash::FxHashSet;

/// The globals that one body or global names. One may be listed more than once.
#[derive(Default)]
pub(crate) struct Mentions {
    /// Functions that are called by name, and variables whose address, or an offset from it, is an
    /// operand: uses that the solver follows.
    followed: Vec<GlobalId>,
    others: Vec<GlobalId>,
}

/// The global that a constant is, or is an offset from.
fn base_global(cx: &Context, mut constant: Value) -> Option<GlobalId> {
    while let Some(expr) = cx.as_expr(constant) {
        let plain_indices = expr.operands[1..].iter().all(|&index| cx.as_int(index).is_some());
        constant = (matches!(expr.op, Op::Gep(_)) && plain_indices).then(|| expr.operands[0])?;
    }
    constant.as_global()
}

#[derive(Default)]
struct ConstantWalk {
    seen: FxHashSet<Value>,
    stack: Vec<Value>,
}

impl ConstantWalk {
    fn gather(&mut self, cx: &Context, root: Value, found: &mut Vec<GlobalId>) {
        self.stack.push(root);
        while let Some(constant) = self.stack.pop() {
            found.extend(constant.as_global());
            let mut parts = cx.as_constant(constant).into_iter().flat_map(Constant::operands).peekable();
            if parts.peek().is_some() && self.seen.insert(constant) {
                self.stack.extend(parts);
            }
        }
    }
}

/// The globals that a constant names, at any depth.
pub(super) fn globals_in(cx: &Context, constant: Value) -> Vec<GlobalId> {
    let mut found = Vec::new();
    ConstantWalk::default().gather(cx, constant, &mut found);
    found
}

impl Mentions {
    pub(crate) fn of(f: Func) -> Self {
        let (mut mentions, mut walk) = (Self::default(), ConstantWalk::default());
        for inst in f.all_insts() {
            let callee = f.call(inst).and_then(|call| call.direct_callee());
            mentions.followed.extend(callee);
            for &operand in &f.operands(inst)[usize::from(callee.is_some())..] {
                match operand.kind() {
                    ValueKind::Const(id) if f.cx.constant(id).operands().next().is_none() => {}
                    ValueKind::Const(_) | ValueKind::Global(_) => {
                        match base_global(f.cx, operand).filter(|&id| f.cx.global(id).as_variable().is_some())
                        {
                            Some(variable) => mentions.followed.push(variable),
                            None => walk.gather(f.cx, operand, &mut mentions.others),
                        }
                    }
                    _ => {}
                }
            }
        }
        if !f.cx.may_optimize(f.id()) {
            mentions.others.append(&mut mentions.followed);
        }
        mentions
    }
}

/// The mentions of all bodies and globals.
pub(crate) struct Symbols {
    of_bodies: Table<GlobalId, Option<Mentions>>,
    of_globals: Table<GlobalId, Vec<GlobalId>>,
    in_metadata: Vec<GlobalId>,
    needed: FixedBitSet,
    exposed: FixedBitSet,
}

fn globals_in_metadata(cx: &Context) -> Vec<GlobalId> {
    let (mut walk, mut found) = (ConstantWalk::default(), Vec::new());
    for node in (0..cx.node_capacity()).map(|index| cx.node(MdId::new(index))) {
        let fields = if let MdContents::Debug(_, fields) = &node.contents { &fields[..] } else { &[] };
        let operands = node.operands().iter().chain(fields.iter().map(|field| &field.1));
        operands.filter_map(|it| it.as_value()).for_each(|constant| walk.gather(cx, constant, &mut found));
    }
    found
}

impl Symbols {
    pub(crate) fn new(module: &Module) -> Self {
        let cx = module.context();
        let of_global = |index| {
            let (mut walk, mut found) = (ConstantWalk::default(), Vec::new());
            cx.global(GlobalId::new(index))
                .operands()
                .for_each(|constant| walk.gather(cx, constant, &mut found));
            found
        };
        let ((of_globals, in_metadata), of_bodies) = parallel::join(
            || ((0..cx.global_capacity()).map(of_global).collect(), globals_in_metadata(cx)),
            || module.map_funcs(Mentions::of),
        );
        let (needed, exposed) = Default::default();
        let mut symbols = Self { of_bodies, of_globals, in_metadata, needed, exposed };
        symbols.refresh(cx);
        symbols
    }

    /// Takes in what a changed body names now. [`Symbols::refresh`] must follow.
    pub(crate) fn update(&mut self, function: GlobalId, mentions: Mentions) {
        *self.of_bodies.entry(function) = Some(mentions);
    }

    /// Works out which globals are needed and which are exposed.
    pub(crate) fn refresh(&mut self, cx: &Context) {
        self.needed = FixedBitSet::with_capacity(cx.global_capacity());
        self.exposed = FixedBitSet::with_capacity(cx.global_capacity());
        let mut stack = self.in_metadata.clone();
        for (id, global) in cx.globals() {
            // The linker may hand out the address of anything in a named section.
            let exposed = !global.linkage.is_local() || global.section.is_some();
            self.exposed.set(id.index(), exposed);
            stack.extend((exposed || global.comdat.is_some()).then_some(id));
        }
        while let Some(id) = stack.pop() {
            if !self.needed.put(id.index()) {
                let body = self.of_bodies.get(id).and_then(Option::as_ref);
                stack.extend(body.iter().flat_map(|body| &body.followed));
                for &other in
                    body.map(|body| &body.others).into_iter().chain(self.of_globals.get(id)).flatten()
                {
                    self.exposed.insert(other.index());
                    stack.push(other);
                }
            }
        }
    }

    /// Whether anything outside the module can reach this global, by any chain of names.
    pub(crate) fn is_needed(&self, id: GlobalId) -> bool {
        self.needed.contains(id.index())
    }

    /// Whether any body calls a function by name.
    pub(crate) fn is_called(&self, function: GlobalId) -> bool {
        self.of_bodies.values().iter().flatten().any(|body| body.followed.contains(&function))
    }

    /// Whether a global may have uses other than direct calls, or for a variable, plain operands.
    pub(crate) fn is_exposed(&self, id: GlobalId) -> bool {
        self.exposed.contains(id.index())
    }
}
