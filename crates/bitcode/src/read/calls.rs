//! `call`, `invoke` and `callbr`, and the operand bundles that come before them.

use llume_ir::{BundleShape, CallKind, CallSite, CallingConv, Constant, Op, TypeId, Value};
use smallvec::SmallVec;

use super::function::{FunctionReader, Instruction};
use super::tables::{MetadataEntry, entry};
use crate::fault::{Decoded, OrFault, fail};
use crate::format::codes::{call, function as code};
use crate::format::enums::decode_flags;
use crate::stream::Operands;

impl FunctionReader<'_> {
    #[inline]
    pub(super) fn call(&mut self, code: u32, operands: &mut Operands<'_>) -> Decoded<Instruction> {
        let (attrs, bits) = (self.tables.attr_list(operands.next()?)?, operands.next()?);
        let (mut targets, mut flags) = (SmallVec::<[Value; 2]>::new(), 0);
        let (kind, convention) = match code {
            code::INVOKE => {
                for &block in operands.take(2)? {
                    targets.push(self.basic_block(block)?.into());
                }
                (CallKind::Invoke, bits)
            }
            code::CALL_BR => {
                let (fallthrough, count) = (operands.next()?, operands.next()?);
                for &block in [fallthrough].iter().chain(operands.take(count)?) {
                    targets.push(self.basic_block(block)?.into());
                }
                (CallKind::CallBr, bits >> 1)
            }
            _ => {
                if bits & call::HAS_FLAGS != 0 {
                    flags = operands.next()?;
                }
                (tail_kind(bits), bits >> 1)
            }
        };
        let mut site = CallSite::new(self.ty(operands)?);
        (site.kind, site.attrs) = (kind, attrs);
        site.calling_conv = CallingConv((convention & call::CONVENTION_MASK) as u16);
        let signature = self.cx.signature(site.signature).or_fault("a call does not have a function type")?;
        let (callee, _) = self.typed_value(operands)?;
        self.buffers.operands.push(callee);

        let debug_intrinsic = self.tables.debug_intrinsics.iter().find(|known| callee == known.0.into());
        if let Some(&(_, kind)) =
            debug_intrinsic.filter(|_| code == code::CALL && signature.result == TypeId::VOID)
        {
            self.save_debug_call(kind, std::mem::take(&mut operands.0));
        } else {
            for &param in &signature.params {
                let id = self.absolute(operands.next()?);
                let argument = if param == TypeId::METADATA {
                    self.metadata_argument(id)?
                } else {
                    self.value_by_id(id)
                };
                self.buffers.operands.push(argument);
            }
        }
        while signature.variadic && !operands.is_empty() {
            let (argument, _) = self.typed_value(operands)?;
            self.buffers.operands.push(argument);
        }
        if !operands.is_empty() {
            fail!("a call has more arguments than its type takes");
        }
        if !self.buffers.bundles.is_empty() {
            site.bundles = Some(self.body.add_bundles(&self.buffers.bundles));
            self.buffers.bundles.clear();
            self.buffers.operands.append(&mut self.buffers.bundle_operands);
        }
        self.buffers.operands.extend_from_slice(&targets);
        let op = Op::Call(site);
        Ok(Instruction { op, ty: signature.result, flags: decode_flags(op, flags) })
    }

    pub(super) fn bundle(&mut self, operands: &mut Operands<'_>) -> Decoded {
        let tag =
            entry(&self.tables.bundle_tags, operands.next()?).or_fault("a bundle tag is not defined")?;
        let mut len = 0;
        while let Some(&first) = operands.0.first() {
            let operand = if first == call::METADATA_IN_BUNDLE {
                self.metadata_argument(self.absolute(operands.take(2)?[1]))?
            } else {
                self.typed_value(operands)?.0
            };
            self.buffers.bundle_operands.push(operand);
            len += 1;
        }
        self.buffers.bundles.push(BundleShape { tag, len });
        Ok(())
    }

    /// In the IR, a local value stands for itself wrapped as metadata.
    fn metadata_argument(&mut self, id: u64) -> Decoded<Value> {
        match self.entries.get(id) {
            Some(MetadataEntry::Plain(metadata)) => {
                Ok(self.cx.intern_constant(TypeId::METADATA, Constant::Metadata(metadata)))
            }
            Some(MetadataEntry::Local(value)) => Ok(self.value_by_id(value)),
            Some(_) => fail!("a !DIArgList can only be the value of a debug record"),
            None => fail!("metadata {id} is not defined"),
        }
    }
}

fn tail_kind(bits: u64) -> CallKind {
    match () {
        () if bits & call::NO_TAIL != 0 => CallKind::NoTail,
        () if bits & call::MUST_TAIL != 0 => CallKind::MustTail,
        () if bits & call::TAIL != 0 => CallKind::Tail,
        () => CallKind::Plain,
    }
}
