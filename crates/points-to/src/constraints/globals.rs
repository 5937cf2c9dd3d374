//! The objects of global variables and functions, their initial contents, and which of them the outside can reach.

use llume_ir::{Constant, Context, Global, GlobalId, GlobalKind, Linkage, Place, Value};
use llume_memory_builtins::{Keep, is_in_namespace_std, is_library_variable};

use super::Builder;
use super::words::union;
use crate::solver::{Contents, Node, Operand};
use crate::{Object, Offsets};

/// Whether the target runs programs as processes of an operating system. A module without a triple is for the host.
pub(super) fn is_hosted(cx: &Context) -> bool {
    let systems =
        ["linux", "darwin", "macos", "ios", "windows", "freebsd", "netbsd", "openbsd", "solaris", "aix"];
    let is_system = |part: &[u8]| systems.iter().any(|system| part.starts_with(system.as_bytes()));
    cx.triple.is_empty() || cx.triple.split(|&byte| byte == b'-').any(is_system)
}

/// Whether a variable lists functions that run before or after `main`.
fn is_run_by_loader(cx: &Context, id: GlobalId) -> bool {
    let sections = [".init_array", ".fini_array", ".preinit_array", ".ctors", ".dtors"];
    let section = cx.global(id).section.map_or(&[][..], |section| cx.name(section));
    matches!(cx.global_name(id), b"llvm.global_ctors" | b"llvm.global_dtors")
        || sections.iter().any(|prefix| section.starts_with(prefix.as_bytes()))
}

impl Builder<'_> {
    pub(super) fn add_globals(&mut self) {
        let cx = self.cx;
        for (id, global) in cx.globals() {
            self.constants.globals[id] = self.address_of_global(id, global);
        }
        for (id, global) in cx.globals() {
            self.solver.blame(Place::Global(id));
            self.initialize(id, global);
            self.expose(id, global);
        }
        self.solver.blame(Place::Module);
        let has_main = cx.find_global("main").is_some_and(|main| self.module.func(main).is_some());
        if !has_main || !is_hosted(cx) || !cx.module_asm.is_empty() {
            self.assume_outside_code();
        }
        if !is_hosted(cx) {
            // Any number may be an address.
            self.solver.copy(self.environment, self.exposed);
        }
        self.escape_symbols_in(&cx.module_asm);
    }

    fn address_of_global(&mut self, id: GlobalId, global: &Global) -> Operand {
        let cx = self.cx;
        let (contents, size) = match &global.kind {
            GlobalKind::Variable(_) if global.is_declaration() && is_library_variable(cx.global_name(id)) => {
                return self.environment;
            }
            GlobalKind::Variable(variable) => {
                let is_definitive = cx.definitive_initializer(id).is_some();
                let contents = if variable.is_constant && is_definitive {
                    Contents::Constant
                } else {
                    Contents::Writable
                };
                (contents, cx.alloc_size(global.value_type).filter(|_| is_definitive))
            }
            GlobalKind::Function(_) => (Contents::Code, None),
            GlobalKind::Alias(_) => return self.solver.add_node().into(),
            _ => return Node::ESCAPED.into(),
        };
        let object = self.solver.add_object(Object::Global(id), contents, size);
        self.global_objects[id] = Some(object);
        self.solver.address_of(object).into()
    }

    fn initialize(&mut self, id: GlobalId, global: &Global) {
        let (cx, address) = (self.cx, self.constants.globals[id]);
        match (&global.kind, self.global_objects[id]) {
            (&GlobalKind::Alias(target), _) => {
                let target = self.constants.scalar(&mut self.solver, target);
                self.solver.copy(target, address.node);
                if cx.is_interposable(id) {
                    self.solver.copy(Node::ESCAPED.into(), address.node);
                }
            }
            (&GlobalKind::IFunc(resolver), _) => {
                let resolver = self.constants.scalar(&mut self.solver, resolver);
                self.solver.escape(resolver);
            }
            (GlobalKind::Variable(variable), Some(object)) => {
                for (offset, scalar) in
                    variable.initializer.map_or(Vec::new(), |it| self.constants.scalars(it))
                {
                    let value = self.constants.scalar(&mut self.solver, scalar);
                    let (span, size) = self.layout.span(cx.store_size(cx.type_of(scalar)));
                    let at = offset.map_or(Offsets::ANY, |offset| Offsets::exactly(offset as i64).plus(span));
                    self.solver.initialize(object, at, size, value);
                }
            }
            (GlobalKind::Function(function), Some(object)) => {
                // Whoever gets a copy of its code can run it.
                self.solver.initialize(object, Offsets::ANY, 1, address);
                for data in [function.prefix, function.prologue].into_iter().flatten() {
                    let value = self.all_of_constant(data);
                    self.solver.initialize(object, Offsets::ANY, 1, value);
                    if function.prologue == Some(data) {
                        self.solver.escape(value);
                    }
                }
                if let Some(personality) = function.personality.filter(|&it| self.personalities.insert(it)) {
                    let (callee, thrown) =
                        (self.all_of_constant(personality), self.kept(Keep::Exception).into());
                    self.add_callback(callee, &[thrown; 6], Place::Global(id));
                }
            }
            _ => {}
        }
    }

    fn all_of_constant(&mut self, constant: Value) -> Operand {
        let words = self.constants.words(&mut self.solver, constant);
        union(&mut self.solver, &words)
    }

    /// Says who outside the module can name a global.
    fn expose(&mut self, id: GlobalId, global: &Global) {
        let (cx, address) = (self.cx, self.constants.globals[id]);
        let (name, is_variable) = (cx.global_name(id), global.as_variable().is_some());
        let initializer = global.as_variable().and_then(|variable| variable.initializer);
        if let Some(list) = initializer.filter(|_| matches!(name, b"llvm.used" | b"llvm.compiler.used")) {
            let listed = self.all_of_constant(list);
            self.solver.copy(listed, self.reached_by_outside_code);
        } else if let Some(list) = initializer.filter(|_| is_run_by_loader(cx, id)) {
            let functions = self.all_of_constant(list);
            self.add_callback(functions, &[self.environment; 3], Place::Global(id));
            if global.linkage != Linkage::Appending {
                self.solver.copy(address, self.reached_by_outside_code);
            }
        } else if name == b"main" && cx.has_exact_definition(id) && !is_variable {
            let arguments = cx.signature(global.value_type).map_or(0, |signature| signature.params.len());
            self.add_callback(address, &vec![self.environment; arguments], Place::Global(id));
            self.solver.copy(address, self.reached_by_outside_code);
        } else if self.is_visible_outside(id, global) {
            self.solver.escape(address);
            if is_variable && global.is_declaration() {
                self.assume_outside_code();
            }
        }
    }

    fn is_visible_outside(&self, id: GlobalId, global: &Global) -> bool {
        match global.linkage {
            _ if self.constants.globals[id] == self.environment => false,
            Linkage::AvailableExternally => !self.trusts_inline_copy(id),
            // The linker makes symbols for the bounds of a section, through which a variable in it can be reached.
            Linkage::Internal | Linkage::Private => {
                global.as_variable().is_some_and(|it| global.section.is_some() || it.externally_initialized)
            }
            // A call of a declared function is judged by its name. Only the program can let its address out.
            _ => global.as_function().is_none_or(|function| function.has_body()),
        }
    }

    /// Whether an `available_externally` definition says all that the library's own copy does with pointers.
    pub(super) fn trusts_inline_copy(&self, id: GlobalId) -> bool {
        is_in_namespace_std(self.cx.global_name(id)) || self.builtins.pointer_flows(id, None).is_some()
    }

    /// Assembly can reach any symbol that it names. Tells whether it names any.
    pub(super) fn escape_symbols_in(&mut self, assembly: &[u8]) -> bool {
        let mut names_any = false;
        let is_in_symbol =
            |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte) || !byte.is_ascii();
        for symbol in assembly.split(|byte| !is_in_symbol(byte)).filter(|symbol| !symbol.is_empty()) {
            // Targets put these before the names of the IR.
            let names = [b"".as_slice(), b"_", b".L", b"L_"].map(|prefix| symbol.strip_prefix(prefix));
            for id in names.into_iter().flatten().filter_map(|name| self.cx.find_global(name)) {
                self.solver.escape(self.constants.globals[id]);
                names_any = true;
            }
        }
        names_any
    }

    /// The number of `%s` in a `printf` format, if it is a constant.
    pub(super) fn strings_in_format(&self, format: Value) -> Option<usize> {
        let cx = self.cx;
        let id = format.as_global()?;
        let Constant::Bytes(text) = cx.as_constant(cx.constant_initializer(id)?)? else { return None };
        // With `%1$p %1$s`, one argument is printed in both ways.
        if text.contains(&b'$') {
            return None;
        }
        let (mut rest, mut strings) = (text.iter().take_while(|&&byte| byte != 0), 0);
        while rest.any(|&byte| byte == b'%') {
            let conversion =
                rest.find(|&&byte| byte == b'%' || byte.is_ascii_alphabetic() && !b"hlLjztq".contains(&byte));
            strings += usize::from(conversion == Some(&b's'));
        }
        Some(strings)
    }
}
