#![doc = include_str!("../README.md")]

mod attrs;
mod body;
mod builder;
mod call;
mod chains;
mod constant;
mod context;
mod data_layout;
pub mod debug_schema;
mod derivation;
mod effects;
mod func;
mod global;
mod id;
mod int;
mod interner;
mod intrinsic;
mod keyword;
mod layout;
mod metadata;
mod metadata_kind;
mod metadata_merge;
mod module;
mod op;
pub mod parallel;
mod place;
mod report;
mod sequence;
mod types;
mod typing;
pub mod upgrade;
mod value;
mod view;

pub use attrs::{
    AllocKind, AllocSize, Attr, AttrList, AttrListId, AttrPosition, AttrSet, AttrSetId, Attribute, Captures,
    Components, FpClass, MemoryEffects, MemoryKind, ModRef, TypeAttr, UwTable,
};
pub use body::{
    BlockData, Body, DebugAssign, DebugOperand, DebugRecord, DebugRecordKind, InstData, NewInst, Position,
    Use,
};
pub use builder::Builder;
pub use call::{BundleEffect, Call, MemIntrinsic, Promises};
pub use chains::SharedChains;
pub use constant::{AsmFlags, ConstExpr, Constant, FloatBits, InlineAsm};
pub use context::{Context, DuplicateGlobal, Indices, Name};
pub use data_layout::{AddrSpace, Align, DataLayout, DataLayoutError};
pub use derivation::{BaseOffset, Derivation};
pub use effects::MemoryAccess;
pub use func::Func;
pub use global::{
    CodeModel, Comdat, ComdatId, ComdatSelection, DllStorage, Function, Global, GlobalKind, Linkage,
    Sanitizers, TlsModel, UnnamedAddr, Variable, Visibility,
};
pub use id::{Id, PackedOption, Table};
pub use int::ApInt;
pub use intrinsic::Intrinsic;
pub use la_arena;
pub use layout::GepStep;
pub use metadata::{Attachments, DebugLocation, MdContents, MdId, MdNode, Metadata, NamedMetadata};
pub use metadata_kind::MdKind;
pub use module::Module;
pub use op::{
    Access, Alloca, AtomicOrdering, BinOp, BundlesId, CallKind, CallSite, CallingConv, CastOp, Flags,
    FloatPredicate, IntPredicate, Op, RmwOp,
};
pub use place::Place;
pub use report::{Action, Outcome, Reason, Remark, Report, Step};
pub use sequence::Sequence;
pub use types::{
    FloatKind, FunctionType, NamedStruct, NamedStructId, StructType, TargetType, Type, TypeId, VectorType,
};
pub use typing::{MAX_ADDR_SPACE, MAX_INT_WIDTH, MAX_NESTING};
pub use value::{ArgId, BlockId, ConstId, GlobalId, InstId, Value, ValueKind};
pub use view::{BundleShape, CallView, Pairs, View};
