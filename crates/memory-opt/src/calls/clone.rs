//! Makes internal copies of functions, with debug info of their own, and calls that stand in for a function.

use llume_ir::debug_schema::{DiField, DiKind};
use llume_ir::{
    Attr, AttrPosition, BlockId, Body, Builder, CallKind, Context, Func, Global, GlobalId, InstId, Intrinsic,
    Linkage, MdContents, MdId, MdKind, MdNode, Metadata, Module, TypeId, UnnamedAddr, Value,
};
use rustc_hash::FxHashMap;

use crate::facts::has_plain_control_flow;

/// Whether a copy of a function does what the function does, wherever it is called from.
pub(crate) fn is_clonable(f: Func<'_>) -> bool {
    use Intrinsic::{AddressOfReturnAddress, FrameAddress, LocalAddress, LocalEscape, ReturnAddress};
    // Assembly may define a label, which must not be there twice.
    let is_bound_to_function = |call: llume_ir::Call| {
        call.inline_asm().is_some()
            || call.has(Attr::NoDuplicate)
            || call.has(Attr::Convergent)
            || matches!(
                call.intrinsic(),
                Some(AddressOfReturnAddress | FrameAddress | LocalAddress | LocalEscape | ReturnAddress)
            )
    };
    let global = f.global();
    f.cx.has_exact_definition(f.id())
        && global.comdat.is_none()
        && global.section.is_none()
        && global.partition.is_none()
        && global.as_function().is_some_and(|it| it.prefix.is_none() && it.prologue.is_none())
        && !f.has_addressed_blocks()
        && has_plain_control_flow(f)
        && !f.all_insts().filter_map(|inst| f.call(inst)).any(is_bound_to_function)
}

/// Declares an internal function with the type, convention and attributes of `model`, and a name made from its name.
pub(crate) fn add_function_like(module: &mut Module, model: GlobalId, suffix: &str) -> GlobalId {
    let cx = module.context_mut();
    let old = cx.global(model);
    let mut new = Global::new(old.value_type, old.kind.clone());
    (new.addr_space, new.linkage, new.unnamed_addr) =
        (old.addr_space, Linkage::Internal, Some(UnnamedAddr::Everywhere));
    let name = cx.unused_global_name(&[cx.global_name(model), suffix.as_bytes()].concat());
    cx.add_global(name, new).expect("the name is free")
}

/// Adds a copy of a function that [`is_clonable`]. Its instructions and basic blocks have the same ids as the original's.
pub(crate) fn clone_function(module: &mut Module, original: GlobalId, suffix: &str) -> GlobalId {
    let copy = add_function_like(module, original, suffix);
    let mut body = module.body(original).expect("only a definition is clonable").copy_for(copy);
    let cx = module.context_mut();
    if let Some(subprogram) = cx.global(original).debug_info() {
        let mut debug_info = DebugInfoCopy::new(cx, subprogram);
        debug_info.apply(&mut body);
        let own = debug_info.copies[&subprogram];
        cx.global_mut(copy).metadata.push((MdKind::DBG, own));
    }
    module.set_body(body);
    copy
}

/// Adds a basic block that hands all arguments to `callee`, which has the body's own signature, and returns its result.
pub(crate) fn add_forwarding_block(
    cx: &Context,
    body: &mut Body,
    callee: GlobalId,
    kind: CallKind,
    flags: &[Attr],
) -> BlockId {
    let header = cx.function(callee).expect("the callee is a function");
    let args: Vec<Value> = body.args().map(Value::from).collect();
    // A call in a function with debug info needs a location.
    let location = cx.global(body.function()).debug_info().map(|it| cx.location_without_line(it, None));
    let mut build = Builder::in_new_block(cx, body);
    build.set_debug_location(location);
    let call = build.call(callee, &args).as_inst().expect("a call is an instruction");
    let has_result = build.body().ty(call) != TypeId::VOID;
    build.ret(has_result.then_some(call.into()));
    let attrs =
        cx.edit_attrs(header.attrs, AttrPosition::Function, |it| *it = flags.iter().copied().collect());
    body.edit_call_site(call, |site| {
        (site.kind, site.calling_conv, site.attrs) = (kind, header.calling_conv, attrs)
    });
    body.block_of(call)
}

/// A subprogram belongs to one function. So a copy needs its own, and its own scopes, variables and locations inside that.
struct DebugInfoCopy<'a> {
    cx: &'a mut Context,
    copies: FxHashMap<MdId, MdId>,
}

impl<'a> DebugInfoCopy<'a> {
    fn new(cx: &'a mut Context, subprogram: MdId) -> Self {
        let mut node = cx.node(subprogram).clone();
        if let MdContents::Debug(_, fields) = &mut node.contents {
            *fields = fields.iter().copied().filter(|field| field.0 != DiField::RetainedNodes).collect();
        }
        Self { copies: FxHashMap::from_iter([(subprogram, cx.intern_node(node))]), cx }
    }

    fn apply(&mut self, body: &mut Body) {
        for inst in body.all_insts().collect::<Vec<InstId>>() {
            body.set_debug_location(inst, body.debug_location(inst).map(|it| self.copy(it)));
            for kind in [MdKind::LOOP, MdKind::DI_ASSIGN_ID] {
                if let Some(node) = Func::new(self.cx, body).metadata(inst, kind) {
                    let copy = self.copy_distinct(node);
                    body.set_metadata(self.cx, inst, kind, Some(copy));
                }
            }
            for mut record in body.take_debug_records(inst) {
                // A variable of an inlined function stays that function's, even in a recursion.
                if self.cx.node(record.location).field(DiField::InlinedAt) == Metadata::Null {
                    record.variable = self.copy(record.variable);
                }
                record.location = self.copy(record.location);
                record.assign.iter_mut().for_each(|assign| assign.id = self.copy_distinct(assign.id));
                body.push_debug_record(inst, record);
            }
        }
    }

    /// The field that leads from a location, scope or variable towards the subprogram of the function.
    fn outward(&self, id: MdId) -> Option<(DiField, MdId)> {
        let node = self.cx.node(id);
        let fields: &[DiField] = match node.kind()? {
            DiKind::Location => &[DiField::InlinedAt, DiField::Scope],
            DiKind::LexicalBlock | DiKind::LexicalBlockFile | DiKind::LocalVariable | DiKind::Label => {
                &[DiField::Scope]
            }
            _ => &[],
        };
        fields.iter().find_map(|&field| Some((field, node.field(field).as_node()?)))
    }

    fn copy(&mut self, id: MdId) -> MdId {
        let (mut chain, mut outermost) = (Vec::new(), id);
        while let Some((field, outer)) =
            self.outward(outermost).filter(|_| !self.copies.contains_key(&outermost))
        {
            // Marking it ends a cycle, which only broken debug info has.
            self.copies.insert(outermost, outermost);
            chain.push((outermost, field));
            outermost = outer;
        }
        let mut copy = self.copies.get(&outermost).copied().unwrap_or(outermost);
        for (inner, outward) in chain.into_iter().rev() {
            let mut node = self.cx.node(inner).clone();
            if let MdContents::Debug(_, fields) = &mut node.contents {
                fields
                    .iter_mut()
                    .filter(|field| field.0 == outward)
                    .for_each(|field| field.1 = Metadata::Node(copy));
            }
            copy = self.cx.intern_node(node);
            self.copies.insert(inner, copy);
        }
        copy
    }

    /// Copies a `DIAssignID`, or the node of a loop, which names itself and the loop's locations.
    fn copy_distinct(&mut self, id: MdId) -> MdId {
        if let Some(&copy) = self.copies.get(&id) {
            return copy;
        }
        let (copy, mut node): (MdId, MdNode) = (self.cx.reserve_node(), self.cx.node(id).clone());
        self.copies.insert(id, copy);
        if let MdContents::Tuple(operands) = &mut node.contents {
            for operand in operands {
                *operand = operand.as_node().map_or(*operand, |it| Metadata::Node(self.copy(it)));
            }
        }
        self.cx.define_node(copy, node);
        copy
    }
}
