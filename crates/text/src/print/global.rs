//! Variables, aliases and ifuncs, and what functions have in common with them.

use llume_ir::{
    AddrSpace, Global, GlobalId, GlobalKind, Linkage, Name, Sanitizers, TlsModel, Value, Variable, Visibility,
};

use super::numbering::attachments;
use super::writer::Writer;

const SANITIZERS: [(Sanitizers, &str); 4] = [
    (Sanitizers::NO_ADDRESS, ", no_sanitize_address"),
    (Sanitizers::NO_HWADDRESS, ", no_sanitize_hwaddress"),
    (Sanitizers::MEMTAG, ", sanitize_memtag"),
    (Sanitizers::ADDRESS_DYNINIT, ", sanitize_address_dyninit"),
];

impl Writer<'_> {
    /// The whole definition or declaration, to the end of its last line.
    pub(super) fn global(&mut self, id: GlobalId) {
        let global = self.cx.global(id);
        match &global.kind {
            GlobalKind::Function(function) => return self.function(id, function),
            GlobalKind::Variable(variable) => self.variable(id, variable),
            GlobalKind::Alias(target) => self.indirect_symbol(id, "alias ", *target),
            GlobalKind::IFunc(resolver) => self.indirect_symbol(id, "ifunc ", *resolver),
            other => unreachable!("{other:?} has no spelling"),
        };
        self.put("\n");
    }

    fn variable(&mut self, id: GlobalId, variable: &Variable) -> &mut Self {
        let global = self.cx.global(id);
        let is_external = variable.initializer.is_none() && global.linkage == Linkage::External;
        self.global_name(id).put(" = ").put_if(is_external, "external ").linkage(global).storage(global);
        if global.addr_space != AddrSpace::DEFAULT {
            self.addr_space(global.addr_space).put(" ");
        }
        self.put_if(variable.externally_initialized, "externally_initialized ");
        self.put(if variable.is_constant { "constant " } else { "global " }).ty(global.value_type);
        if let Some(initializer) = variable.initializer {
            self.put(" ").value(initializer);
        }
        self.string_property(", section ", global.section).string_property(", partition ", global.partition);
        if let Some(model) = variable.code_model {
            self.put(", code_model ").quoted(model.name().as_bytes());
        }
        for (sanitizer, word) in SANITIZERS {
            self.put_if(variable.sanitizers.contains(sanitizer), word);
        }
        self.comdat_and_align(", ", global).attachments(", ", &attachments(global));
        match variable.attrs {
            Some(set) => self.group(set),
            None => self,
        }
    }

    fn indirect_symbol(&mut self, id: GlobalId, keyword: &str, target: Value) -> &mut Self {
        let global = self.cx.global(id);
        self.global_name(id)
            .put(" = ")
            .linkage(global)
            .storage(global)
            .put(keyword)
            .ty(global.value_type)
            .put(", ");
        // An expression says its own type.
        if self.cx.as_expr(target).is_some() {
            self.value(target)
        } else {
            self.typed(target)
        };
        self.string_property(", partition ", global.partition).attachments(", ", &attachments(global))
    }

    /// From the linkage to the DLL storage class, each with a space after it.
    pub(super) fn linkage(&mut self, global: &Global) -> &mut Self {
        let is_hidden = global.visibility != Visibility::Default;
        let implies_local = global.linkage.is_local() || is_hidden && global.linkage != Linkage::ExternWeak;
        self.keyword((global.linkage != Linkage::External).then(|| global.linkage.name()));
        self.put_if(global.dso_local && !implies_local, "dso_local ");
        self.keyword(is_hidden.then(|| global.visibility.name()));
        self.keyword(global.dll_storage.map(|storage| storage.name()))
    }

    fn storage(&mut self, global: &Global) -> &mut Self {
        match global.thread_local {
            None => &mut *self,
            Some(TlsModel::GeneralDynamic) => self.put("thread_local "),
            Some(model) => self.put("thread_local(").put(model.name()).put(") "),
        };
        self.keyword(global.unnamed_addr.map(|unnamed| unnamed.name()))
    }

    pub(super) fn string_property(&mut self, keyword: &str, value: Option<Name>) -> &mut Self {
        match value.map(|name| self.cx.name(name)) {
            None | Some([]) => self,
            Some(text) => self.put(keyword).quoted(text),
        }
    }

    pub(super) fn comdat_and_align(&mut self, separator: &str, global: &Global) -> &mut Self {
        if let Some(comdat) = global.comdat {
            self.put(separator).put("comdat");
            let name = self.cx.comdats()[comdat].name;
            if global.name() != Some(name) {
                self.put("($").interned(name).put(")");
            }
        }
        match global.align {
            Some(align) => self.put(separator).put("align ").int(align.bytes()),
            None => self,
        }
    }
}
