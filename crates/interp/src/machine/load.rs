//! Loads a module: globals at the start, and each function when it is first called.

use std::rc::Rc;

use llume_ir::{CallSite, Global, GlobalId, GlobalKind, Linkage, TypeId, Value};

use super::target::{Definition, Site, Target};
use super::{Machine, Run};
use crate::Promise;
use crate::code::Code;
use crate::decode::{self, Constants};
use crate::library::Model;
use crate::memory::{Fill, Kind, ObjectIndex};
use crate::types::Decoded;
use crate::word::Word;

impl<'a> Machine<'a> {
    fn constants(&mut self) -> Constants<'_, 'a> {
        Constants { program: &mut self.program, memory: &mut self.memory }
    }

    fn supported<T>(&mut self, decoded: Decoded<T>) -> Run<T> {
        decoded.map_err(|unsupported| self.unsupported(unsupported.0))
    }

    /// The address of a global, or another constant pointer.
    pub(crate) fn constant(&mut self, value: Value) -> Run<Word> {
        let word = self.constants().scalar(value, 0);
        self.supported(word)
    }

    pub(super) fn load_globals(&mut self) -> Run {
        let mut variables = Vec::new();
        for (id, global) in self.program.cx.globals() {
            let Some(slot) = self.place_global(id, global)? else { continue };
            self.assign_to_global(slot, id);
            self.program.addresses[id.index()] = self.memory[slot].pointer();
            if let Some(initializer) = global.as_variable().and_then(|variable| variable.initializer) {
                variables.push((slot, initializer));
                if global.thread_local.is_some() && self.memory[slot].extent.kind == Kind::Variable {
                    self.program.thread_locals.push((id, initializer));
                }
            }
        }
        variables.into_iter().try_for_each(|(object, initializer)| self.initialize(object, initializer))
    }

    pub(super) fn assign_to_global(&mut self, object: ObjectIndex, global: GlobalId) {
        self.memory[object].global = Some(global);
        if let Some(observer) = &mut self.observer {
            observer.global(global, crate::ObjectId(self.memory[object].extent.birth));
        }
    }

    pub(super) fn initialize(&mut self, object: ObjectIndex, initializer: Value) -> Run {
        let initialized = self.constants().initialize(object, initializer);
        self.supported(initialized)
    }

    /// An alias has no object of its own, and a weak symbol that nothing defines is null.
    fn place_global(&mut self, id: GlobalId, global: &Global) -> Run<Option<ObjectIndex>> {
        let cx = self.program.cx;
        let is_missing = global.linkage == Linkage::ExternWeak;
        let (kind, size, natural) = match &global.kind {
            GlobalKind::Alias(_) => return Ok(None),
            GlobalKind::Variable(variable) if variable.initializer.is_some() => {
                let size = self.program.types.alloc_size(global.value_type);
                let kind = if variable.is_constant { Kind::Constant } else { Kind::Variable };
                (kind, self.supported(size)?, cx.preferred_align(global.value_type))
            }
            GlobalKind::Variable(_) => match self.library_variable(cx.global_name(id))? {
                None if !is_missing => (Kind::Unknown, 0, cx.abi_align(global.value_type)),
                known => return Ok(known),
            },
            _ if is_missing && Model::find(cx, id).is_none() => return Ok(None),
            _ => (Kind::Code, 0, None),
        };
        // Member function pointers need a function's lowest bit to be clear.
        let least = if kind == Kind::Code { 16 } else { 1 };
        let align = global.align.or(natural).map_or(1, |align| align.bytes()).max(least);
        self.allocate(kind, size, align, Fill::Zero).map(Some)
    }

    /// The functions of `llvm.global_ctors` or `llvm.global_dtors`, by rising priority.
    pub(super) fn listed_functions(&mut self, list: &str) -> Run<Vec<Word>> {
        let cx = self.program.cx;
        let Some(list) = cx.find_global(list).and_then(|id| cx.global(id).as_variable()?.initializer) else {
            return Ok(Vec::new());
        };
        let mut entries = Vec::new();
        for entry in (0..).map_while(|index| cx.const_element(list, index)) {
            let priority = cx.const_element(entry, 0).and_then(|priority| cx.as_u64(priority));
            let function = self.constant(cx.const_element(entry, 1).unwrap_or(Value::NULL))?;
            if function.bits == 0 {
                break;
            }
            entries.push((priority, function));
        }
        entries.sort_by_key(|entry| entry.0);
        Ok(entries.into_iter().map(|entry| entry.1).collect())
    }

    #[inline]
    pub(super) fn target(&mut self, function: GlobalId, site: Option<Site>) -> Run<Rc<Target>> {
        if let Some(known) = self.targets.get(&(function, site)) {
            return Ok(known.clone());
        }
        let target = Rc::new(self.link(function, site)?);
        self.targets.insert((function, site), target.clone());
        Ok(target)
    }

    #[cold]
    fn link(&mut self, function: GlobalId, site: Option<Site>) -> Run<Target> {
        let (module, cx) = (self.program.module, self.program.cx);
        let definition = match self.code_of(function)? {
            Some(code) => Definition::Code(code),
            None => match Model::find(cx, function) {
                Some(model) => Definition::Library(model),
                None => return Err(self.unsupported(format!("a call of {}", self.program.name(function)))),
            },
        };
        let own_type = cx.global(function).value_type;
        let call = site.and_then(|(caller, inst)| {
            module.func(caller).and_then(|func| Some((func, func.body.call(inst)?)))
        });
        let (site, arguments): (_, Vec<_>) = match call {
            Some((func, call)) => {
                (call.site, call.args.iter().map(|&argument| func.type_of(argument)).collect())
            }
            None => (
                CallSite::new(own_type),
                cx.signature(own_type).map_or(Vec::new(), |own| own.params.to_vec()),
            ),
        };
        if call.is_some() && cx.function(function).is_some_and(|own| own.calling_conv != site.calling_conv) {
            let detail = format!("{} is called with another calling convention", self.program.name(function));
            return Err(self.fatal(Promise::Target, &detail));
        }
        if matches!(definition, Definition::Code(_)) && site.signature != own_type {
            let fits = self.fits(own_type, site.signature, &arguments);
            if !self.supported(fits)? {
                let detail = format!("{} is called with another signature", self.program.name(function));
                return Err(self.fatal(Promise::Target, &detail));
            }
        }
        let contract = decode::contract(cx, &mut self.program.types, function, &site, arguments.into_iter());
        Ok(Target { function, contract: self.supported(contract)?, definition })
    }

    /// A call with another signature works on any target if it only passes more or wants no result.
    fn fits(&mut self, own: TypeId, called: TypeId, arguments: &[TypeId]) -> Decoded<bool> {
        let cx = self.program.cx;
        let (Some(own), Some(called)) = (cx.signature(own), cx.signature(called)) else { return Ok(false) };
        let results = (called.result != TypeId::VOID).then_some((&own.result, &called.result));
        let mut fits = own.params.len() <= arguments.len();
        for (&own, &called) in own.params.iter().zip(arguments).chain(results) {
            let (own, called) = (self.program.types.leaves(own)?, self.program.types.leaves(called)?);
            fits &= own.iter().map(|leaf| leaf.width).eq(called.iter().map(|leaf| leaf.width));
        }
        Ok(fits)
    }

    fn code_of(&mut self, function: GlobalId) -> Run<Option<Rc<Code>>> {
        if let (None, Some(func)) = (&self.program.code[function.index()], self.program.module.func(function))
        {
            let observed = self.observer.is_some();
            let code = decode::function(func, self.constants(), observed);
            self.program.code[function.index()] = Some(Rc::new(self.supported(code)?));
        }
        Ok(self.program.code[function.index()].clone())
    }
}
