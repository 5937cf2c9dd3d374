//! Finds the identified structs that a module uses, in the order in which LLVM comes upon them.

use llume_ir::{
    AttrListId, AttrPosition, AttrSetId, ConstId, Constant, Context, DebugRecord, Func, GlobalId, InstId,
    MdContents, MdId, Metadata, NamedStructId, Op, Type, TypeAttr, TypeId, Value,
};

use super::seen::Seen;

#[derive(Clone, Copy)]
enum Mention {
    Type(TypeId),
    Constant(ConstId),
    Node(MdId),
}

/// What may lead to a struct, in order. Nothing is looked into yet.
#[derive(Default)]
pub(super) struct Mentions {
    order: Vec<Mention>,
    /// LLVM does not look here, so these come after all others.
    late: Vec<Mention>,
    types: Seen<TypeId>,
    constants: Seen<ConstId>,
    attrs: Seen<AttrListId>,
    attr_sets: Seen<AttrSetId>,
}

impl Mentions {
    #[inline]
    fn ty(&mut self, ty: TypeId) {
        if self.types.insert(ty) {
            self.order.push(Mention::Type(ty));
        }
    }

    #[inline]
    fn value(&mut self, value: Value) {
        if let Some(constant) = value.as_const().filter(|&constant| self.constants.insert(constant)) {
            self.order.push(Mention::Constant(constant));
        }
    }

    pub(super) fn node(&mut self, node: MdId) {
        self.order.push(Mention::Node(node));
    }

    fn attrs(&mut self, cx: &Context, id: AttrListId) {
        if self.attrs.insert(id) {
            let list = cx.attr_list(id);
            let whole = [AttrPosition::Function, AttrPosition::Result].map(|position| list.get(position));
            for &set in whole.iter().chain(list.params()) {
                if self.attr_sets.insert(set) {
                    let set = cx.attr_set(set);
                    TypeAttr::ALL.iter().filter_map(|&kind| set.type_of(kind)).for_each(|ty| self.ty(ty));
                }
            }
        }
    }

    pub(super) fn global(&mut self, cx: &Context, id: GlobalId) {
        let global = cx.global(id);
        self.ty(global.value_type);
        if let Some(function) = global.as_function() {
            self.attrs(cx, function.attrs);
            function.personality.into_iter().for_each(|personality| self.value(personality));
        }
        global.operands().for_each(|operand| self.value(operand));
        self.late.extend(global.metadata.iter().map(|attachment| Mention::Node(attachment.1)));
    }

    #[inline]
    pub(super) fn instruction(&mut self, func: Func, inst: InstId) {
        let (op, operands) = (func.op(inst), func.operands(inst));
        self.ty(func.ty(inst));
        // A callee is LLVM's last operand, and our first.
        let (callee, others) = operands.split_at(usize::from(matches!(op, Op::Call(_))));
        others.iter().for_each(|&operand| self.value(operand));
        callee.iter().for_each(|&operand| self.value(operand));
        match op {
            Op::Gep(source) => self.ty(source),
            Op::Alloca(slot) => self.ty(slot.ty),
            Op::Call(site) => self.attrs(func.cx, site.attrs),
            _ => {}
        }
    }

    pub(super) fn record(&mut self, func: Func, record: &DebugRecord) {
        for operand in record.operand.iter().chain(record.assign.as_ref().map(|assign| &assign.address)) {
            operand.values().iter().for_each(|&value| self.value(func.debug_value(func.cx, value)));
        }
    }
}

/// The structs of the module. `data` is its globals but for the functions, which `functions` covers.
pub(super) fn structs<'a>(
    cx: &Context,
    data: &[GlobalId],
    functions: impl Iterator<Item = &'a Mentions> + Clone,
) -> Vec<NamedStructId> {
    let mut finder = Finder { missing: cx.named_structs().count(), ..Finder::default() };
    let mut of_data = Mentions::default();
    data.iter().for_each(|&id| of_data.global(cx, id));
    let named = cx.named_metadata().iter().flat_map(|named| &named.nodes).map(|&node| Mention::Node(node));

    finder.follow(cx, of_data.order.iter().copied());
    finder.follow(cx, functions.clone().flat_map(|mentions| mentions.order.iter().copied()));
    finder.follow(cx, named.chain(of_data.late));
    finder.follow(cx, functions.flat_map(|mentions| mentions.late.iter().copied()));
    finder.found.sort_by_key(|&id| cx.named_struct(id).name.is_some());
    finder.found
}

#[derive(Default)]
struct Finder {
    found: Vec<NamedStructId>,
    /// Once all structs are found, there is no need to look further.
    missing: usize,
    types: Seen<TypeId>,
    constants: Seen<ConstId>,
    nodes: Seen<MdId>,
}

impl Finder {
    fn follow(&mut self, cx: &Context, mut mentions: impl Iterator<Item = Mention>) {
        let of_value = |value: Value| value.as_const().map(Mention::Constant);
        let of_metadata = |metadata: &Metadata| match *metadata {
            Metadata::Node(node) => Some(Mention::Node(node)),
            other => of_value(other.as_value()?),
        };
        let mut pending = Vec::new();
        while self.missing > 0
            && let Some(mention) = pending.pop().or_else(|| mentions.next())
        {
            let older = pending.len();
            match mention {
                Mention::Type(ty) => self.ty(cx, ty),
                Mention::Constant(id) if self.constants.insert(id) => {
                    self.ty(cx, cx.type_of(id.into()));
                    match cx.constant(id) {
                        Constant::Metadata(metadata) => pending.extend(of_metadata(metadata)),
                        Constant::Expr(expr) => {
                            if let Op::Gep(source) = expr.op {
                                self.ty(cx, source);
                            }
                        }
                        _ => {}
                    }
                    pending.extend(cx.constant(id).operands().filter_map(of_value));
                }
                Mention::Node(id) if self.nodes.insert(id) => match &cx.node(id).contents {
                    MdContents::Debug(_, fields) => {
                        pending.extend(fields.iter().filter_map(|it| of_metadata(&it.1)))
                    }
                    _ => pending.extend(cx.node(id).operands().iter().filter_map(of_metadata)),
                },
                Mention::Constant(_) | Mention::Node(_) => {}
            }
            pending[older..].reverse();
        }
    }

    /// As in LLVM, a part counts as seen from when it is queued, and the last is queued first.
    fn ty(&mut self, cx: &Context, ty: TypeId) {
        if !self.types.insert(ty) {
            return;
        }
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            if let Type::Named(id) = cx.ty(ty) {
                self.found.push(*id);
                self.missing -= 1;
            }
            pending.extend(cx.contained_types(ty).rev().filter(|&part| self.types.insert(part)));
        }
    }
}
