//! The constraints for the instructions of one body, other than calls.

use llume_ir::{BinOp, CastOp, Flags, Func, GepStep, InstId, Place, RmwOp, TypeAttr, TypeId, Value, View};
use llume_memory_builtins::Keep;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::addresses::{gep_offsets, index_bounds, path_offset};
use super::words::{WordNodes, Words, assign, no_pointers, union, word, words_of};
use super::{Builder, Instance};
use crate::solver::{Contents, Operand, Transfer};
use crate::{Object, Site};

/// How many operations on an integer are followed back from an `inttoptr` in search of its `ptrtoint`.
const MOST_STEPS_TO_POINTER: usize = 8;

#[derive(Clone, Default)]
enum Local {
    #[default]
    Unseen,
    /// A use came before the definition, which will flow into these nodes.
    Awaited(WordNodes),
    Defined(Words),
}

pub(super) struct BodyBuilder<'b, 'a> {
    pub(super) builder: &'b mut Builder<'a>,
    pub(super) func: Func<'a>,
    pub(super) instance: Instance,
    locals: Vec<Local>,
    /// Loads of one type from one address have the same set, wherever they are.
    loads: FxHashMap<(Operand, TypeId), Words>,
}

impl<'b, 'a> BodyBuilder<'b, 'a> {
    /// Adds the constraints of a body, and returns the words of its arguments and instructions.
    pub(super) fn run(
        builder: &'b mut Builder<'a>,
        func: Func<'a>,
        instance: Instance,
    ) -> impl Iterator<Item = Words> + use<> {
        let locals = vec![Local::Unseen; func.local_capacity()];
        let mut body = Self { builder, func, instance, locals, loads: FxHashMap::default() };
        body.define_arguments();
        for inst in func.all_insts() {
            body.builder.solver.blame(func.place(inst));
            // A constant expression may expose an address even where its value goes nowhere.
            for &operand in func.operands(inst).iter().filter(|&&operand| func.cx.as_expr(operand).is_some())
            {
                body.words(operand);
            }
            let words = body.instruction(inst);
            body.define(inst.into(), words);
        }
        body.locals
            .into_iter()
            .map(|local| if let Local::Defined(words) = local { words } else { no_pointers() })
    }

    fn define_arguments(&mut self) {
        let (func, builder) = (self.func, &mut *self.builder);
        for arg in func.args() {
            builder.solver.blame(Place::Arg(func.id(), arg));
            let mut words = words_of(&builder.frames[self.instance.frame].params[arg.index()]);
            if let Some(ty) = func.arg_attrs(arg).type_of(TypeAttr::ByVal) {
                let size = func.cx.alloc_size(ty);
                let object =
                    builder.solver.add_object(Object::ByVal(func.id(), arg), Contents::Writable, size);
                let copy = builder.solver.address_of(object).into();
                builder.layout.copy_bytes(&mut builder.solver, copy, words[0], size);
                words = smallvec![copy];
            }
            self.locals[arg.index()] = Local::Defined(words);
        }
    }

    fn define(&mut self, value: Value, words: Words) {
        let Some(index) = self.func.local_index(value) else { return };
        if let Local::Awaited(nodes) = &self.locals[index] {
            assign(&mut self.builder.solver, &words, nodes);
        }
        self.locals[index] = Local::Defined(words);
    }

    pub(super) fn words(&mut self, value: Value) -> Words {
        let builder = &mut *self.builder;
        let Some(index) = self.func.local_index(value) else {
            return builder.constants.words(&mut builder.solver, value);
        };
        match &self.locals[index] {
            Local::Defined(words) => words.clone(),
            Local::Awaited(nodes) => words_of(nodes),
            Local::Unseen => {
                let nodes = builder.layout.new_nodes(&mut builder.solver, self.func.type_of(value));
                self.locals[index] = Local::Awaited(nodes.clone());
                words_of(&nodes)
            }
        }
    }

    /// What any word of a value points to.
    pub(super) fn pointer(&mut self, value: Value) -> Operand {
        self.any_of(&[value])
    }

    /// What any word of any of the values points to.
    pub(super) fn any_of(&mut self, values: &[Value]) -> Operand {
        let operands: Words = values.iter().flat_map(|&value| self.words(value)).collect();
        union(&mut self.builder.solver, &operands)
    }

    /// The result of arithmetic: it may point to any offset of what its operands point to.
    pub(super) fn computed_from(&mut self, values: &[Value]) -> Words {
        smallvec![self.any_of(values).at_any_offset()]
    }

    pub(super) fn site(&self, inst: InstId) -> Site {
        Site { function: self.func.id(), inst }
    }

    fn instruction(&mut self, inst: InstId) -> Words {
        let (func, cx, layout, ty) = (self.func, self.func.cx, self.builder.layout, self.func.ty(inst));
        match func.view(inst) {
            View::Call(view) => self.call(inst, llume_ir::Call::new(cx, view)),
            View::Alloca { .. } => {
                let object =
                    Object::Stack { site: self.site(inst), wrapper_call: self.instance.wrapper_call };
                let object =
                    self.builder.solver.add_object(object, Contents::Writable, func.alloca_size(inst));
                smallvec![self.builder.solver.address_of(object).into()]
            }
            View::Load { pointer, .. } => {
                let pointer = self.pointer(pointer);
                self.load(pointer, ty)
            }
            View::Store { value, pointer, .. } => {
                let (words, pointer) = (self.words(value), self.pointer(pointer));
                layout.store(&mut self.builder.solver, &words, pointer, func.type_of(value));
                no_pointers()
            }
            View::CmpXchg { pointer, new, .. } => self.exchange(pointer, new, RmwOp::Xchg),
            View::AtomicRmw { op, pointer, value, .. } => self.exchange(pointer, value, op),
            View::Gep { source, base, indices } => self.gep(func.flags(inst), source, base, indices),
            View::Cast { op, value } => self.cast(op, value, ty),
            View::Freeze { value } => self.words(value),
            View::Binary { op, lhs, rhs } => {
                // A mask, a factor or a shift count is no address, however large it is.
                let is_modifier = cx.as_int(rhs).is_some() && !matches!(op, BinOp::Add | BinOp::Or);
                self.computed_from(&[lhs, rhs][..if is_modifier { 1 } else { 2 }])
            }
            View::Select { if_true, if_false, .. } => self.choice([if_true, if_false].into_iter(), ty),
            View::Phi { incoming } => self.choice(incoming.values(), ty),
            View::ExtractValue { aggregate, indices } => {
                self.extract(aggregate, path_offset(cx, func.type_of(aggregate), cx.indices(indices)), ty)
            }
            View::InsertValue { aggregate, element, indices } => {
                self.insert(aggregate, element, path_offset(cx, ty, cx.indices(indices)))
            }
            View::ExtractElement { vector, index } => {
                self.extract(vector, self.lane_offset(vector, index), ty)
            }
            View::InsertElement { vector, element, index } => {
                self.insert(vector, element, self.lane_offset(vector, index))
            }
            View::ShuffleVector { lhs, rhs, .. } => smallvec![self.any_of(&[lhs, rhs])],
            View::VaArg { list } => {
                let list = self.pointer(list);
                smallvec![self.builder.listed_arguments(list)]
            }
            View::Ret { value: Some(value) } => {
                let (words, builder) = (self.words(value), &mut *self.builder);
                assign(&mut builder.solver, &words, &builder.frames[self.instance.frame].result);
                no_pointers()
            }
            View::Resume { exception } => {
                let exception = self.pointer(exception);
                self.builder.solver.copy(exception, self.builder.kept(Keep::Exception));
                no_pointers()
            }
            View::LandingPad { .. } => smallvec![self.builder.kept(Keep::Exception).into()],
            // The personality stores the exception through these, and calls the filters among them.
            View::CatchPad { args, .. } | View::CleanupPad { args, .. } => {
                let args = self.any_of(args);
                self.builder.solver.escape(args);
                no_pointers()
            }
            View::ICmp { .. } | View::FCmp { .. } => no_pointers(),
            _ if ty == TypeId::VOID => no_pointers(),
            _ => self.computed_from(func.operands(inst)),
        }
    }

    fn load(&mut self, pointer: Operand, ty: TypeId) -> Words {
        let builder = &mut *self.builder;
        self.loads
            .entry((pointer, ty))
            .or_insert_with(|| builder.layout.load(&mut builder.solver, pointer, ty))
            .clone()
    }

    fn exchange(&mut self, pointer: Value, value: Value, op: RmwOp) -> Words {
        let (pointer, ty, operand) = (self.pointer(pointer), self.func.type_of(value), self.pointer(value));
        let old = self.load(pointer, ty);
        let (layout, solver) = (self.builder.layout, &mut self.builder.solver);
        let old = union(solver, &old);
        let new = if op == RmwOp::Xchg { operand } else { union(solver, &[old, operand]).at_any_offset() };
        layout.store(solver, &[new], pointer, ty);
        smallvec![old]
    }

    fn choice(&mut self, values: impl Iterator<Item = Value>, ty: TypeId) -> Words {
        let inputs: Vec<Words> = values.map(|value| self.words(value)).collect();
        let count =
            if inputs.iter().all(|words| words.len() == 1) { 1 } else { self.builder.layout.count(ty) };
        let one_word = |index| {
            let operands: Words = inputs.iter().map(|words| word(words, index)).collect();
            union(&mut self.builder.solver, &operands)
        };
        (0..count).map(one_word).collect()
    }

    fn lane_offset(&self, vector: Value, index: Value) -> Option<u64> {
        self.func.cx.element_offset(self.func.type_of(vector), self.func.cx.as_u64(index)?)
    }

    fn extract(&mut self, whole: Value, offset: Option<u64>, ty: TypeId) -> Words {
        let words = self.words(whole);
        self.builder.layout.extract(&mut self.builder.solver, &words, offset, ty)
    }

    fn insert(&mut self, whole: Value, part: Value, offset: Option<u64>) -> Words {
        let (whole_words, part_words) = (self.words(whole), self.words(part));
        let (whole, part) =
            ((&whole_words[..], self.func.type_of(whole)), (&part_words[..], self.func.type_of(part)));
        self.builder.layout.insert(&mut self.builder.solver, whole, part, offset)
    }

    fn gep(&mut self, flags: Flags, source: TypeId, base: Value, indices: &[Value]) -> Words {
        let (func, cx) = (self.func, self.func.cx);
        if cx.is_zero(base) {
            let address = self.any_of(indices);
            return smallvec![self.pointer_from_integer(address)];
        }
        let offsets =
            gep_offsets(cx, (func.type_of(base), source, indices), flags, |it| index_bounds(func, it));
        let pointer = self.pointer(base);
        let result = self.builder.solver.shifted(pointer, offsets);
        // The result may access only the object of its base. But a call needs no provenance, and tables of
        // relative pointers reach a function by adding its distance in bytes. Without `inbounds`, the base may
        // also be null, and any index the address of code outside the module.
        let (distance, filter) = if flags.contains(Flags::INBOUNDS) {
            (self.any_of(byte_index(func, source, indices).as_slice()), Transfer::KnownFunctionsOnly)
        } else {
            (self.any_of(indices), Transfer::FunctionsOnly)
        };
        if distance.is_empty() {
            return smallvec![result];
        }
        let solver = &mut self.builder.solver;
        let node = solver.add_node();
        solver.copy(result, node);
        solver.copy_filtered(distance, node, filter);
        smallvec![node.into()]
    }

    fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Words {
        let (cx, layout) = (self.func.cx, self.builder.layout);
        let keeps_words = layout.count(ty) > 1 && cx.bit_size(ty) == cx.bit_size(self.func.type_of(value));
        let words = if keeps_words { self.words(value) } else { smallvec![self.pointer(value)] };
        match op {
            CastOp::PtrToInt => {
                assign(&mut self.builder.solver, &words, &[self.builder.exposed]);
                words
            }
            CastOp::IntToPtr if cx.as_int(value).is_some() => {
                smallvec![self.builder.constants.address(value)]
            }
            CastOp::IntToPtr if self.comes_from_one_pointer(value) => words,
            CastOp::IntToPtr => {
                let address = union(&mut self.builder.solver, &words);
                smallvec![self.pointer_from_integer(address)]
            }
            CastOp::BitCast | CastOp::AddrSpaceCast | CastOp::PtrToAddr => words,
            // Other casts change bits.
            _ => words.iter().map(|word| word.at_any_offset()).collect(),
        }
    }

    /// An integer can also get an address through branches or table lookups, which no edge follows. So the
    /// pointer may point to any object whose address was ever cast to an integer.
    fn pointer_from_integer(&mut self, address: Operand) -> Operand {
        let exposed = Operand::from(self.builder.exposed).at_any_offset();
        union(&mut self.builder.solver, &[address.at_any_offset(), exposed])
    }

    /// Whether an integer is computed from one `ptrtoint` and from constants, as a tagged pointer is.
    fn comes_from_one_pointer(&self, mut integer: Value) -> bool {
        for _ in 0..MOST_STEPS_TO_POINTER {
            integer = match self.func.definition(integer) {
                Some((View::Cast { op: CastOp::PtrToInt, .. }, _)) => return true,
                Some((View::Binary { lhs, rhs, .. }, _)) if self.func.cx.as_int(rhs).is_some() => lhs,
                _ => return false,
            };
        }
        false
    }
}

/// The index of a `getelementptr` that adds a number of bytes which is not a plain constant.
pub(super) fn byte_index(func: Func, source: TypeId, indices: &[Value]) -> Option<Value> {
    match (indices, func.cx.gep_steps(source, indices).next()?) {
        ([_], GepStep::Scaled { index, stride: 1 }) => func.cx.as_int(index).is_none().then_some(index),
        _ => None,
    }
}
