//! LLVM's target-independent intrinsics: their names, types and attributes.

mod shape;
mod signature;
mod table;
mod traits;

pub use table::Intrinsic;
use table::{ROWS, Row};
use traits::OperandTraits;

use crate::{AttrList, AttrListId, Context, TypeId};

impl Intrinsic {
    /// The intrinsic that a function called `name` is, or `None` if the name does not start with `llvm.`.
    ///
    /// The types that end the name of an overloaded intrinsic play no part.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        let name = name.strip_prefix(b"llvm.")?;
        let mut stem = name;
        loop {
            if let Ok(index) = ROWS.binary_search_by(|row| row.name.as_bytes().cmp(stem)) {
                let intrinsic = ROWS[index].intrinsic;
                let fits = stem.len() == name.len() || intrinsic.is_overloaded();
                return Some(if fits { intrinsic } else { Self::Other });
            }
            match stem.iter().rposition(|&byte| byte == b'.') {
                Some(dot) => stem = &stem[..dot],
                None => return Some(Self::Other),
            }
        }
    }

    /// The name without `llvm.` and without types, such as `lifetime.start`. [`Other`](Self::Other) has none.
    pub fn stem(self) -> Option<&'static str> {
        self.row().map(|row| row.name)
    }

    /// Whether it comes in several types, which end its name.
    pub fn is_overloaded(self) -> bool {
        self.row()
            .is_some_and(|row| row.results.iter().chain(row.params).any(|slot| slot.shape.is_overloaded()))
    }

    /// The attributes that LLVM gives a declaration of the intrinsic, whatever its text says.
    ///
    /// There are none for [`Other`](Self::Other), and for a signature that does not fit.
    pub fn attributes(self, cx: &Context, signature: TypeId) -> Option<AttrListId> {
        let row = self.row().filter(|_| self.accepts(cx, signature))?;
        let signature = cx.signature(signature)?;
        let set = |traits: OperandTraits, ty| cx.intern_attr_set(traits.attributes(cx, ty));
        let result =
            set(row.results.first().map_or(OperandTraits::empty(), |slot| slot.traits), signature.result);
        let params: Vec<_> =
            row.params.iter().zip(&signature.params).map(|(slot, &ty)| set(slot.traits, ty)).collect();
        Some(cx.intern_attr_list(AttrList::new(cx.intern_attr_set(row.traits.attributes()), result, &params)))
    }

    fn row(self) -> Option<&'static Row> {
        ROWS.get(self as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_sorted() {
        assert!(ROWS.is_sorted_by_key(|row| row.name));
    }

    #[test]
    fn the_longest_stem_wins() {
        let named = |name: &str| Intrinsic::from_name(name.as_bytes());
        assert_eq!(named("llvm.memcpy.p0.p0.i64"), Some(Intrinsic::Memcpy));
        assert_eq!(named("llvm.memcpy.inline.p0.p0.i64"), Some(Intrinsic::MemcpyInline));
        assert_eq!(named("llvm.trap"), Some(Intrinsic::Trap));
        assert_eq!(named("llvm.trap.i32"), Some(Intrinsic::Other));
        assert_eq!(named("llvm.x86.sse2.pause"), Some(Intrinsic::Other));
        assert_eq!(named("memcpy"), None);
    }
}
