//! Calls to intrinsics whose parameters have changed.

use super::finish::Unfinished;
use super::intrinsics::{Upgrade, is_old_splice};
use crate::{
    Align, AttrList, AttrPosition, AttrSetId, Attribute, CallKind, CallSite, Context, GlobalId, Value,
};

/// A call to an old intrinsic, in today's form.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UpgradedCall {
    /// The new signature and attributes. It has no bundles.
    pub site: CallSite,
    /// The new arguments.
    pub args: Vec<Value>,
    /// Whether the call keeps its metadata. It always keeps its `!dbg`.
    pub keeps_metadata: bool,
    /// What [`finish_calls`](super::finish_calls) must do once the whole body is there.
    pub unfinished: Option<Unfinished>,
}

impl Upgrade {
    /// Rewrites the call `old` with `args` into a call to `callee`. It keeps what LLVM's upgrade keeps.
    ///
    /// # Errors
    /// If the call was not valid in the old form either.
    pub fn apply(
        self,
        cx: &Context,
        callee: GlobalId,
        old: CallSite,
        args: &[Value],
    ) -> Result<UpgradedCall, &'static str> {
        if matches!(old.kind, CallKind::Invoke | CallKind::CallBr) {
            return Err("this intrinsic can only be the callee of a 'call'");
        }
        let old_types = cx.signature(old.signature).map_or(&[][..], |signature| &signature.params);
        let site = CallSite::new(cx.global(callee).value_type);
        let mut call = UpgradedCall { site, args: args.to_vec(), keeps_metadata: false, unfinished: None };
        match self {
            Self::Name => (call.site, call.keeps_metadata) = (old, true),
            Self::LiteralResult => call.unfinished = Some(Unfinished::LiteralResult),
            Self::Lifetime => {
                call.args.remove(0);
                call.unfinished = Some(Unfinished::Lifetime);
            }
            Self::BlockAlign => {
                const ALIGN: usize = 3;
                let old_attrs = cx.attr_list(old.attrs);
                let kept = (0..args.len()).filter(|&position| position != ALIGN);
                let params: Vec<AttrSetId> =
                    kept.map(|position| old_attrs.get(AttrPosition::Param(position))).collect();
                let [function, result] =
                    [AttrPosition::Function, AttrPosition::Result].map(|position| old_attrs.get(position));
                call.site.attrs = cx.intern_attr_list(AttrList::new(function, result, &params));
                if let Some(align) = call.take_align(cx, ALIGN)? {
                    for pointer in (0..2).filter(|&position| cx.is_ptr(old_types[position])) {
                        call.add_align(cx, pointer, align);
                    }
                }
            }
            Self::MaskedAlign { pointer } => {
                let data = if pointer == 0 { old_types[3] } else { old_types[0] };
                let natural =
                    || cx.abi_align(cx.scalar_type(data)).filter(|_| !cx.is_ptr(old_types[pointer]));
                let align = call.take_align(cx, pointer + 1)?.or_else(natural);
                call.add_align(cx, pointer, align.unwrap_or(Align::ONE));
                (call.site.kind, call.keeps_metadata) = (old.kind, true);
            }
            Self::MoreArguments | Self::CoroutineEnd => {
                call.unfinished = (self == Self::CoroutineEnd).then_some(Unfinished::CoroutineEnd);
                let params = cx.signature(site.signature).map_or(&[][..], |signature| &signature.params);
                call.args.extend(params[old_types.len()..].iter().map(|&ty| cx.const_zero(ty)));
            }
        }
        Ok(call)
    }
}

impl UpgradedCall {
    /// Takes out an argument that is an alignment, or zero for none.
    fn take_align(&mut self, cx: &Context, position: usize) -> Result<Option<Align>, &'static str> {
        match cx.as_u64(self.args.remove(position)) {
            Some(0) => Ok(None),
            bytes if let Some(align) = bytes.and_then(Align::new) => Ok(Some(align)),
            _ => Err("the alignment argument of this intrinsic must be a constant power of two"),
        }
    }

    fn add_align(&mut self, cx: &Context, position: usize, align: Align) {
        let position = AttrPosition::Param(position);
        self.site.attrs = cx.edit_attrs(self.site.attrs, position, |set| set.insert(Attribute::Align(align)));
    }
}

/// If `name` is the old `llvm.vector.splice`, the intrinsic that a call with `args` means. A splice is now to
/// the left or to the right, by the sign of its offset, and this takes the sign off the offset.
pub fn splice_direction(cx: &Context, name: &[u8], args: &mut [Value]) -> Option<&'static [u8]> {
    let last = args.last_mut().filter(|_| is_old_splice(name))?;
    Some(match cx.as_i64(*last) {
        Some(offset @ ..0) => {
            *last = cx.const_i64(cx.type_of(*last), offset.wrapping_neg());
            b"llvm.vector.splice.right"
        }
        _ => b"llvm.vector.splice.left",
    })
}
