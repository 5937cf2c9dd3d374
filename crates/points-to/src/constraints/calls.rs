//! Binding calls to callees, which for calls through pointers goes on while the solver runs.

use llume_ir::{Attr, AttrPosition, GlobalId, Linkage, Place, Table, TypeId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::signatures::{CallShape, fits_register};
use super::words::{WordNodes, Words, assign, union, words_of};
use super::{Builder, FrameId, Instance};
use crate::solver::{CallId, Contents, Groups, Node, Operand, SetId};
use crate::{Object, ObjectId, Site};

/// Calls that gain more callees than this at once share their edges with all calls that gain the same.
const MOST_CALLEES_BOUND_SINGLY: usize = 8;

/// The size in bytes of the largest `va_list` of any target.
pub(super) const VA_LIST_SIZE: u64 = 32;

/// The nodes of a call.
#[derive(Clone)]
pub(crate) struct CallRecord {
    /// The call, or for a call that a library makes, the place that hands it the callee.
    pub place: Place,
    /// The outermost call of an allocation wrapper, if this call is in a copy of one.
    pub wrapper_call: Option<Site>,
    pub shape: CallShape,
    pub args: Vec<Words>,
    pub result: WordNodes,
}

impl CallRecord {
    /// The instruction, unless it is a library that makes the call.
    pub(crate) fn site(&self) -> Option<Site> {
        match self.place {
            Place::Inst(function, inst) if self.shape.calling_conv.is_some() => Some(Site { function, inst }),
            _ => None,
        }
    }
}

/// The parameters and result of a function, or of one copy of a wrapper.
#[derive(Clone)]
pub(super) struct Frame {
    pub params: Vec<WordNodes>,
    pub result: WordNodes,
    /// A pointer to the object that holds the arguments for its `...`.
    pub variadic: Option<Operand>,
}

/// Stands between many calls of one shape and their many callees, so that the edges are a sum and no product.
#[derive(Clone)]
struct Hub {
    args: Vec<WordNodes>,
    call: CallRecord,
}

/// The calls through pointers, and which callees they have been bound to.
#[derive(Default)]
pub(super) struct IndirectCalls {
    pub calls: Table<CallId, (Node, CallRecord)>,
    pub bound: FxHashSet<(CallId, ObjectId)>,
    hubs: FxHashMap<(SetId, CallShape), Hub>,
    /// The hubs that lead to every merged function, also to those that are merged later.
    merged_hubs: Vec<Hub>,
    pub merged_functions: Vec<ObjectId>,
}

impl Builder<'_> {
    pub(super) fn add_frame(&mut self, function: GlobalId) -> FrameId {
        let (layout, solver) = (self.layout, &mut self.solver);
        let signature =
            self.cx.signature(self.cx.global(function).value_type).expect("a function has a signature");
        let variadic = signature.variadic.then(|| {
            let object = solver.add_object(Object::VarArgs(function), Contents::Writable, None);
            solver.address_of(object).into()
        });
        let params = signature.params.iter().map(|&ty| layout.new_nodes(solver, ty)).collect();
        self.frames.push(Frame { params, result: layout.new_nodes(solver, signature.result), variadic })
    }

    pub(super) fn add_indirect_call(&mut self, callee: Operand, record: CallRecord) {
        let call = self.indirect.calls.push((callee.node, record));
        self.solver.call(callee, call);
    }

    /// A call that a library or the loader makes. Returns its result.
    pub(super) fn add_callback(&mut self, callee: Operand, args: &[Operand], place: Place) -> Operand {
        let result = self.solver.add_node();
        let shape = CallShape::of_callback(self.cx, args.len());
        let args = args.iter().map(|&arg| smallvec![arg]).collect();
        self.add_indirect_call(
            callee,
            CallRecord { place, wrapper_call: None, shape, args, result: smallvec![result] },
        );
        result.into()
    }

    /// Lets the arguments of a call flow to a function, and its result back.
    pub(super) fn bind(&mut self, call: &CallRecord, callee: GlobalId) {
        let cx = self.cx;
        let Some(shared_frame) = self.frame_of[callee] else { return self.call_library(call, callee) };
        let frame = self.copy_of_wrapper(call, callee).unwrap_or(shared_frame);
        self.bind_frame(call, callee, frame);
        let is_naked = cx.function_attrs(callee, AttrPosition::Function).has(Attr::Naked);
        if cx.global(callee).linkage == Linkage::AvailableExternally && self.trusts_inline_copy(callee) {
            if self.builtins.pointer_flows(callee, None).is_some() {
                self.call_library(call, callee);
            }
        } else if is_naked || !cx.has_exact_definition(callee) {
            self.call_unknown(call);
        }
    }

    fn copy_of_wrapper(&mut self, call: &CallRecord, callee: GlobalId) -> Option<FrameId> {
        let site = call.site()?;
        let is_by_name = self.module.func(site.function)?.call(site.inst)?.callee == callee.into();
        // The copy around this call has paid for what it calls by name. Anything else may be a recursion.
        let is_copied = match call.wrapper_call {
            Some(_) => is_by_name && self.wrappers.is_wrapper(callee),
            None => self.wrappers.try_copy(callee),
        };
        is_copied.then(|| {
            let frame = self.add_frame(callee);
            self.pending.push(Instance {
                function: callee,
                frame,
                wrapper_call: call.wrapper_call.or(Some(site)),
            });
            frame
        })
    }

    fn bind_frame(&mut self, call: &CallRecord, callee: GlobalId, frame: FrameId) {
        let (cx, layout) = (self.cx, self.layout);
        let (frame, solver) = (&self.frames[frame], &mut self.solver);
        let Some(signature) = cx.signature(cx.global(callee).value_type) else { return };
        assign(solver, &words_of(&frame.result), &call.result);

        let passed = call.shape.arguments(cx);
        let is_byval = |position| cx.function_attrs(callee, AttrPosition::Param(position)).passes_copy();
        let takes_copies = (0..signature.params.len()).any(is_byval);
        let line_up = |(&a, &b): (&TypeId, &TypeId)| a == b || fits_register(cx, a) && fits_register(cx, b);
        let is_positional = passed.iter().zip(&signature.params).all(line_up)
            && (call.shape.passes_copies == takes_copies || signature.variadic && !takes_copies);
        let mut rest = Words::new();
        for (position, arg) in call.args.iter().enumerate() {
            match frame.params.get(position).filter(|_| is_positional) {
                // A library passes a count or a code there.
                Some(_) if call.shape.calling_conv.is_none() && is_narrow(cx, signature.params[position]) => {
                }
                Some(param) => assign(solver, arg, param),
                None => rest.extend_from_slice(arg),
            }
        }
        if is_positional && frame.variadic.is_none() {
            return;
        }
        let mut rest = union(solver, &rest);
        if call.shape.passes_copies {
            let copied = layout.load_bytes(solver, rest, None);
            rest = union(solver, &[rest, copied]);
        }
        if let Some(variadic) = frame.variadic {
            layout.store_bytes(solver, rest, variadic, None);
        }
        if !is_positional {
            // The target decides which argument arrives where, in registers or in memory.
            if takes_copies {
                let object = solver.add_object(Object::VarArgs(callee), Contents::Writable, None);
                let in_memory = solver.address_of(object).into();
                layout.store_bytes(solver, rest, in_memory, None);
                rest = union(solver, &[rest, in_memory]);
            }
            frame.params.iter().for_each(|param| assign(solver, &[rest], param));
        }
    }

    /// A call of code that may do anything with what it can reach.
    pub(super) fn call_unknown(&mut self, call: &CallRecord) {
        call.args.iter().flatten().for_each(|&arg| self.solver.escape(arg));
        assign(&mut self.solver, &[Node::ESCAPED.into()], &call.result);
        self.assume_outside_code();
    }

    /// Outside code may call a function that has escaped, with anything that has.
    pub(super) fn call_from_outside(&mut self, function: GlobalId) {
        let Some(frame) = self.frame_of[function] else { return };
        let (frame, solver, escaped) = (&self.frames[frame], &mut self.solver, Operand::from(Node::ESCAPED));
        solver.blame(Place::Global(function));
        frame.params.iter().for_each(|param| assign(solver, &[escaped], param));
        frame.result.iter().for_each(|&word| solver.escape(word.into()));
        if let Some(variadic) = frame.variadic {
            self.layout.store_bytes(solver, escaped, variadic, None);
        }
    }

    pub(super) fn function_of(&self, object: ObjectId) -> Option<GlobalId> {
        let state = &self.solver.objects()[object];
        if let (Object::Global(id), Contents::Code) = (state.object, state.contents) {
            Some(id)
        } else {
            None
        }
    }

    /// Binds a call to the members that are new in the set of its callee.
    pub(super) fn add_callees(&mut self, id: CallId, added: SetId) {
        let call = self.indirect.calls[id].1.clone();
        self.solver.blame(call.place);
        let members = self.solver.sets().members(added).to_vec();
        let groups = Groups::of(&members);
        if groups.escaped && self.indirect.bound.insert((id, ObjectId::ANY_ESCAPED)) {
            self.call_unknown(&call);
        }
        if (groups.merged || groups.merged_functions)
            && self.indirect.bound.insert((id, ObjectId::ANY_MERGED))
        {
            let hub = self.hub_of_merged_functions(call.shape);
            self.bind_to_hub(&call, &hub);
        }
        let functions: Vec<_> = members.iter().filter(|it| self.function_of(it.object).is_some()).collect();
        if functions.len() > MOST_CALLEES_BOUND_SINGLY {
            let hub = self.indirect.hubs.get(&(added, call.shape)).cloned().unwrap_or_else(|| {
                let hub = self.add_hub(added, call.shape);
                functions.iter().for_each(|member| self.bind_if_defined(&hub.call, member.object));
                hub
            });
            self.solver.blame(call.place);
            self.bind_to_hub(&call, &hub);
        } else {
            for member in functions {
                if self.indirect.bound.insert((id, member.object)) {
                    self.bind_if_defined(&call, member.object);
                }
            }
        }
    }

    /// Binds a call to a function, unless running that with this call is undefined.
    fn bind_if_defined(&mut self, call: &CallRecord, object: ObjectId) {
        if let Some(function) = self.function_of(object).filter(|&it| self.may_run(call.shape, it)) {
            self.bind(call, function);
        }
    }

    pub(super) fn may_run(&mut self, shape: CallShape, function: GlobalId) -> bool {
        *self.fits.entry((shape, function)).or_insert_with(|| shape.may_run(self.module, function))
    }

    fn add_hub(&mut self, callees: SetId, shape: CallShape) -> Hub {
        let (layout, solver) = (self.layout, &mut self.solver);
        solver.blame(Place::Module);
        let args: Vec<_> = shape.arguments(self.cx).iter().map(|&ty| layout.new_nodes(solver, ty)).collect();
        let (words, result) =
            (args.iter().map(|arg| words_of(arg)).collect(), layout.new_nodes(solver, shape.result(self.cx)));
        let hub = Hub {
            args,
            call: CallRecord { place: Place::Module, wrapper_call: None, shape, args: words, result },
        };
        self.indirect.hubs.insert((callees, shape), hub.clone());
        hub
    }

    fn hub_of_merged_functions(&mut self, shape: CallShape) -> Hub {
        // No other hub is for the empty set.
        self.indirect.hubs.get(&(SetId::EMPTY, shape)).cloned().unwrap_or_else(|| {
            let hub = self.add_hub(SetId::EMPTY, shape);
            for object in self.indirect.merged_functions.clone() {
                self.bind_if_defined(&hub.call, object);
            }
            self.indirect.merged_hubs.push(hub.clone());
            hub
        })
    }

    pub(super) fn add_merged_function(&mut self, object: ObjectId) {
        self.solver.blame(Place::Module);
        self.indirect.merged_functions.push(object);
        let hubs = std::mem::take(&mut self.indirect.merged_hubs);
        hubs.iter().for_each(|hub| self.bind_if_defined(&hub.call, object));
        self.indirect.merged_hubs = hubs;
    }

    fn bind_to_hub(&mut self, call: &CallRecord, hub: &Hub) {
        self.solver.blame(call.place);
        call.args.iter().zip(&hub.args).for_each(|(arg, nodes)| assign(&mut self.solver, arg, nodes));
        assign(&mut self.solver, &words_of(&hub.call.result), &call.result);
    }

    /// The arguments in a `va_list`. Targets pass either the address of the list, or a list that is a pointer.
    pub(super) fn listed_arguments(&mut self, list: Operand) -> Operand {
        let (layout, solver) = (self.layout, &mut self.solver);
        let areas = layout.load_bytes(solver, list, Some(VA_LIST_SIZE));
        let arguments = layout.load_bytes(solver, areas.at_any_offset(), None);
        union(solver, &[areas, arguments])
    }
}

fn is_narrow(cx: &llume_ir::Context, ty: TypeId) -> bool {
    cx.bit_size(ty) < cx.bit_size(TypeId::PTR)
}
