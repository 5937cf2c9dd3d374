//! Values: everything that can be an operand.

use std::fmt;
use std::num::NonZeroU32;

use la_arena::Idx;

use crate::{BlockData, Id, InstData};

/// An instruction of one [`Body`](crate::Body). It can key an [`ArenaMap`](la_arena::ArenaMap) or a
/// [`Table`](crate::Table).
pub type InstId = Idx<InstData>;

/// A basic block of one [`Body`](crate::Body). It can key an [`ArenaMap`](la_arena::ArenaMap) or a
/// [`Table`](crate::Table).
pub type BlockId = Idx<BlockData>;

crate::define_id! {
    /// An argument of one [`Body`](crate::Body). Its index is its position.
    #[derive(PartialOrd, Ord)]
    pub struct ArgId;
    /// A global variable, function, alias or ifunc.
    #[derive(PartialOrd, Ord)]
    pub struct GlobalId;
    /// An interned [`Constant`](crate::Constant). Equal constants have equal ids.
    pub struct ConstId;
}

/// An operand, in 4 bytes. Instructions, arguments and blocks mean something only in their own body.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(NonZeroU32);

/// A [`Value`], unpacked for matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueKind {
    /// The result of an instruction.
    Inst(InstId),
    /// An argument of the function.
    Arg(ArgId),
    /// The address of a global.
    Global(GlobalId),
    /// Any other constant.
    Const(ConstId),
    /// A block, as the target of a terminator or the source of a phi's input.
    Block(BlockId),
}

const TAG_BITS: u32 = 3;
const INST: u32 = 1;
const ARG: u32 = 2;
const GLOBAL: u32 = 3;
const CONST: u32 = 4;
const BLOCK: u32 = 5;

impl Value {
    #[inline]
    const fn pack(tag: u32, index: usize) -> Self {
        assert!(index >> (32 - TAG_BITS) == 0, "more than 2^29 values of one kind");
        Self(NonZeroU32::new((index as u32) << TAG_BITS | tag).expect("tags are not zero"))
    }

    #[inline]
    fn tag(self) -> u32 {
        self.0.get() & ((1 << TAG_BITS) - 1)
    }

    #[inline]
    fn index(self) -> usize {
        (self.0.get() >> TAG_BITS) as usize
    }

    /// What this value is.
    #[inline]
    pub fn kind(self) -> ValueKind {
        match self.tag() {
            INST => ValueKind::Inst(InstId::new(self.index())),
            ARG => ValueKind::Arg(ArgId::new(self.index())),
            GLOBAL => ValueKind::Global(GlobalId::new(self.index())),
            CONST => ValueKind::Const(ConstId::new(self.index())),
            _ => ValueKind::Block(BlockId::new(self.index())),
        }
    }

    /// Whether this is a global's address or another constant, and so means the same in every body.
    #[inline]
    pub fn is_constant(self) -> bool {
        matches!(self.tag(), GLOBAL | CONST)
    }

    /// Whether this is an instruction's result or an argument.
    #[inline]
    pub fn is_local(self) -> bool {
        matches!(self.tag(), INST | ARG)
    }

    /// Its place in a body with so many arguments, whose instructions come after those.
    #[inline]
    pub(crate) fn local_index(self, arguments: usize) -> Option<usize> {
        self.is_local().then(|| self.index() + if self.tag() == INST { arguments } else { 0 })
    }

    pub(crate) const fn builtin_constant(index: usize) -> Self {
        Self::pack(CONST, index)
    }
}

macro_rules! conversions {
    ($($id:ident $tag:ident $unpack:ident,)*) => {$(
        impl From<$id> for Value {
            #[inline]
            fn from(id: $id) -> Self {
                Self::pack($tag, id.index())
            }
        }

        impl Value {
            #[doc = concat!("The [`", stringify!($id), "`] that this value is, if it is one.")]
            #[inline]
            pub fn $unpack(self) -> Option<$id> {
                (self.tag() == $tag).then(|| $id::new(self.index()))
            }
        }
    )*};
}

conversions! {
    InstId INST as_inst,
    ArgId ARG as_arg,
    GlobalId GLOBAL as_global,
    ConstId CONST as_const,
    BlockId BLOCK as_block,
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}
