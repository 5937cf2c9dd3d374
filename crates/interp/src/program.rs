//! The module as it is loaded: the address of each global, and its functions, decoded when first called.

use std::rc::Rc;

use llume_ir::{AddrSpace, BlockId, Context, GlobalId, Module, Value};
use rustc_hash::FxHashMap;

use crate::Strictness;
use crate::code::Code;
use crate::names::global_name;
use crate::tbaa::TypeTags;
use crate::traces::Traces;
use crate::types::Types;
use crate::word::Word;

/// The target's `va_list`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VaList {
    /// x86-64 outside Windows: two offsets into saved registers, then the pointer.
    SystemV,
    /// AArch64 outside Apple and Windows: the pointer, two more, then two offsets.
    Aapcs,
    /// Just the pointer.
    Pointer,
}

pub(crate) struct Program<'a> {
    pub(crate) module: &'a Module,
    pub(crate) cx: &'a Context,
    pub(crate) types: Types<'a>,
    /// By the index of the global. An alias has none of its own.
    pub(crate) addresses: Vec<Word>,
    /// The blocks whose address has been taken.
    pub(crate) labels: FxHashMap<(GlobalId, BlockId), Word>,
    pub(crate) labels_by_address: FxHashMap<u64, (GlobalId, BlockId)>,
    pub(crate) code: Vec<Option<Rc<Code>>>,
    /// The thread-local variables that are not constant, with their initializers.
    pub(crate) thread_locals: Vec<(GlobalId, Value)>,
    pub(crate) type_tags: TypeTags,
    pub(crate) traces: Traces,
    /// The first part of the target triple.
    pub(crate) architecture: String,
    pub(crate) pointer_width: u32,
    /// The width of C's `long`.
    pub(crate) long_width: u32,
    pub(crate) va_list: VaList,
    /// Whether a variable argument that is wider than a pointer is aligned to its size.
    pub(crate) aligns_wide_arguments: bool,
}

impl<'a> Program<'a> {
    pub(crate) fn new(module: &'a Module, strictness: Strictness) -> Self {
        let cx = module.context();
        let triple = String::from_utf8_lossy(&cx.triple);
        let pointer_width = cx.data_layout().pointer_bits(AddrSpace::DEFAULT);
        let (windows, apple) = (triple.contains("windows"), triple.contains("apple"));
        let architecture = triple.split('-').next().unwrap_or_default();
        Self {
            module,
            cx,
            types: Types::new(cx),
            addresses: vec![Word::ZERO; cx.global_capacity()],
            labels: FxHashMap::default(),
            labels_by_address: FxHashMap::default(),
            code: vec![None; cx.global_capacity()],
            thread_locals: Vec::new(),
            type_tags: TypeTags::new(strictness),
            traces: Traces::default(),
            architecture: architecture.into(),
            pointer_width,
            long_width: if windows { 32 } else { pointer_width },
            va_list: match architecture {
                "x86_64" | "" if !windows && pointer_width == 64 => VaList::SystemV,
                "aarch64" | "arm64" if !windows && !apple => VaList::Aapcs,
                _ => VaList::Pointer,
            },
            aligns_wide_arguments: !matches!(architecture, "i386" | "i486" | "i586" | "i686"),
        }
    }

    pub(crate) fn pointer_size(&self) -> u64 {
        self.pointer_width.div_ceil(8).into()
    }

    pub(crate) fn name(&self, global: GlobalId) -> String {
        global_name(self.cx, global)
    }

    pub(crate) fn is_local(&self, global: GlobalId) -> bool {
        self.cx.global(global).linkage.is_local()
    }

    pub(crate) fn label_at(&self, address: u64) -> Option<(GlobalId, BlockId)> {
        self.labels_by_address.get(&address).copied()
    }
}
