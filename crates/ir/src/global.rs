//! Global variables, functions, aliases and ifuncs, apart from the functions' bodies.

use crate::keyword::keywords;
use crate::{
    AddrSpace, Align, AttrListId, AttrSetId, CallingConv, Intrinsic, MdId, MdKind, Name, TypeId, Value,
};

crate::define_id! {
    /// A [`Comdat`] of the module.
    #[derive(PartialOrd, Ord)]
    pub struct ComdatId;
}

keywords! {
    /// How a symbol links with others of its name.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Linkage {
        #[default]
        External = "external",
        Private = "private",
        Internal = "internal",
        AvailableExternally = "available_externally",
        LinkOnce = "linkonce",
        LinkOnceOdr = "linkonce_odr",
        Weak = "weak",
        WeakOdr = "weak_odr",
        Common = "common",
        Appending = "appending",
        ExternWeak = "extern_weak",
    }
}

impl Linkage {
    /// Whether no other module can name the symbol.
    pub const fn is_local(self) -> bool {
        matches!(self, Self::Private | Self::Internal)
    }

    /// Whether the linker may pick a definition that does something else.
    pub const fn is_interposable(self) -> bool {
        matches!(self, Self::LinkOnce | Self::Weak | Self::Common | Self::ExternWeak)
    }

    /// Whether the linker keeps this very definition, and not another or a differently optimized copy.
    pub const fn is_exact(self) -> bool {
        matches!(self, Self::External | Self::Private | Self::Internal)
    }
}

keywords! {
    /// Who can see a symbol.
    #[derive(Default)]
    pub enum Visibility {
        #[default]
        Default = "default",
        Hidden = "hidden",
        Protected = "protected",
    }
}

keywords! {
    /// Whether a symbol comes from, or goes into, a DLL.
    pub enum DllStorage {
        Import = "dllimport",
        Export = "dllexport",
    }
}

keywords! {
    /// How a thread-local variable is reached. A bare `thread_local` is general dynamic.
    pub enum TlsModel {
        GeneralDynamic = "generaldynamic",
        LocalDynamic = "localdynamic",
        InitialExec = "initialexec",
        LocalExec = "localexec",
    }
}

keywords! {
    /// Where a global's address does not matter.
    pub enum UnnamedAddr {
        InModule = "local_unnamed_addr",
        Everywhere = "unnamed_addr",
    }
}

keywords! {
    /// The code model that a variable asks for.
    #[non_exhaustive]
    pub enum CodeModel {
        Tiny = "tiny",
        Small = "small",
        Kernel = "kernel",
        Medium = "medium",
        Large = "large",
    }
}

keywords! {
    /// How the linker picks among comdats of one name.
    pub enum ComdatSelection {
        Any = "any",
        ExactMatch = "exactmatch",
        Largest = "largest",
        NoDeduplicate = "nodeduplicate",
        SameSize = "samesize",
    }
}

/// A group of globals that the linker keeps or drops together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comdat {
    /// Its name, without the `$`.
    pub name: Name,
    /// How the linker picks one.
    pub selection: ComdatSelection,
}

bitflags::bitflags! {
    /// What sanitizers do with a variable.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Sanitizers: u8 {
        /// `no_sanitize_address`
        const NO_ADDRESS = 1;
        /// `no_sanitize_hwaddress`
        const NO_HWADDRESS = 2;
        /// `sanitize_memtag`
        const MEMTAG = 4;
        /// `sanitize_address_dyninit`
        const ADDRESS_DYNINIT = 8;
    }
}

/// What only a global variable has.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Variable {
    /// Its first contents, or `None` for a declaration.
    pub initializer: Option<Value>,
    /// `constant`, not `global`.
    pub is_constant: bool,
    /// `externally_initialized`
    pub externally_initialized: bool,
    /// `code_model`
    pub code_model: Option<CodeModel>,
    /// Its sanitizer keywords.
    pub sanitizers: Sanitizers,
    /// Its attribute group.
    pub attrs: Option<AttrSetId>,
}

/// What only a function has.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Function {
    /// Its calling convention.
    pub calling_conv: CallingConv,
    /// Its attributes, on every position.
    pub attrs: AttrListId,
    /// `gc`
    pub gc: Option<Name>,
    /// `prefix`
    pub prefix: Option<Value>,
    /// `prologue`
    pub prologue: Option<Value>,
    /// `personality`
    pub personality: Option<Value>,
    pub(crate) intrinsic: Option<Intrinsic>,
    pub(crate) has_body: bool,
}

impl Function {
    /// The intrinsic that this declares.
    #[inline]
    pub fn intrinsic(&self) -> Option<Intrinsic> {
        self.intrinsic
    }

    /// Whether the module defines this function.
    #[inline]
    pub fn has_body(&self) -> bool {
        self.has_body
    }
}

/// What a [`Global`] is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum GlobalKind {
    /// A variable or constant.
    Variable(Variable),
    /// A function.
    Function(Function),
    /// Another name for this address.
    Alias(Value),
    /// A function that this resolver picks when the program loads.
    IFunc(Value),
}

/// A symbol of the module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Global {
    pub(crate) name: Option<Name>,
    pub(crate) removed: bool,
    /// What it is.
    pub kind: GlobalKind,
    /// The type of a variable's contents, or a function's signature.
    pub value_type: TypeId,
    /// The space that its address is in.
    pub addr_space: AddrSpace,
    /// Its linkage.
    pub linkage: Linkage,
    /// Whether `dso_local` is said. Local linkage and hidden or protected visibility imply it.
    pub dso_local: bool,
    /// Its visibility.
    pub visibility: Visibility,
    /// Its DLL storage class.
    pub dll_storage: Option<DllStorage>,
    /// `thread_local`
    pub thread_local: Option<TlsModel>,
    /// `unnamed_addr` or `local_unnamed_addr`
    pub unnamed_addr: Option<UnnamedAddr>,
    /// `section`
    pub section: Option<Name>,
    /// `partition`
    pub partition: Option<Name>,
    /// `comdat`
    pub comdat: Option<ComdatId>,
    /// `align`
    pub align: Option<Align>,
    /// Its metadata. A kind may come more than once.
    pub metadata: Vec<(MdKind, MdId)>,
}

impl Global {
    /// An external global with nothing else said. It gets its name when it joins a module.
    pub fn new(value_type: TypeId, kind: GlobalKind) -> Self {
        Self {
            name: None,
            removed: false,
            kind,
            value_type,
            addr_space: AddrSpace::DEFAULT,
            linkage: Linkage::External,
            dso_local: false,
            visibility: Visibility::Default,
            dll_storage: None,
            thread_local: None,
            unnamed_addr: None,
            section: None,
            partition: None,
            comdat: None,
            align: None,
            metadata: Vec::new(),
        }
    }

    /// Its name, or `None` for a numbered one such as `@0`.
    #[inline]
    pub fn name(&self) -> Option<Name> {
        self.name
    }

    /// Whether it has been taken out of the module. Only metadata may still name it.
    pub fn is_removed(&self) -> bool {
        self.removed
    }

    /// The first `!dbg` attachment: a function's `DISubprogram`, or a variable's `DIGlobalVariableExpression`.
    pub fn debug_info(&self) -> Option<MdId> {
        self.metadata.iter().find(|attached| attached.0 == MdKind::DBG).map(|attached| attached.1)
    }

    /// The function that this is.
    #[inline]
    pub fn as_function(&self) -> Option<&Function> {
        if let GlobalKind::Function(function) = &self.kind { Some(function) } else { None }
    }

    /// The function that this is, for editing.
    pub fn as_function_mut(&mut self) -> Option<&mut Function> {
        if let GlobalKind::Function(function) = &mut self.kind { Some(function) } else { None }
    }

    /// The variable that this is.
    #[inline]
    pub fn as_variable(&self) -> Option<&Variable> {
        if let GlobalKind::Variable(variable) = &self.kind { Some(variable) } else { None }
    }

    /// The variable that this is, for editing.
    pub fn as_variable_mut(&mut self) -> Option<&mut Variable> {
        if let GlobalKind::Variable(variable) = &mut self.kind { Some(variable) } else { None }
    }

    /// Whether another module has to define this.
    #[inline]
    pub fn is_declaration(&self) -> bool {
        match &self.kind {
            GlobalKind::Variable(variable) => variable.initializer.is_none(),
            GlobalKind::Function(function) => !function.has_body,
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => false,
        }
    }

    /// Whether the symbol resolves within the same executable or shared library.
    pub fn is_dso_local(&self) -> bool {
        let hidden = self.visibility != Visibility::Default && self.linkage != Linkage::ExternWeak;
        self.dso_local || self.linkage.is_local() || hidden
    }

    /// The constants that this global refers to, outside any body and metadata.
    pub fn operands(&self) -> impl Iterator<Item = Value> + use<> {
        let operands = match &self.kind {
            GlobalKind::Variable(variable) => [variable.initializer, None, None],
            GlobalKind::Function(function) => [function.prefix, function.prologue, function.personality],
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => [Some(*target), None, None],
        };
        operands.into_iter().flatten()
    }
}
