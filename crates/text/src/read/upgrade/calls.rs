//! Calls to intrinsics whose parameters have changed.

use std::borrow::Cow;

use llume_ir::{Align, AttrSetId, Attribute, CallKind, CallSite};

use super::intrinsics::is_old_splice;
use super::{Unfinished, Upgrade};
use crate::read::body::BodyParser;
use crate::read::error::{Parsed, fail};

/// In the list of a call's attribute sets, those of the function and the result come first.
const FIRST_ARGUMENT_SET: usize = 2;

impl<'s> BodyParser<'s, '_> {
    /// Rewrites the call whose callee is the operand at `first`. It keeps what LLVM's upgrade keeps.
    pub(in crate::read) fn upgrade_call(
        &mut self,
        upgrade: Upgrade,
        first: usize,
        site: &mut CallSite,
        function_attrs: &mut AttrSetId,
        offset: usize,
    ) -> Parsed {
        let cx = self.cx;
        let Some(callee) = self.gathered.operands[first].as_global() else { return Ok(()) };
        if matches!(site.kind, CallKind::Invoke | CallKind::CallBr) {
            fail!(offset, "this intrinsic can only be the callee of a 'call'");
        }
        let (written, old_types) =
            (site.kind, cx.signature(site.signature).map_or(&[][..], |old| &old.params));
        *site = CallSite::new(cx.global(callee).value_type);
        let args = first + 1;
        self.drops_metadata = true;
        if upgrade != Upgrade::BlockAlign {
            *function_attrs = AttrSetId::EMPTY;
            self.scratch.attribute_sets.fill(AttrSetId::EMPTY);
        }
        match upgrade {
            Upgrade::Name => {}
            Upgrade::LiteralResult => {
                self.gathered.unfinished.push((self.next_inst(), Unfinished::LiteralResult));
            }
            Upgrade::Lifetime => {
                self.gathered.operands.remove(args);
                self.gathered.unfinished.push((self.next_inst(), Unfinished::Lifetime));
            }
            Upgrade::BlockAlign => {
                if let Some(align) = self.take_align(args, 3, offset)? {
                    (0..2)
                        .filter(|&index| cx.is_ptr(old_types[index]))
                        .for_each(|index| self.add_align(index, align));
                }
            }
            Upgrade::MaskedAlign { pointer } => {
                let data = if pointer == 0 { old_types[3] } else { old_types[0] };
                let natural =
                    || cx.abi_align(cx.scalar_type(data)).filter(|_| !cx.is_ptr(old_types[pointer]));
                let align = self.take_align(args, pointer + 1, offset)?.or_else(natural);
                self.add_align(pointer, align.unwrap_or(Align::ONE));
                (site.kind, self.drops_metadata) = (written, false);
            }
            Upgrade::MoreArguments | Upgrade::CoroutineEnd => {
                if upgrade == Upgrade::CoroutineEnd {
                    self.gathered.unfinished.push((self.next_inst(), Unfinished::CoroutineEnd));
                }
                let params = cx.signature(site.signature).map_or(&[][..], |new| &new.params);
                self.gathered.operands.extend(params[old_types.len()..].iter().map(|&ty| cx.const_zero(ty)));
            }
        }
        Ok(())
    }

    /// The name that a call to `name` means. A splice is now to the left or the right, by the sign of its offset.
    pub(in crate::read) fn name_for_call(&mut self, name: Cow<'s, [u8]>) -> Cow<'s, [u8]> {
        let cx = self.cx;
        let Some(last) = self.gathered.operands.last_mut().filter(|_| is_old_splice(&name)) else {
            return name;
        };
        match cx.as_i64(*last) {
            Some(offset @ ..0) => {
                *last = cx.const_i64(cx.type_of(*last), offset.wrapping_neg());
                Cow::Borrowed(b"llvm.vector.splice.right")
            }
            _ => Cow::Borrowed(b"llvm.vector.splice.left"),
        }
    }

    /// Takes out an argument that is an alignment, or zero for none.
    fn take_align(&mut self, args: usize, position: usize, offset: usize) -> Parsed<Option<Align>> {
        self.scratch.attribute_sets.remove(FIRST_ARGUMENT_SET + position);
        match self.cx.as_u64(self.gathered.operands.remove(args + position)) {
            Some(0) => Ok(None),
            bytes if let Some(align) = bytes.and_then(Align::new) => Ok(Some(align)),
            _ => fail!(offset, "the alignment argument of this intrinsic must be a constant power of two"),
        }
    }

    fn add_align(&mut self, position: usize, align: Align) {
        let cx = self.cx;
        let id = &mut self.scratch.attribute_sets[FIRST_ARGUMENT_SET + position];
        let mut set = cx.attr_set(*id).clone();
        set.insert(Attribute::Align(align));
        *id = cx.intern_attr_set(set);
    }
}
