//! LLVM 22's IR in pure Rust: types, constants, attributes, metadata and instructions.
//!
//! A [`Module`] is a [`Context`], which all functions share, and a [`Body`] for each definition.
//! Analyses take a [`Func`], which pairs the two, and match on [`View`]s. Passes take `&Context` and
//! `&mut Body`, so that threads can work on different bodies at once, and tell a [`Report`] what they did.
//!
//! ```
//! use llume_ir::{BinOp, Body, Builder, Flags, Module, TypeId, View};
//!
//! let mut module = Module::new();
//! let signature = module.context().function_type(TypeId::I32, &[TypeId::I32]);
//! let twice = module.context_mut().add_function("twice", signature)?;
//!
//! let mut body = Body::new(module.context(), twice);
//! let mut build = Builder::in_new_block(module.context(), &mut body);
//! let sum = build.binary(BinOp::Add, Flags::NSW, build.arg(0), build.arg(0));
//! build.ret(Some(sum));
//! module.set_body(body);
//!
//! let func = module.find_func("twice").unwrap();
//! let user = func.uses(sum).next().unwrap().user;
//! assert!(matches!(func.view(user), View::Ret { .. }));
//! # Ok::<(), llume_ir::DuplicateGlobal>(())
//! ```

mod attrs;
mod body;
mod builder;
mod call;
mod constant;
mod context;
mod data_layout;
pub mod debug_schema;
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
mod report;
mod types;
mod value;
mod view;

pub use attrs::{
    AllocKind, AllocSize, Attr, AttrList, AttrListId, AttrPosition, AttrSet, AttrSetId, Attribute, Captures,
    Components, FpClass, MemoryEffects, MemoryKind, ModRef, TypeAttr, UwTable,
};
pub use body::{Body, DebugAssign, DebugOperand, DebugRecord, DebugRecordKind, Position, Use};
pub use builder::Builder;
pub use call::{BundleEffect, Call, Promises};
pub use constant::{AsmFlags, ConstExpr, Constant, FloatBits, InlineAsm};
pub use context::{Context, DuplicateGlobal, Indices, Name};
pub use data_layout::{Align, DataLayout, DataLayoutError};
pub use effects::MemoryAccess;
pub use func::Func;
pub use global::{
    CodeModel, Comdat, ComdatId, ComdatSelection, DllStorage, Function, Global, GlobalKind, Linkage,
    Sanitizers, TlsModel, UnnamedAddr, Variable, Visibility,
};
pub use id::{Id, Table};
pub use int::ApInt;
pub use intrinsic::Intrinsic;
pub use layout::GepStep;
pub use metadata::{Attachments, DebugLocation, MdContents, MdId, MdNode, Metadata, NamedMetadata};
pub use metadata_kind::MdKind;
pub use module::Module;
pub use op::{
    Access, Alloca, AtomicOrdering, BinOp, BundlesId, CallKind, CallSite, CallingConv, CastOp, Flags,
    FloatPredicate, IntPredicate, Op, RmwOp,
};
pub use report::{Action, Outcome, Place, Reason, Remark, Report, Step};
pub use types::{
    AddrSpace, FloatKind, FunctionType, NamedStruct, NamedStructId, StructType, TargetType, Type, TypeId,
    VectorType,
};
pub use value::{ArgId, BlockId, ConstId, GlobalId, InstId, Value, ValueKind};
pub use view::{BundleShape, CallView, Pairs, View};
