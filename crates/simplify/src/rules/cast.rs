//! Casts that undo each other, and offsets of nothing.

use llume_ir::{ApInt, CastOp, Flags, TypeId, Value};

use super::{Simplifier, Site};

impl Simplifier<'_> {
    /// `inttoptr` does not undo `ptrtoint`: the result may have other provenance.
    pub(super) fn cast(&mut self, site: Site, op: CastOp, value: Value) -> Option<Value> {
        let (cx, middle) = (self.cx, self.f.type_of(value));
        if op == CastOp::BitCast && middle == site.ty {
            return Some(value);
        }
        let (first, source, flags) =
            self.as_cast(value).filter(|&(_, source, _)| self.f.type_of(source) == site.ty)?;
        let bits = |ty| cx.bit_size(cx.scalar_type(ty));
        let undone = match (first, op) {
            (CastOp::ZExt | CastOp::SExt, CastOp::Trunc)
            | (CastOp::FpExt, CastOp::FpTrunc)
            | (CastOp::BitCast, CastOp::BitCast) => true,
            (CastOp::Trunc, CastOp::ZExt | CastOp::SExt) => {
                let kept = u32::try_from(bits(middle)?).ok()?;
                flags.contains(if op == CastOp::ZExt { Flags::NUW } else { Flags::NSW })
                    || self.facts(site, source).is_some_and(|facts| match op {
                        CastOp::ZExt => facts.unsigned_bounds().1 >> kept == 0,
                        _ => <[i128; 2]>::from(facts.signed_bounds())
                            .iter()
                            .all(|bound| matches!(bound >> (kept - 1), -1 | 0)),
                    })
            }
            (CastOp::IntToPtr, CastOp::PtrToInt) => {
                bits(site.ty)? <= bits(middle)?
                    && !cx.data_layout().is_non_integral(cx.addr_space(cx.scalar_type(middle))?)
            }
            _ => false,
        };
        undone.then_some(source)
    }

    pub(super) fn gep(&self, site: Site, source: TypeId, base: Value, indices: &[Value]) -> Option<Value> {
        let is_zero = |&index: &Value| self.is(index, ApInt::is_zero);
        let stays = match indices {
            [index] if index.is_local() => self.cx.alloc_size(source) == Some(0),
            _ => indices.iter().rev().all(is_zero),
        };
        (stays && self.f.type_of(base) == site.ty).then_some(base)
    }
}
