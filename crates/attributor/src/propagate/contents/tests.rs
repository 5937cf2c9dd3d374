//! The analysis of object contents, driven without any instruction.

use llume_ir::{ArgId, Context, GlobalId, Id, InstId, Module, Place, Step, TypeId, Value};

use super::{Budgets, JoinPoint, LocationKind, MemoryValueId, ObjectContents, PointsToGraph, Written};
use crate::propagate::causes;
use crate::propagate::lattice::{LatticeValue, OffsetRange, Pointer};

struct Memory<'a>(ObjectContents<'a>);

fn step() -> Step {
    Step::new(Place::Module, &causes::KEPT)
}

fn at(pointer: Pointer, offset: i128) -> Pointer {
    Pointer { offsets: OffsetRange::ZERO.plus(offset, offset, true), ..pointer }
}

impl<'a> Memory<'a> {
    fn new(cx: &'a Context, max_ranges: u8) -> Self {
        Self(ObjectContents::new(cx, PointsToGraph::default(), Budgets::new(0, max_ranges), false))
    }

    fn object(&mut self) -> Pointer {
        self.0.add_object(LocationKind::Stack(InstId::new(0)), Written::Undef, Place::Module)
    }

    fn int(&self, value: i64) -> LatticeValue {
        LatticeValue::Constant(self.0.cx.const_i64(TypeId::I64, value))
    }

    fn store(&mut self, to: Pointer, value: LatticeValue) {
        let ty = if value.pointer().is_some() { TypeId::PTR } else { TypeId::I64 };
        self.0.store(to.location, to.byte_range(Some(8)), ty, value, step());
    }

    fn read(&mut self, from: Pointer, ty: TypeId) -> MemoryValueId {
        self.0.load(from.location, from.byte_range(Some(8)), ty)
    }

    fn solve(&mut self) {
        while let Some(event) = self.0.take_event() {
            self.0.handle(event);
        }
        self.0.graph.compute_liveness();
    }

    fn load(&mut self, from: Pointer, ty: TypeId) -> LatticeValue {
        let seen = self.read(from, ty);
        self.0.depend_on_value(seen, (GlobalId::new(0), InstId::new(0)));
        self.solve();
        self.0.graph().current(self.0.value_of(seen))
    }

    fn parameter(&mut self, arguments: &[Pointer]) -> Pointer {
        let point = JoinPoint::Param(GlobalId::new(0), ArgId::new(0));
        let join = |old, &new| self.0.join(old, LatticeValue::Pointer(new), point, step());
        arguments.iter().fold(LatticeValue::Poison, join).pointer().unwrap()
    }
}

#[test]
fn a_read_sees_the_join_of_the_writes_to_its_field() {
    let module = Module::new();
    let mut memory = Memory::new(module.context(), 128);
    let object = memory.object();
    memory.store(object, memory.int(1));
    memory.store(at(object, 8), memory.int(2));
    assert_eq!(memory.load(object, TypeId::I64), memory.int(1));
    memory.store(object, memory.int(3));
    assert_eq!(memory.load(object, TypeId::I64), LatticeValue::Overdefined);
    assert!(memory.0.graph().is_never_read(at(object, 8), Some(8)));
    assert!(!memory.0.graph().is_never_read(object, Some(8)));
    assert!(memory.0.graph.forget_readers(|_| false, []).contains(&object.location));
    assert!(memory.0.graph().is_never_read(object, Some(8)));
}

#[test]
fn a_write_through_a_set_reaches_each_member_at_its_offset() {
    let module = Module::new();
    let mut memory = Memory::new(module.context(), 128);
    let (first, second) = (memory.object(), memory.object());
    let either = memory.parameter(&[first, at(second, 8)]);
    memory.store(either, memory.int(7));
    assert_eq!(memory.load(first, TypeId::I64), memory.int(7));
    assert_eq!(memory.load(at(second, 8), TypeId::I64), memory.int(7));
    assert_eq!(memory.load(second, TypeId::I64), LatticeValue::Undef);
}

#[test]
fn an_escape_spreads_to_members_and_to_stored_pointers() {
    let module = Module::new();
    let mut memory = Memory::new(module.context(), 128);
    let (outer, inner, other) = (memory.object(), memory.object(), memory.object());
    memory.store(outer, LatticeValue::Pointer(inner));
    let set = memory.parameter(&[outer]);
    memory.0.escape(LatticeValue::Pointer(set), step());
    memory.solve();
    assert_eq!(
        [outer, inner, other].map(|it| memory.0.graph().is_tracked(it.location)),
        [false, false, true]
    );
}

#[test]
fn a_pointer_that_is_read_as_an_integer_escapes() {
    let module = Module::new();
    let mut memory = Memory::new(module.context(), 128);
    let (outer, inner) = (memory.object(), memory.object());
    memory.store(outer, LatticeValue::Pointer(inner));
    assert_eq!(memory.load(outer, TypeId::PTR), LatticeValue::Pointer(inner));
    assert_eq!(memory.load(outer, TypeId::I64), LatticeValue::Overdefined);
    assert!(!memory.0.graph().is_tracked(inner.location));
}

#[test]
fn a_load_goes_stale_when_what_it_sees_changes() {
    let module = Module::new();
    let mut memory = Memory::new(module.context(), 128);
    let (object, site) = (memory.object(), (GlobalId::new(0), InstId::new(5)));
    let seen = memory.read(object, TypeId::PTR);
    memory.solve();
    memory.0.depend_on_value(seen, site);
    assert_eq!(memory.0.take_stale_site(), None);
    memory.0.store(
        object.location,
        object.byte_range(Some(8)),
        TypeId::PTR,
        LatticeValue::Constant(Value::NULL),
        step(),
    );
    memory.solve();
    assert_eq!(memory.0.take_stale_site(), Some(site));
}

#[test]
fn a_write_past_the_budget_may_be_anywhere() {
    let module = Module::new();
    let mut memory = Memory::new(module.context(), 2);
    let object = memory.object();
    memory.store(object, memory.int(1));
    assert_eq!(memory.load(object, TypeId::I64), memory.int(1));
    memory.store(at(object, 8), memory.int(1));
    assert_eq!(memory.load(object, TypeId::I64), LatticeValue::Overdefined);
    assert!(!memory.0.graph().is_never_read(at(object, 8), Some(8)));
}
