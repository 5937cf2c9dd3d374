//! Everything in a module but the bodies of its functions.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::interner::Interner;
use crate::metadata::MetadataStore;
use crate::types::{BUILTIN_TYPES, TypeEntry};
use crate::{
    AttrList, AttrListId, AttrPosition, AttrSet, Comdat, ComdatId, Constant, DataLayout, Function, Global,
    GlobalId, GlobalKind, Intrinsic, NamedStruct, NamedStructId, Table, TypeId, Value,
};

crate::define_id! {
    /// An interned string of bytes, which need not be UTF-8.
    pub struct Name;
    /// The interned indices of an `extractvalue` or `insertvalue`.
    pub struct Indices;
}

/// Everything in a module but the bodies of its functions: what all bodies share.
///
/// Types, constants, attributes, metadata and names are made through `&Context`, from any thread.
/// The numbers in their ids therefore differ from run to run, and must never decide an order.
#[derive(Clone)]
pub struct Context {
    names: Interner<Box<[u8]>>,
    indices: Interner<Box<[u32]>>,
    pub(crate) types: Interner<TypeEntry>,
    pub(crate) has_layouts: OnceLock<()>,
    pub(crate) named_structs: Table<NamedStructId, NamedStruct>,
    pub(crate) constants: Interner<(TypeId, Constant)>,
    pub(crate) attr_sets: Interner<AttrSet>,
    pub(crate) attr_lists: Interner<AttrList>,
    pub(crate) metadata: MetadataStore,
    pub(crate) semantic_interposition: OnceLock<bool>,
    globals: Table<GlobalId, Global>,
    by_name: FxHashMap<Name, GlobalId>,
    comdats: Table<ComdatId, Comdat>,
    data_layout: DataLayout,
    /// `target triple`, or nothing.
    pub triple: Vec<u8>,
    /// `source_filename`
    pub source_filename: Option<Vec<u8>>,
    /// The text of all `module asm` lines, each ending in a newline.
    pub module_asm: Vec<u8>,
    /// Whether passes may rely on the module's `!callees`. No file says so: LLVM's `mergefunc`, which rustc runs by default,
    /// merges functions that differ in their lists, and leaves one that is false.
    pub callee_lists_are_proved: bool,
}

/// Why a global could not be added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("@{} is already defined", name.escape_ascii())]
#[non_exhaustive]
pub struct DuplicateGlobal {
    name: Vec<u8>,
    /// The global that has the name.
    pub existing: GlobalId,
}

impl Default for Context {
    fn default() -> Self {
        let cx = Self {
            names: Interner::default(),
            indices: Interner::default(),
            types: Interner::default(),
            has_layouts: OnceLock::new(),
            named_structs: Table::default(),
            constants: Interner::default(),
            attr_sets: Interner::default(),
            attr_lists: Interner::default(),
            metadata: MetadataStore::default(),
            semantic_interposition: OnceLock::new(),
            globals: Table::default(),
            by_name: FxHashMap::default(),
            comdats: Table::default(),
            data_layout: DataLayout::default(),
            triple: Vec::new(),
            source_filename: None,
            module_asm: Vec::new(),
            callee_lists_are_proved: false,
        };
        for ty in BUILTIN_TYPES {
            cx.intern_type(ty.clone());
        }
        cx.add_builtin_constants();
        cx.intern_attr_set(AttrSet::default());
        cx.intern_attr_list(AttrList::default());
        cx
    }
}

/// Names, the target and globals.
impl Context {
    /// Moves the types, constants, attributes and names that were made so far to where they are quickest to read.
    /// No id changes. The reader and [`Module::run_on_bodies`](crate::Module::run_on_bodies) do this.
    pub fn pack(&mut self) {
        self.types.pack();
        self.constants.pack();
        self.attr_sets.pack();
        self.attr_lists.pack();
        self.names.pack();
        self.metadata.attachments.pack();
    }

    /// The id of a string.
    pub fn intern_name(&self, name: impl AsRef<[u8]>) -> Name {
        Name::new(self.names.intern_borrowed(name.as_ref()))
    }

    /// The string behind an id.
    #[inline]
    pub fn name(&self, name: Name) -> &[u8] {
        self.names.get(name.index())
    }

    /// The id of a list of indices.
    pub fn intern_indices(&self, indices: &[u32]) -> Indices {
        Indices::new(self.indices.intern_borrowed(indices))
    }

    /// The indices behind an id.
    #[inline]
    pub fn indices(&self, indices: Indices) -> &[u32] {
        self.indices.get(indices.index())
    }

    /// `target datalayout`
    #[inline]
    pub fn data_layout(&self) -> &DataLayout {
        &self.data_layout
    }

    /// Sets `target datalayout`.
    pub fn set_data_layout(&mut self, layout: DataLayout) {
        self.data_layout = layout;
        self.forget_layouts();
    }

    /// Adds a global after all others. An empty name makes it a numbered one.
    ///
    /// # Errors
    /// If another global has the name.
    pub fn add_global(
        &mut self,
        name: impl AsRef<[u8]>,
        global: Global,
    ) -> Result<GlobalId, DuplicateGlobal> {
        self.add_global_as(self.name_unless_empty(name.as_ref()), global)
    }

    /// Makes room for this many more globals.
    pub fn reserve_globals(&mut self, more: usize) {
        self.globals.reserve(more);
        self.by_name.reserve(more);
    }

    /// As [`Context::add_global`], with a name that is already interned, or with none.
    ///
    /// # Errors
    /// If another global has the name.
    pub fn add_global_as(&mut self, name: Option<Name>, global: Global) -> Result<GlobalId, DuplicateGlobal> {
        let id = GlobalId::new(self.globals.len());
        self.claim_name(name, id)?;
        self.globals.push(Global { name, ..Global::new(global.value_type, GlobalKind::Alias(Value::NULL)) });
        self.redefine_global(id, global);
        Ok(id)
    }

    /// Declares an external function with no attributes.
    ///
    /// # Errors
    /// If another global has the name.
    pub fn add_function(
        &mut self,
        name: impl AsRef<[u8]>,
        signature: TypeId,
    ) -> Result<GlobalId, DuplicateGlobal> {
        let mut function = Global::new(signature, GlobalKind::Function(Function::default()));
        function.addr_space = self.data_layout.program_space();
        self.add_global(name, function)
    }

    /// The declaration of an intrinsic with this signature, which is added if it is new. There is none if
    /// the signature does not fit the intrinsic.
    ///
    /// Anything else that has the name, such as an unused declaration of the wrong type, gets the suffix `.invalid`.
    pub fn declare_intrinsic(&mut self, intrinsic: Intrinsic, signature: TypeId) -> Option<GlobalId> {
        let (name, attrs) = (intrinsic.full_name(self, signature)?, intrinsic.attributes(self, signature)?);
        if let Some(known) = self.find_global(&name) {
            if self.function(known).is_some() && self.global(known).value_type == signature {
                return Some(known);
            }
            self.rename_global(known, self.unused_global_name(&[&name[..], b".invalid"].concat())).ok()?;
        }
        let id = self.add_function(name, signature).ok()?;
        self.global_mut(id).as_function_mut()?.attrs = attrs;
        Some(id)
    }

    /// Changes a function's attributes at one position. Any other global stays as it is.
    pub fn edit_function_attrs(
        &mut self,
        id: GlobalId,
        position: AttrPosition,
        edit: impl FnOnce(&mut AttrSet),
    ) {
        if let Some(attrs) = self.function(id).map(|old| self.edit_attrs(old.attrs, position, edit))
            && let Some(function) = self.global_mut(id).as_function_mut()
        {
            function.attrs = attrs;
        }
    }

    /// Replaces everything about a global but its name and its body.
    pub fn redefine_global(&mut self, id: GlobalId, mut global: Global) {
        let old = &self.globals[id];
        (global.name, global.removed) = (old.name, old.removed);
        if let GlobalKind::Function(function) = &mut global.kind {
            function.has_body = old.as_function().is_some_and(Function::has_body);
            function.intrinsic = Intrinsic::from_name(self.global_name(id));
        }
        self.globals[id] = global;
    }

    /// Gives a global another name, or with an empty one makes it numbered.
    ///
    /// # Errors
    /// If another global has the name.
    pub fn rename_global(&mut self, id: GlobalId, name: impl AsRef<[u8]>) -> Result<(), DuplicateGlobal> {
        let claimed = self.name_unless_empty(name.as_ref());
        self.claim_name(claimed, id)?;
        let global = &mut self.globals[id];
        if let Some(old) = std::mem::replace(&mut global.name, claimed).filter(|&old| Some(old) != claimed) {
            self.by_name.remove(&old);
        }
        if let Some(function) = global.as_function_mut() {
            function.intrinsic = Intrinsic::from_name(name.as_ref());
        }
        Ok(())
    }

    fn name_unless_empty(&self, name: &[u8]) -> Option<Name> {
        (!name.is_empty()).then(|| self.intern_name(name))
    }

    fn claim_name(&mut self, name: Option<Name>, id: GlobalId) -> Result<(), DuplicateGlobal> {
        let Some(name) = name else { return Ok(()) };
        let existing = *self.by_name.entry(name).or_insert(id);
        if existing == id {
            Ok(())
        } else {
            Err(DuplicateGlobal { name: self.name(name).to_vec(), existing })
        }
    }

    pub(crate) fn mark_removed(&mut self, id: GlobalId) {
        let global = &mut self.globals[id];
        if !std::mem::replace(&mut global.removed, true)
            && let Some(name) = global.name
        {
            self.by_name.remove(&name);
        }
    }

    /// A global.
    #[inline]
    pub fn global(&self, id: GlobalId) -> &Global {
        &self.globals[id]
    }

    /// A global, for editing.
    pub fn global_mut(&mut self, id: GlobalId) -> &mut Global {
        &mut self.globals[id]
    }

    /// The globals, in order.
    pub fn globals(&self) -> impl DoubleEndedIterator<Item = (GlobalId, &Global)> + Clone {
        self.globals.iter().filter(|(_, global)| !global.removed)
    }

    /// One more than the largest index of a global: the length of a table keyed by them.
    #[inline]
    pub fn global_capacity(&self) -> usize {
        self.globals.len()
    }

    /// A global's name without the `@`, which is empty for a numbered one.
    #[inline]
    pub fn global_name(&self, id: GlobalId) -> &[u8] {
        self.globals[id].name.map_or(&[], |name| self.name(name))
    }

    /// The global with this name.
    pub fn find_global(&self, name: impl AsRef<[u8]>) -> Option<GlobalId> {
        self.by_name.get(&Name::new(self.names.find_borrowed(name.as_ref())?)).copied()
    }

    /// A name that no global has: `stem`, or else the first of `stem.1`, `stem.2` and so on.
    pub fn unused_global_name(&self, stem: &[u8]) -> Vec<u8> {
        let (mut name, mut number) = (stem.to_vec(), 0);
        while self.find_global(&name).is_some() {
            number += 1;
            name = [stem, format!(".{number}").as_bytes()].concat();
        }
        name
    }

    /// The function that a global is.
    #[inline]
    pub fn function(&self, id: GlobalId) -> Option<&Function> {
        self.globals[id].as_function()
    }

    /// The attributes on one position of a function. Any other global has none.
    #[inline]
    pub fn function_attrs(&self, id: GlobalId, position: AttrPosition) -> &AttrSet {
        self.attrs_at(self.function(id).map_or(AttrListId::EMPTY, |function| function.attrs), position)
    }

    /// Whether the linker or loader may swap a global for one that does or holds something else.
    pub fn is_interposable(&self, id: GlobalId) -> bool {
        let global = &self.globals[id];
        let preemptible = || self.module_flag("SemanticInterposition").is_some_and(|on| on != 0);
        global.linkage.is_interposable()
            || !global.is_dso_local() && *self.semantic_interposition.get_or_init(preemptible)
    }

    /// Whether the definition in this module is the one that runs, so that users may rely on it.
    pub fn has_exact_definition(&self, id: GlobalId) -> bool {
        let global = &self.globals[id];
        !global.is_declaration() && global.linkage.is_exact() && !self.is_interposable(id)
    }

    /// What a variable is sure to hold when the program starts.
    pub fn definitive_initializer(&self, id: GlobalId) -> Option<Value> {
        let global = &self.globals[id];
        let variable = global.as_variable().filter(|variable| !variable.externally_initialized)?;
        variable
            .initializer
            .filter(|_| global.linkage != crate::Linkage::Appending && !self.is_interposable(id))
    }

    /// What a variable that never changes is sure to hold.
    pub fn constant_initializer(&self, id: GlobalId) -> Option<Value> {
        self.globals[id].as_variable().filter(|variable| variable.is_constant)?;
        self.definitive_initializer(id)
    }

    /// Adds a comdat.
    pub fn add_comdat(&mut self, comdat: Comdat) -> ComdatId {
        self.comdats.push(comdat)
    }

    /// The comdats.
    pub fn comdats(&self) -> &Table<ComdatId, Comdat> {
        &self.comdats
    }
}
