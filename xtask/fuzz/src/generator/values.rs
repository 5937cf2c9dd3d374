//! What the generator knows of the values in scope. These invariants are why programs are defined.

use std::fmt;

use super::effects::Origins;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Int(u32),
    Float,
    Double,
    Vector { lanes: u32, bits: u32 },
}

pub(super) const BOOL: Type = Type::Int(1);
pub(super) const I8: Type = Type::Int(8);
pub(super) const I32: Type = Type::Int(32);
pub(super) const I64: Type = Type::Int(64);

impl Type {
    /// The width of one lane.
    pub(super) fn bits(self) -> u32 {
        match self {
            Self::Int(bits) | Self::Vector { bits, .. } => bits,
            Self::Float => 32,
            Self::Double => 64,
        }
    }

    pub(super) fn bytes(self) -> u32 {
        match self {
            Self::Vector { lanes, bits } => lanes * bits / 8,
            _ => self.bits().div_ceil(8),
        }
    }

    /// The type as it is spelled in the name of an intrinsic.
    pub(super) fn suffix(self) -> String {
        match self {
            Self::Int(bits) => format!("i{bits}"),
            Self::Float | Self::Double => format!("f{}", self.bits()),
            Self::Vector { lanes, bits } => format!("v{lanes}i{bits}"),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(bits) => write!(out, "i{bits}"),
            Self::Float => out.write_str("float"),
            Self::Double => out.write_str("double"),
            Self::Vector { lanes, bits } => write!(out, "<{lanes} x i{bits}>"),
        }
    }
}

/// How far a number can be trusted, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// The same in every run. It may decide a branch, and be printed.
    Exact,
    /// The same in every run, or poison.
    MaybePoison,
    /// Some bits may be undef too. It is only moved, frozen and shown.
    MaybeUndef,
}

/// An integer. Floats and vectors live only inside one statement.
#[derive(Clone)]
pub(super) struct Number {
    pub(super) name: String,
    pub(super) ty: Type,
    pub(super) trust: Trust,
}

impl Number {
    pub(super) fn exact(name: String, ty: Type) -> Self {
        Self { name, ty, trust: Trust::Exact }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.ty, self.name)
    }
}

/// What a pointer points to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    /// So many bytes that are always exact.
    Data(u32),
    /// So many bytes that may be undef or poison.
    Junk(u32),
    /// [`NODE_DATA`] exact bytes, a pointer to a node, and a field that [`super::plan::Spare`] describes.
    /// What a node points to lives at least as long as the node.
    Node,
}

pub(super) const NODE_DATA: u32 = 8;
pub(super) const NODE_LINK: u32 = 8;
pub(super) const NODE_SPARE: u32 = 16;

impl Target {
    pub(super) fn bytes(self) -> u32 {
        match self {
            Self::Data(bytes) | Self::Junk(bytes) => bytes,
            Self::Node => NODE_SPARE + 8,
        }
    }

    /// The bytes that hold numbers.
    pub(super) fn numbers(self) -> Self {
        if self == Self::Node { Self::Data(NODE_DATA) } else { self }
    }

    pub(super) fn serves_as(self, wanted: Self) -> bool {
        match (self.numbers(), wanted) {
            (_, Self::Node) => self == Self::Node,
            (Self::Data(has), Self::Data(needs)) | (Self::Junk(has), Self::Junk(needs)) => has >= needs,
            _ => false,
        }
    }
}

/// How deeply a scope is nested. An object dies with its scope, so a smaller depth is a longer life.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(pub(super) u8);

impl Depth {
    pub(super) const FOREVER: Self = Self(0);
    pub(super) const CALLER: Self = Self(1);
    pub(super) const FUNCTION: Self = Self(2);
}

/// Tells apart the objects that one activation of a function knows for certain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ObjectId(pub(super) u32);

/// A pointer that can be accessed.
#[derive(Clone)]
pub(super) struct Pointer {
    pub(super) name: String,
    pub(super) target: Target,
    pub(super) align: u32,
    /// The object lives at least this long; exactly this long if `object` is known.
    pub(super) life: Depth,
    pub(super) object: Option<ObjectId>,
    pub(super) origins: Origins,
    pub(super) writable: bool,
    /// It may be stored in the global `@loan`, which the object's owner resets when the object dies.
    pub(super) lendable: bool,
    /// Scoped-alias metadata for the accesses through it.
    pub(super) scope: String,
}

impl Pointer {
    /// A pointer of which no more is known than its contract.
    pub(super) fn unknown(name: String, target: Target, life: Depth, origins: Origins) -> Self {
        let (lendable, scope) = (life == Depth::FOREVER, String::new());
        Self { name, target, align: 8, life, object: None, origins, writable: true, lendable, scope }
    }

    pub(super) fn renamed(&self, name: String) -> Self {
        Self { name, ..self.clone() }
    }

    /// What holds for a value that is one of the two.
    pub(super) fn either(&self, other: &Self, name: String) -> Self {
        Self {
            name,
            target: if other.target.serves_as(self.target) { self.target } else { other.target },
            align: self.align.min(other.align),
            life: self.life.max(other.life),
            object: self.object.filter(|_| self.object == other.object && self.life == other.life),
            origins: self.origins | other.origins,
            writable: self.writable && other.writable,
            lendable: self.lendable && other.lendable,
            scope: String::new(),
        }
    }
}

/// What is asked of a pointer.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub(super) target: Target,
    pub(super) align: u32,
    pub(super) life: Depth,
    pub(super) writable: bool,
    pub(super) lendable: bool,
}

impl Need {
    pub(super) fn to_read(target: Target) -> Self {
        Self { target, align: 1, life: Depth(u8::MAX), writable: false, lendable: false }
    }

    pub(super) fn to_write(target: Target) -> Self {
        Self { writable: true, ..Self::to_read(target) }
    }

    pub(super) fn node(life: Depth) -> Self {
        Self { align: 8, life, ..Self::to_write(Target::Node) }
    }

    pub(super) fn is_met_by(self, pointer: &Pointer) -> bool {
        pointer.target.serves_as(self.target)
            && pointer.align >= self.align
            && pointer.life <= self.life
            && (pointer.writable || !self.writable)
            && (pointer.lendable || !self.lendable)
    }

    /// The pointer that meets this need and no more.
    pub(super) fn promise(self, name: String, origins: Origins) -> Pointer {
        let unknown = Pointer::unknown(name, self.target, self.life, origins);
        let lendable = self.lendable || unknown.lendable;
        Pointer { align: self.align, writable: self.writable, lendable, ..unknown }
    }
}

/// What must hold before a value may be used.
#[derive(Clone)]
pub(super) enum Guard {
    Flag(String),
    NotNull(String),
}

#[derive(Clone)]
pub(super) enum Value {
    Number(Number),
    Pointer(Pointer),
    /// An exact number that is neither 0 nor -1.
    Divisor(Number),
    /// A flag that is always false, though no analysis can tell.
    Never(String),
    /// A pointer that may be null, misaligned, dangling or poison.
    Wild(String),
    /// The address of a function with the handlers' signature.
    Handler(String),
    /// It is the inner value where the guard holds, and anything elsewhere.
    Guarded(Guard, Box<Value>),
}

impl Value {
    pub(super) fn life(&self) -> Depth {
        match self {
            Self::Pointer(pointer) => pointer.life,
            Self::Guarded(_, inner) => inner.life(),
            _ => Depth::FOREVER,
        }
    }
}
