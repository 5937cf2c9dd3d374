//! Constants.

use llume_ir::{ApInt, AsmFlags, ConstExpr, ConstId, Constant, GlobalId, Name, Op, Type, TypeId, Value};

use super::writer::Writer;

/// A splat with more lanes keeps its short form, even where LLVM would list them.
const LISTED_LANES: u64 = 4096;

impl Writer<'_> {
    pub(super) fn constant(&mut self, id: ConstId) -> &mut Self {
        let cx = self.cx;
        let ty = || cx.type_of(id.into());
        match cx.constant(id) {
            Constant::Int(int) if int.width() == 1 => self.put(if int.is_zero() { "false" } else { "true" }),
            Constant::Int(int) => self.signed(int),
            Constant::Float(bits) => self.cached(&self.printer.constants, id.index(), |w| {
                w.float(cx.float_kind(ty()).expect("a float has a float type"), bits.get())
            }),
            Constant::Null => match cx.ty(ty()) {
                Type::Ptr(_) => self.put("null"),
                Type::Token => self.put("none"),
                _ => self.put("zeroinitializer"),
            },
            Constant::Undef => self.put("undef"),
            Constant::Poison => self.put("poison"),
            Constant::Bytes(bytes) => self.put("c").quoted(bytes),
            Constant::Aggregate(elements) => self.aggregate(ty(), elements),
            Constant::Splat(lane) => self.splat(ty(), *lane),
            Constant::Expr(expr) => self.expression(ty(), expr),
            Constant::BlockAddress { function, label } => self.block_address(ty(), *function, *label),
            Constant::DsoLocalEquivalent(global) | Constant::NoCfi(global)
                if cx.global(*global).is_removed() =>
            {
                self.put("poison")
            }
            Constant::DsoLocalEquivalent(global) => self.put("dso_local_equivalent ").global_name(*global),
            Constant::NoCfi(global) => self.put("no_cfi ").global_name(*global),
            Constant::PtrAuth(operands) => {
                let given = operands.iter().rposition(|&operand| !cx.is_zero(operand)).unwrap_or(0).max(1);
                self.put("ptrauth (").typed_list(&operands[..=given]).put(")")
            }
            Constant::InlineAsm(asm) => {
                self.put("asm ");
                self.put_if(asm.flags.contains(AsmFlags::SIDE_EFFECT), "sideeffect ");
                self.put_if(asm.flags.contains(AsmFlags::ALIGN_STACK), "alignstack ");
                self.put_if(asm.flags.contains(AsmFlags::INTEL_DIALECT), "inteldialect ");
                self.put_if(asm.flags.contains(AsmFlags::UNWIND), "unwind ");
                self.quoted(&asm.text).put(", ").quoted(&asm.constraints)
            }
            Constant::Metadata(metadata) => self.metadata(*metadata),
            other => unreachable!("{other:?} has no spelling"),
        }
    }

    pub(super) fn signed(&mut self, int: &ApInt) -> &mut Self {
        match int.to_i64() {
            Some(natural @ 0..) => self.number(natural as u64),
            Some(negative) => self.int(negative),
            None => self.put(&int.to_string()),
        }
    }

    fn aggregate(&mut self, ty: TypeId, elements: &[Value]) -> &mut Self {
        match self.cx.struct_type(ty) {
            Some(body) => self.braces(body.packed, elements, Self::typed),
            None if self.cx.vector_type(ty).is_some() => self.put("<").typed_list(elements).put(">"),
            None => self.put("[").typed_list(elements).put("]"),
        }
    }

    fn splat(&mut self, ty: TypeId, lane: Value) -> &mut Self {
        let is_number = matches!(self.cx.as_constant(lane), Some(Constant::Int(_) | Constant::Float(_)));
        match self.cx.element_count(ty).filter(|&lanes| !is_number && lanes <= LISTED_LANES) {
            Some(lanes) => self.put("<").list((0..lanes).map(|_| lane), Self::typed).put(">"),
            None => self.put("splat (").typed(lane).put(")"),
        }
    }

    /// A mask never takes the short form of a splat, and its undefined lanes are poison.
    pub(super) fn shuffle_mask(&mut self, mask: Value) -> &mut Self {
        let cx = self.cx;
        let lanes: Vec<Value> = match cx.as_constant(mask) {
            Some(Constant::Undef) => return self.type_of(mask).put(" poison"),
            Some(Constant::Aggregate(lanes)) => lanes.to_vec(),
            Some(Constant::Splat(lane)) => match cx.element_count(cx.type_of(mask)) {
                Some(count @ ..=LISTED_LANES) => vec![*lane; count as usize],
                _ => return self.typed(mask),
            },
            _ => return self.typed(mask),
        };
        self.type_of(mask).put(" <");
        self.list(lanes, |w, lane| if cx.is_undef(lane) { w.put("i32 poison") } else { w.typed(lane) });
        self.put(">")
    }

    fn expression(&mut self, ty: TypeId, expr: &ConstExpr) -> &mut Self {
        self.put(expr.op.name()).flags(expr.flags);
        if let Some((start, end)) = expr.in_range {
            self.put(" inrange(").int(start).put(", ").int(end).put(")");
        }
        self.put(" (");
        match (expr.op, &*expr.operands) {
            (Op::Gep(source), operands) => self.ty(source).put(", ").typed_list(operands),
            (Op::Cast(_), operands) => self.typed_list(operands).put(" to ").ty(ty),
            (Op::ShuffleVector, [vectors @ .., mask]) => {
                self.typed_list(vectors).put(", ").shuffle_mask(*mask)
            }
            (_, operands) => self.typed_list(operands),
        };
        self.put(")")
    }

    fn block_address(&mut self, ty: TypeId, function: GlobalId, label: Name) -> &mut Self {
        let func = self.printer.module.func(function);
        let block =
            func.and_then(|func| func.addressed_block(label).filter(|&block| func.contains_block(block)));
        let (Some(func), Some(block)) = (func, block) else {
            // What LLVM leaves of the address of a block that is gone.
            return self.put("inttoptr (i32 1 to ").ty(ty).put(")");
        };
        self.put("blockaddress(").global_name(function).put(", %");
        self.local_name(func, &self.printer.numbering.addressed[&function], block.into()).put(")")
    }
}
