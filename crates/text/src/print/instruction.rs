//! Instructions.

use llume_ir::{
    Access, AddrSpace, Alloca, AtomicOrdering, AttrPosition, CallKind, CallView, Flags, Func, InstId, Name,
    Op, Type, TypeId, Value,
};

use super::writer::Writer;

/// A word for several flags comes before the words for its parts.
const FLAGS: [(Flags, &str); 16] = [
    (Flags::INBOUNDS, " inbounds"),
    (Flags::NUSW, " nusw"),
    (Flags::NUW, " nuw"),
    (Flags::NSW, " nsw"),
    (Flags::EXACT, " exact"),
    (Flags::DISJOINT, " disjoint"),
    (Flags::NNEG, " nneg"),
    (Flags::SAMESIGN, " samesign"),
    (Flags::FAST, " fast"),
    (Flags::REASSOC, " reassoc"),
    (Flags::NNAN, " nnan"),
    (Flags::NINF, " ninf"),
    (Flags::NSZ, " nsz"),
    (Flags::ARCP, " arcp"),
    (Flags::CONTRACT, " contract"),
    (Flags::AFN, " afn"),
];

/// Starts a further line of an instruction.
const NEXT_LINE: &str = "\n          ";

impl Writer<'_> {
    /// An instruction with its metadata, but no indentation.
    #[inline(always)]
    pub(super) fn instruction(&mut self, func: Func, inst: InstId) -> &mut Self {
        self.operation(func, inst);
        if let Some(location) = func.debug_location(inst) {
            self.put(", !dbg ").node(location);
        }
        self.attachments(", ", self.cx.attachments(func.attachments(inst)))
    }

    /// An instruction without its metadata.
    pub(super) fn operation(&mut self, func: Func, inst: InstId) -> &mut Self {
        let (op, ty, operands) = (func.op(inst), func.ty(inst), func.operands(inst));
        if ty != TypeId::VOID {
            self.value(inst.into()).put(" = ");
        }
        if let Some(call) = func.body.call(inst) {
            let targets = &operands[1 + call.args.len() + call.bundle_operands().len()..];
            self.put(call.site.kind.name()).flags(func.flags(inst)).call(func, call);
            return self.call_targets(call.site.kind, targets);
        }
        self.put(op.name()).flags(func.flags(inst));
        match (op, operands) {
            (Op::Load(access), _) => {
                self.put_if(access.ordering.is_some(), " atomic").put_if(access.volatile, " volatile");
                self.put(" ").ty(ty).put(", ").typed_list(operands).access(access, None)
            }
            (Op::Store(access), _) => {
                self.put_if(access.ordering.is_some(), " atomic").put_if(access.volatile, " volatile");
                self.put(" ").typed_list(operands).access(access, None)
            }
            (Op::CmpXchg { access, failure, weak }, _) => {
                self.put_if(weak, " weak").put_if(access.volatile, " volatile");
                self.put(" ").typed_list(operands).access(access, Some(failure))
            }
            (Op::AtomicRmw(rmw, access), _) => {
                self.put_if(access.volatile, " volatile").put(" ").put(rmw.name());
                self.put(" ").typed_list(operands).access(access, None)
            }
            (Op::Fence { ordering, scope }, _) => self.ordering(scope, ordering),
            (Op::Alloca(slot), &[count]) => self.alloca(slot, count, ty),
            (Op::Gep(source), _) => self.put(" ").ty(source).put(", ").typed_list(operands),
            (Op::Binary(_), &[lhs, rhs]) => self.pair(lhs, rhs),
            (Op::ICmp(predicate), &[lhs, rhs]) => self.put(" ").put(predicate.name()).pair(lhs, rhs),
            (Op::FCmp(predicate), &[lhs, rhs]) => self.put(" ").put(predicate.name()).pair(lhs, rhs),
            (Op::Cast(_), _) => self.put(" ").typed_list(operands).put(" to ").ty(ty),
            (Op::VaArg, _) => self.put(" ").typed_list(operands).put(", ").ty(ty),
            (Op::Phi, _) => {
                self.put(" ").ty(ty).put(" ").list(operands.as_chunks().0, |w, &[value, block]| {
                    w.put("[ ").value(value).put(", ").value(block).put(" ]")
                })
            }
            (Op::ExtractValue(indices) | Op::InsertValue(indices), _) => self
                .put(" ")
                .typed_list(operands)
                .put(", ")
                .list(func.cx.indices(indices).iter().copied(), Self::int),
            (Op::ShuffleVector, [vectors @ .., mask]) => {
                self.put(" ").typed_list(vectors).put(", ").shuffle_mask(*mask)
            }
            (Op::Ret, []) => self.put(" void"),
            (Op::Switch, [value, default, cases @ ..]) => {
                self.put(" ").typed_list(&[*value, *default]).put(" [");
                cases.chunks(2).for_each(|case| _ = self.put("\n    ").typed_list(case));
                self.put("\n  ]")
            }
            (Op::IndirectBr, [address, targets @ ..]) => {
                self.put(" ").typed(*address).put(", [").typed_list(targets).put("]")
            }
            (Op::LandingPad { cleanup }, clauses) => self.put(" ").ty(ty).landing_pad(func, cleanup, clauses),
            (Op::CatchPad | Op::CleanupPad, [parent, args @ ..]) => self.within(*parent, args),
            (Op::CatchSwitch { has_unwind_target }, [parent, targets @ ..]) => {
                let (handlers, unwind) =
                    targets.split_at(targets.len().saturating_sub(has_unwind_target.into()));
                self.within(*parent, handlers).unwind(unwind)
            }
            (Op::CatchRet, &[pad, target]) => self.put(" from ").value(pad).put(" to ").typed(target),
            (Op::CleanupRet, [pad, unwind @ ..]) => self.put(" from ").value(*pad).unwind(unwind),
            (_, []) => self,
            _ => self.put(" ").typed_list(operands),
        }
    }

    /// Each flag after a space.
    #[inline]
    pub(super) fn flags(&mut self, mut flags: Flags) -> &mut Self {
        for (flag, word) in &FLAGS {
            if flags.is_empty() {
                break;
            }
            if flags.contains(*flag) {
                flags.remove(*flag);
                self.put(word);
            }
        }
        self
    }

    /// Two operands of one type.
    fn pair(&mut self, lhs: Value, rhs: Value) -> &mut Self {
        self.put(" ").typed(lhs).put(", ").value(rhs)
    }

    fn access(&mut self, access: Access, failure: Option<AtomicOrdering>) -> &mut Self {
        if let Some(ordering) = access.ordering {
            self.ordering(access.scope, ordering);
        }
        if let Some(failure) = failure {
            self.ordering(None, failure);
        }
        self.put(", align ").number(access.align.bytes())
    }

    fn ordering(&mut self, scope: Option<Name>, ordering: AtomicOrdering) -> &mut Self {
        if let Some(scope) = scope {
            self.put(" syncscope(").string(scope).put(")");
        }
        self.put(" ").put(ordering.name())
    }

    fn alloca(&mut self, slot: Alloca, count: Value, ty: TypeId) -> &mut Self {
        self.put(" ").put_if(slot.inalloca, "inalloca ").put_if(slot.swifterror, "swifterror ").ty(slot.ty);
        if !self.cx.as_int(count).is_some_and(|count| count.width() == 32 && count.is_one()) {
            self.put(", ").typed(count);
        }
        self.put(", align ").int(slot.align.bytes());
        match self.cx.addr_space(ty) {
            None | Some(AddrSpace::DEFAULT) => self,
            Some(space) => self.put(", ").addr_space(space),
        }
    }

    fn landing_pad(&mut self, func: Func, cleanup: bool, clauses: &[Value]) -> &mut Self {
        self.put_if(cleanup, NEXT_LINE).put_if(cleanup, "cleanup");
        for &clause in clauses {
            let is_filter = matches!(func.cx.ty(func.type_of(clause)), Type::Array { .. });
            self.put(NEXT_LINE).put(if is_filter { "filter " } else { "catch " }).typed(clause);
        }
        self
    }

    fn within(&mut self, parent: Value, operands: &[Value]) -> &mut Self {
        self.put(" within ").value(parent).put(" [").typed_list(operands).put("]")
    }

    fn unwind(&mut self, target: &[Value]) -> &mut Self {
        self.put(" unwind ").put_if(target.is_empty(), "to caller").typed_list(target)
    }

    fn call(&mut self, func: Func, call: CallView) -> &mut Self {
        let (cx, site) = (self.cx, call.site);
        let attrs = cx.attr_list(site.attrs);
        let signature = cx.signature(site.signature).expect("a call has a function type");
        self.calling_conv(site.calling_conv).attrs(attrs.get(AttrPosition::Result));
        if site.kind != CallKind::CallBr {
            self.code_space(cx.addr_space(func.type_of(call.callee)).unwrap_or_default());
        }
        self.put(" ").ty(if signature.variadic { site.signature } else { signature.result });
        self.put(" ").value(call.callee).put("(");
        self.list(call.args.iter().enumerate(), |w, (position, &arg)| {
            let set = attrs.get(AttrPosition::Param(position));
            if signature.params.get(position) == Some(&TypeId::METADATA)
                && func.type_of(arg) != TypeId::METADATA
            {
                w.put("metadata").attrs(set).put(" ").typed(arg)
            } else {
                w.type_of(arg).attrs(set).put(" ").value(arg)
            }
        });
        let forwards_rest = site.kind == CallKind::MustTail
            && cx.signature(func.global().value_type).is_some_and(|caller| caller.variadic);
        self.ellipsis(forwards_rest, call.args.len()).put(")").group(attrs.get(AttrPosition::Function));
        if call.has_bundles() {
            self.put(" [ ");
            self.list(call.bundles(), |w, (tag, operands)| {
                w.string(tag).put("(").typed_list(operands).put(")")
            });
            self.put(" ]");
        }
        self
    }

    fn call_targets(&mut self, kind: CallKind, targets: &[Value]) -> &mut Self {
        let [normal, others @ ..] = targets else { return self };
        self.put(NEXT_LINE).put("to ").typed(*normal);
        if kind == CallKind::Invoke {
            self.unwind(others)
        } else {
            self.put(" [").typed_list(others).put("]")
        }
    }
}
