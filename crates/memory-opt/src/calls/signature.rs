//! Changes the parameters and result of a function whose calls are all known, together with those calls.

use llume_capture_tracking::may_hold_pointer;
use llume_flow::Site;
use llume_ir::debug_schema::DiField;
use llume_ir::{
    ArgId, Attr, AttrList, AttrListId, AttrPosition, AttrSet, AttrSetId, Attribute, Body, CallKind,
    CallingConv, Context, Flags, Func, GlobalId, InstId, MdContents, MdKind, MdNode, MemoryKind, Metadata,
    Module, Op, Report, TypeAttr, TypeId, Value,
};
use rustc_hash::FxHashMap;

use crate::callers::Callers;

/// `DW_CC_nocall`: a debugger must not call the function by its source signature.
const NO_CALL: u64 = 3;

/// The calls of a function whose signature may change: nothing but its types says how it is called, and every caller
/// may be edited.
pub(crate) fn calls_if_changeable<'a>(
    module: &Module,
    callers: &'a Callers,
    f: Func<'_>,
) -> Option<&'a [Site]> {
    let (cx, attrs) = (f.cx, f.attrs());
    let sites = callers.of(f.id())?;
    let is_special = |attrs: &AttrSet| {
        has_own_register(attrs)
            || [TypeAttr::InAlloca, TypeAttr::Preallocated].into_iter().any(|it| attrs.type_of(it).is_some())
    };
    let is_plain_call = |&(caller, inst): &Site| {
        let call =
            module.func(caller).and_then(|caller| caller.call(inst)).filter(|_| cx.may_optimize(caller));
        call.is_some_and(|call| {
            !call.has_bundles()
                && call.site.kind != CallKind::MustTail
                && call.own_attrs(AttrPosition::Function).alloc_size().is_none()
        })
    };
    let is_last_call = |inst| f.call(inst).is_some_and(|call| call.site.kind == CallKind::MustTail);
    let convention = cx.function(f.id())?.calling_conv;
    let is_changeable = cx.may_optimize(f.id())
        && matches!(
            convention,
            CallingConv::C | CallingConv::FAST | CallingConv::COLD | CallingConv::PRESERVE_NONE
        )
        && !cx.signature(f.global().value_type)?.variadic
        && !attrs.has(Attr::PresplitCoroutine)
        && !attrs.has(Attr::ReturnsTwice)
        && attrs.alloc_size().is_none()
        && attrs.alloc_kind().is_none()
        && f.global().metadata.iter().all(|&(kind, _)| kind != MdKind::CALLBACK)
        && !f.args().any(|arg| is_special(f.arg_attrs(arg)))
        && !f.all_insts().any(is_last_call)
        && !sites.is_empty()
        && sites.iter().all(is_plain_call);
    is_changeable.then_some(sites)
}

/// A new signature, in terms of the old one.
pub(crate) struct Change {
    /// Whether each parameter stays.
    pub kept: Vec<bool>,
    /// The types of the parameters that follow those.
    pub added: Vec<TypeId>,
    /// The new type of the result, if it changes.
    pub result: Option<TypeId>,
}

impl Change {
    /// Changes the function's type, attributes and arguments. Uses of the parameters that go become poison.
    pub(crate) fn apply_to_function(&self, module: &mut Module, function: GlobalId) {
        if let Some((cx, body)) = module.body_mut(function) {
            body.change_arguments(cx, |arg| self.kept[arg.index()], &self.added);
        }
        let cx = module.context_mut();
        let signature = self.signature(cx, cx.global(function).value_type);
        let attrs = cx.function(function).map_or(AttrListId::EMPTY, |header| self.attrs(cx, header.attrs));
        let global = cx.global_mut(function);
        global.value_type = signature;
        global.as_function_mut().into_iter().for_each(|header| header.attrs = attrs);
        forbid_calls_by_debugger(cx, function);
    }

    /// Changes a call, which passes `added` for the new parameters. The users of an old result are left to the caller.
    pub(crate) fn apply_to_call(&self, cx: &Context, body: &mut Body, call: InstId, added: &[Value]) {
        let Op::Call(mut site) = body.op(call) else { return };
        let old = body.operands(call);
        let (args, targets) = old[1..].split_at(self.kept.len());
        let kept = args.iter().zip(&self.kept).filter(|(_, kept)| **kept).map(|(&arg, _)| arg);
        let operands: Vec<Value> =
            [old[0]].into_iter().chain(kept).chain(added.iter().chain(targets).copied()).collect();
        (site.signature, site.attrs) = (self.signature(cx, site.signature), self.attrs(cx, site.attrs));
        body.set_op(call, Op::Call(site));
        body.set_operands(call, &operands);
        if let Some(result) = self.result {
            body.set_type(call, result);
            body.set_flags(call, Flags::empty());
            body.retain_metadata(cx, call, |kind| {
                !matches!(kind, MdKind::RANGE | MdKind::NOUNDEF | MdKind::FPMATH | MdKind::NOALIAS_ADDRSPACE)
            });
            if result == TypeId::VOID {
                body.set_name(call, "");
            }
        }
    }

    fn signature(&self, cx: &Context, old: TypeId) -> TypeId {
        let old = cx.signature(old).expect("a function's type is a signature");
        let kept = old.params.iter().zip(&self.kept).filter(|(_, kept)| **kept).map(|(&ty, _)| ty);
        let params: Vec<TypeId> = kept.chain(self.added.iter().copied()).collect();
        cx.function_type(self.result.unwrap_or(old.result), &params)
    }

    fn attrs(&self, cx: &Context, old: AttrListId) -> AttrListId {
        let old = cx.attr_list(old);
        // A function with `sret` has no result, and `returned` speaks of the old one.
        let is_outdated = |attribute: &Attribute| {
            self.result.is_some() && matches!(attribute, Attribute::Flag(Attr::Returned))
                || self.result.is_some_and(|ty| ty != TypeId::VOID)
                    && matches!(attribute, Attribute::Type(TypeAttr::StructRet, _))
        };
        let updated = |position| {
            let set = cx.attr_set(old.get(AttrPosition::Param(position)));
            let size = set.type_of(TypeAttr::StructRet).and_then(|ty| cx.alloc_size(ty));
            let mut kept: AttrSet = set.iter().filter(|attribute| !is_outdated(attribute)).collect();
            // `writable` may take its size from `sret`.
            if let Some(size) = size
                .filter(|&size| size > set.dereferenceable() && kept.type_of(TypeAttr::StructRet).is_none())
            {
                kept.insert(Attribute::Dereferenceable(size));
            }
            cx.intern_attr_set(kept)
        };
        let params: Vec<AttrSetId> =
            (0..self.kept.len()).filter(|&position| self.kept[position]).map(updated).collect();
        let result = if self.result.is_some() { AttrSetId::EMPTY } else { old.get(AttrPosition::Result) };
        let mut function = old.get(AttrPosition::Function);
        // What was reached through a loaded pointer is now reached through an argument.
        let memory = cx.attr_set(function).memory();
        let widened = memory.with(MemoryKind::Argument, memory.overall());
        if widened != memory && self.added.iter().any(|&ty| may_hold_pointer(cx, ty)) {
            let mut set = cx.attr_set(function).clone();
            set.set_memory(widened);
            function = cx.intern_attr_set(set);
        }
        cx.intern_attr_list(AttrList::new(function, result, &params))
    }
}

/// Makes earlier remarks follow the parameters. `kept` has [`Change::kept`] for each function that changed.
pub(crate) fn update_remarks(report: &mut Report, kept: &FxHashMap<GlobalId, Vec<bool>>) {
    report.renumber_arguments(|function, arg| match kept.get(&function) {
        Some(kept) => {
            kept[arg.index()].then(|| ArgId::new(kept[..arg.index()].iter().filter(|&&stays| stays).count()))
        }
        None => Some(arg),
    });
}

pub(crate) fn forbid_calls_by_debugger(cx: &mut Context, function: GlobalId) -> Option<()> {
    let subprogram = cx.global(function).debug_info()?;
    let mut node: MdNode = cx.node(subprogram).clone();
    let mut ty = cx.node(node.field(DiField::Type).as_node()?).clone();
    let MdContents::Debug(_, fields) = &mut ty.contents else { return None };
    // The convention is printed just before the types, which come last.
    let mut new_fields: Vec<_> = fields.iter().copied().filter(|(field, _)| *field != DiField::Cc).collect();
    new_fields.insert(new_fields.len().checked_sub(1)?, (DiField::Cc, Metadata::Int(NO_CALL)));
    *fields = new_fields.into();
    let MdContents::Debug(_, fields) = &mut node.contents else { return None };
    fields.iter_mut().find(|(field, _)| *field == DiField::Type)?.1 = Metadata::Node(cx.intern_node(ty));
    node.distinct.then(|| cx.define_node(subprogram, node))
}

pub(crate) fn add_function_attrs(cx: &mut Context, function: GlobalId, added: &[Attr]) {
    cx.edit_function_attrs(function, AttrPosition::Function, |set| {
        added.iter().for_each(|&it| set.insert(it))
    });
}

/// Whether a parameter is bound to a register outside the usual order.
pub(crate) fn has_own_register(attrs: &AttrSet) -> bool {
    [Attr::SwiftError, Attr::SwiftSelf, Attr::SwiftAsync, Attr::Nest, Attr::InReg]
        .into_iter()
        .any(|it| attrs.has(it))
}
