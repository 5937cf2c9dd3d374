//! The constraints for a call of a function that the module only declares.

use llume_ir::{Attr, Func, GlobalId, InstId, Value};
use llume_memory_builtins::{Contents as InitialContents, Flow, Keep, Source};

use super::Builder;
use super::calls::CallRecord;
use super::words::{Words, assign, union};
use crate::solver::{Contents, Node, Operand};
use crate::{Object, Offsets};

/// A call that its flows are being applied to.
struct LibraryCall<'c> {
    record: &'c CallRecord,
    /// The arguments as values, if the call is an instruction.
    values: &'c [Value],
    /// A pointer to what the call allocates, once a flow has asked for that.
    allocation: Option<Operand>,
}

impl<'a> Builder<'a> {
    pub(super) fn call_library(&mut self, record: &CallRecord, callee: GlobalId) {
        let site = record.site().and_then(|site| Some((self.module.func(site.function)?, site.inst)));
        let view = site.and_then(|(func, inst)| func.body.call(inst));
        let by_name = site.filter(|_| view.is_some_and(|view| view.callee == callee.into()));
        let mut call = LibraryCall { record, values: view.map_or(&[], |view| view.args), allocation: None };
        if let Some(flows) = self.builtins.pointer_flows(callee, by_name) {
            flows.iter().for_each(|&flow| self.apply(&mut call, flow));
        } else if !by_name.is_some_and(|(func, inst)| self.call_allocator(&mut call, callee, func, inst)) {
            self.call_unknown(record);
        }
    }

    /// Handles a call of an allocator that is registered, or that has the attributes of one.
    fn call_allocator(
        &mut self,
        call: &mut LibraryCall,
        callee: GlobalId,
        func: Func<'a>,
        inst: InstId,
    ) -> bool {
        let builtins = self.builtins;
        let is_separate =
            builtins.is_known(callee) || func.call(inst).is_some_and(|it| it.result().has(Attr::NoAlias));
        let stored = builtins.stored_allocation(func, inst);
        let allocation = builtins.allocation(func, inst).filter(|_| is_separate).or(stored.map(|(_, it)| it));
        let freed = builtins.deallocation(func, inst).map(|it| it.pointer);
        if allocation.is_none() && freed.is_none() {
            return false;
        }
        let (slot, resized) = (stored.map(|(slot, _)| slot), allocation.and_then(|it| it.reallocates));
        for (position, &value) in call.values.iter().enumerate() {
            let arg = union(&mut self.solver, &call.record.args[position]);
            if Some(value) == resized {
                assign(&mut self.solver, &[arg], &call.record.result);
            } else if Some(value) == slot {
                self.apply(call, Flow::Stores(Source::Arg(position as u8), 1, Source::New));
            } else if Some(value) != freed && self.cx.is_ptr(func.type_of(value)) {
                self.solver.escape(arg);
            }
        }
        if let Some(allocation) = allocation {
            let new = self.source(call, Source::New);
            if allocation.contents == InitialContents::Unknown && resized.is_none() {
                self.layout.store_bytes(&mut self.solver, Node::ESCAPED.into(), new, None);
            }
            if slot.is_none() {
                assign(&mut self.solver, &[new], &call.record.result);
            }
        }
        self.assume_outside_code();
        true
    }

    fn apply(&mut self, call: &mut LibraryCall, flow: Flow) {
        let (cx, layout, record) = (self.cx, self.layout, call.record);
        let values = call.values;
        let constant = |position: u8| cx.as_u64(*values.get(usize::from(position))?);
        let product = |factors: &[u8]| {
            factors.iter().try_fold(1_u64, |product, &it| product.checked_mul(constant(it)?))
        };
        match flow {
            Flow::Returns(value) => {
                let value = self.source(call, value);
                assign(&mut self.solver, &[value], &record.result);
            }
            Flow::Fills(pointer, value) => self.store_source(call, pointer, None, value),
            Flow::Stores(pointer, words, value) => {
                self.store_source(call, pointer, Some(u64::from(words) * layout.bytes()), value);
            }
            Flow::ReadsInto { buffer, length } => {
                self.store_source(call, Source::Arg(buffer), product(length), Source::Input);
            }
            Flow::WritesOut { buffer, length } => {
                let buffer = self.source(call, Source::Arg(buffer));
                let contents = layout.load_bytes(&mut self.solver, buffer, product(length));
                self.solver.copy(contents, self.output);
            }
            Flow::Copies { to, from, length } => {
                let (to, from) = (self.source(call, Source::Arg(to)), self.source(call, Source::Arg(from)));
                layout.copy_bytes(&mut self.solver, to, from, constant(length));
            }
            Flow::Outputs(value) => {
                let value = self.source(call, value);
                self.solver.copy(value, self.output);
            }
            Flow::Keeps(purpose, value) => {
                let value = self.source(call, value);
                self.solver.copy(value, self.kept(purpose));
            }
            Flow::StartsThread { function, argument } => {
                self.apply(call, Flow::Keeps(Keep::ThreadValue, Source::Arg(argument)));
                let [function, argument] = [function, argument].map(|it| self.source(call, Source::Arg(it)));
                let result = self.add_callback(function, &[argument], record.place);
                self.solver.copy(result, self.kept(Keep::ThreadValue));
            }
            Flow::CallsBack(callee, args) => {
                let (callee, args): (_, Words) =
                    (self.source(call, callee), args.iter().map(|&it| self.source(call, it)).collect());
                self.add_callback(callee, &args, record.place);
            }
            Flow::Prints { format, into_buffer } => self.print(call, format, into_buffer),
            Flow::Scans { first, from } => {
                let parsed = [self.source(call, from), self.environment, self.exposed.into()];
                let (parsed, targets) =
                    (union(&mut self.solver, &parsed), self.arguments(record, first, |_| true));
                layout.store_bytes(&mut self.solver, parsed.at_any_offset(), targets, None);
                // `%ms` puts the text into memory of the library.
                self.solver.copy(parsed.at_any_offset(), self.output);
            }
            Flow::Relinks { words } => {
                let (nodes, length) = (self.solver.add_node(), Some(u64::from(words) * layout.bytes()));
                let given = self.arguments(record, 0, |is_pointer| is_pointer);
                let linked = layout.load_bytes(&mut self.solver, nodes.into(), length);
                assign(&mut self.solver, &[given, linked], &[nodes]);
                layout.store_bytes(&mut self.solver, nodes.into(), nodes.into(), length);
                assign(&mut self.solver, &[nodes.into()], &record.result);
            }
            Flow::EditsString => self.edit_string(call),
        }
    }

    fn store_source(&mut self, call: &mut LibraryCall, pointer: Source, length: Option<u64>, value: Source) {
        let (pointer, value) = (self.source(call, pointer), self.source(call, value));
        self.layout.store_bytes(&mut self.solver, value, pointer, length);
    }

    /// The text holds the strings that the arguments point to, and the digits of the arguments themselves.
    fn print(&mut self, call: &mut LibraryCall, format: u8, into_buffer: bool) {
        let printed = call.record.shape.arguments(self.cx).iter().skip(usize::from(format) + 1);
        let pointers = printed.filter(|&&ty| self.cx.is_ptr(ty)).count();
        let strings = call.values.get(usize::from(format)).and_then(|&it| self.strings_in_format(it));
        let hides_addresses = strings == Some(pointers);
        let strings = self.arguments(call.record, format, |is_pointer| is_pointer);
        let digits = self.arguments(call.record, format + 1, |is_pointer| !is_pointer || !hides_addresses);
        // `%p` exposes a pointer as `ptrtoint` does.
        self.solver.copy(digits, self.exposed);
        let parts = [self.layout.load_bytes(&mut self.solver, strings, None), digits];
        let text = union(&mut self.solver, &parts);
        if into_buffer {
            let buffer = self.source(call, Source::Arg(0));
            self.layout.store_bytes(&mut self.solver, text, buffer, None);
        } else {
            self.solver.copy(text, self.output);
        }
    }

    /// A string starts with a pointer to its text, which is inside the string or in an allocation.
    fn edit_string(&mut self, call: &mut LibraryCall) {
        const TEXT: Source = Source::Words(&Source::Arg(0), 1);
        self.apply(call, Flow::Stores(Source::Arg(0), 1, Source::New));
        self.apply(call, Flow::Stores(Source::Arg(0), 1, Source::Within(&Source::Arg(0))));
        let (layout, text) = (self.layout, self.source(call, TEXT));
        // Another argument may point to characters, or to a string.
        let others = self.arguments(call.record, 1, |is_pointer| is_pointer);
        let other_texts = layout.load_bytes(&mut self.solver, others, Some(layout.bytes()));
        let sources = union(&mut self.solver, &[text, others, other_texts]);
        let characters =
            [layout.load_bytes(&mut self.solver, sources, None), self.source(call, Source::Numbers)];
        let characters = union(&mut self.solver, &characters);
        layout.store_bytes(&mut self.solver, characters, text, None);
        self.apply(call, Flow::Returns(Source::Arg(0)));
        self.apply(call, Flow::Returns(Source::Within(&TEXT)));
    }

    /// The arguments from `first` on that `keep` picks by whether they are pointers.
    fn arguments(&mut self, record: &CallRecord, first: u8, keep: impl Fn(bool) -> bool) -> Operand {
        let typed = record.args.iter().zip(record.shape.arguments(self.cx)).skip(first.into());
        let words: Words =
            typed.filter(|(_, ty)| keep(self.cx.is_ptr(**ty))).flat_map(|(arg, _)| arg.clone()).collect();
        union(&mut self.solver, &words)
    }

    /// It recurses on the table's sources, which are a few levels deep.
    fn source(&mut self, call: &mut LibraryCall, source: Source) -> Operand {
        let layout = self.layout;
        match source {
            Source::Arg(position) => {
                union(&mut self.solver, call.record.args.get(usize::from(position)).map_or(&[], |arg| arg))
            }
            Source::Numbers => self.arguments(call.record, 0, |is_pointer| !is_pointer).at_any_offset(),
            Source::Within(pointer) => {
                let pointer = self.source(call, *pointer);
                self.solver.shifted(pointer, Offsets::ONWARD)
            }
            Source::Around(pointer) => self.source(call, *pointer).at_any_offset(),
            Source::Listed(position) => {
                let list = self.source(call, Source::Arg(position));
                self.listed_arguments(list)
            }
            Source::Bytes(pointer) => {
                let pointer = self.source(call, *pointer);
                layout.load_bytes(&mut self.solver, pointer, None)
            }
            Source::Words(pointer, count) => {
                let pointer = self.source(call, *pointer);
                layout.load_bytes(&mut self.solver, pointer, Some(u64::from(count) * layout.bytes()))
            }
            Source::Environment => self.environment,
            Source::Input => self.input,
            Source::Kept(purpose) => self.kept(purpose).into(),
            Source::New => *call.allocation.get_or_insert_with(|| self.allocate(call.record)),
        }
    }

    fn allocate(&mut self, record: &CallRecord) -> Operand {
        let site = record.site();
        let size = site.and_then(|site| {
            self.builtins.allocation(self.module.func(site.function)?, site.inst)?.constant_size(self.cx)
        });
        let object = site
            .map_or(Object::HeapWithoutSite, |site| Object::Heap { site, wrapper_call: record.wrapper_call });
        let object = self.solver.add_object(object, Contents::Writable, size);
        self.solver.address_of(object).into()
    }
}
