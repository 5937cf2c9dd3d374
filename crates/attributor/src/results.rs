//! Turns facts into attributes.

use llume_ir::{
    Align, ApInt, Attr, AttrPosition, AttrSet, Attribute, Captures, Components, GlobalId, MemoryEffects,
    MemoryKind, ModRef, TypeAttr, TypeId,
};

use crate::control::{Flag, NoRecurse, NoReturn, NoUnwind};
use crate::effects::summary::pointers::param_node;
use crate::effects::summary::touch::Touch;
use crate::effects::{
    Access, Captured, Memory, NoAlias, NoFree, NoSync, ResultSource, Returned, SameAs, Sources, WillReturn,
};
use crate::program::Call;
use crate::values::graph::{RESULT, param_position};
use crate::values::summary::interval::Interval;
use crate::values::summary::need::{Lifetime, ValueFacts};
use crate::values::{Aligned, Dereferenceable, InRange, NoUndef, NonNull};
use crate::{Deduction, Kind, Lattice, Position};

/// One set of attributes that is being added to.
pub(crate) struct Additions<'a> {
    stated: &'a AttrSet,
    /// Made on the first change.
    pub edited: Option<AttrSet>,
    /// A bit for each kind that changed.
    pub changed: u32,
    wanted: u32,
}

impl Additions<'_> {
    fn wants(&self, kind: Kind) -> bool {
        self.wanted >> kind as u32 & 1 != 0
    }

    fn now(&self) -> &AttrSet {
        self.edited.as_ref().unwrap_or(self.stated)
    }

    fn edit(&mut self, kind: Kind) -> &mut AttrSet {
        self.changed |= 1 << kind as u32;
        self.edited.get_or_insert_with(|| self.stated.clone())
    }

    fn flag(&mut self, kind: Kind, flag: Attr, holds: impl FnOnce() -> bool) {
        if self.wants(kind) && !self.now().has(flag) && holds() {
            self.edit(kind).insert(flag);
        }
    }

    fn memory(&mut self, deduced: impl FnOnce() -> MemoryEffects, stated: MemoryEffects) {
        if let Some(memory) =
            self.wants(Kind::Memory).then(deduced).filter(|&memory| memory & stated != stated)
        {
            self.edit(Kind::Memory).insert(Attribute::Memory(memory & stated));
        }
    }
}

impl Deduction<'_> {
    /// How many bytes can be loaded behind a parameter at the function's entry, or behind its result at the
    /// return, unless the pointer is null. They may be freed later, so [`Deduction::attributes`] may have less.
    pub fn dereferenceable_bytes(&self, function: GlobalId, position: AttrPosition) -> u64 {
        let stated = self.program.cx().function_attrs(function, position);
        let index = match position {
            AttrPosition::Function => return 0,
            AttrPosition::Result => RESULT,
            AttrPosition::Param(param) => param_position(param),
        };
        let is_deduced = self.program.is_analysed(function)
            && self.facts.has::<NoUndef>()
            && self.applies(function, position, Kind::Dereferenceable);
        let found = is_deduced.then(|| self.value_facts((function, index).into()));
        let found = found.filter(|found| found.defined && found.bytes != ValueFacts::ENDLESS);
        stated
            .dereferenceable()
            .max(stated.dereferenceable_or_null())
            .max(found.map_or(0, |it| it.bytes.into()))
    }

    /// The attributes of a function, its result or a parameter: those that it has, and those deduced
    /// that are safe to write.
    pub fn attributes(&self, function: GlobalId, position: AttrPosition) -> AttrSet {
        let additions = self.additions(function, position);
        additions.edited.unwrap_or_else(|| additions.stated.clone())
    }

    fn start<'a>(&self, stated: &'a AttrSet) -> Additions<'a> {
        Additions { stated, edited: None, changed: 0, wanted: self.wanted }
    }

    fn type_at(&self, function: GlobalId, position: AttrPosition) -> Option<TypeId> {
        let cx = self.program.cx();
        let signature = cx.signature(cx.global(function).value_type)?;
        match position {
            AttrPosition::Function => None,
            AttrPosition::Result => Some(signature.result).filter(|&ty| ty != TypeId::VOID),
            AttrPosition::Param(param) => signature.params.get(param).copied(),
        }
    }

    /// Whether a kind of fact means anything for a function, its result or a parameter.
    pub fn applies(&self, function: GlobalId, position: AttrPosition, kind: Kind) -> bool {
        let (cx, ty) = (self.program.cx(), self.type_at(function, position));
        let (is_pointer, is_param) =
            (ty.is_some_and(|ty| cx.is_ptr(ty)), matches!(position, AttrPosition::Param(_)));
        cx.function(function).is_some()
            && match kind {
                Kind::NoFree => position == AttrPosition::Function || is_pointer && is_param,
                Kind::Captures | Kind::ReadOnly | Kind::WriteOnly => is_pointer && is_param,
                Kind::Returned => {
                    is_param && ty.is_some() && ty == self.type_at(function, AttrPosition::Result)
                }
                Kind::NoAlias | Kind::NonNull | Kind::Align | Kind::Dereferenceable => is_pointer,
                Kind::NoUndef => ty.is_some(),
                Kind::Range => ty.is_some_and(|ty| Interval::fits(cx, ty)),
                _ => position == AttrPosition::Function,
            }
    }

    /// Whether a position has all of a kind that there is to have.
    pub(crate) fn is_complete(&self, function: GlobalId, position: AttrPosition, kind: Kind) -> bool {
        let attrs = self.attributes(function, position);
        match kind {
            Kind::Memory => attrs.memory() == MemoryEffects::NONE,
            Kind::Captures => attrs.captures() == Captures::NONE,
            Kind::ReadOnly => !attrs.pointer_access().writes(),
            Kind::WriteOnly => !attrs.pointer_access().reads(),
            // An amount, such as `align`, is no one-word attribute, and so is never complete.
            _ => Attr::from_name(kind.name().as_bytes()).is_some_and(|flag| attrs.has(flag)),
        }
    }

    pub(crate) fn value_facts(&self, at: Position) -> ValueFacts {
        let extent = self.facts.get::<Dereferenceable>(at);
        ValueFacts {
            defined: self.facts.get::<NoUndef>(at),
            non_null: self.facts.get::<NonNull>(at),
            align: self.facts.get::<Aligned>(at),
            bytes: extent.live,
        }
    }

    pub(crate) fn additions(&self, function: GlobalId, position: AttrPosition) -> Additions<'_> {
        let (cx, facts) = (self.program.cx(), &self.facts);
        let mut set = self.start(cx.function_attrs(function, position));
        if !self.program.is_analysed(function) {
            return set;
        }
        match (position, self.type_at(function, position)) {
            (AttrPosition::Function, _) => {
                set.flag(Kind::NoUnwind, Attr::NoUnwind, || facts.get::<NoUnwind>(function));
                set.flag(Kind::NoReturn, Attr::NoReturn, || facts.get::<NoReturn>(function));
                set.flag(Kind::NoRecurse, Attr::NoRecurse, || facts.get::<NoRecurse>(function));
                set.flag(Kind::NoSync, Attr::NoSync, || facts.get::<NoSync>(function));
                set.flag(Kind::NoFree, Attr::NoFree, || facts.get::<NoFree>(function));
                set.flag(Kind::WillReturn, Attr::WillReturn, || facts.get::<WillReturn>(function));
                set.flag(Kind::WillReturn, Attr::MustProgress, || facts.get::<WillReturn>(function));
                set.memory(|| facts.get::<Memory>(function), set.stated.memory());
            }
            (AttrPosition::Result, Some(ty)) if !facts.get::<NoReturn>(function) => {
                let is_fresh =
                    || cx.is_ptr(ty) && facts.get::<ResultSource>(function).implies(Sources::FRESH);
                set.flag(Kind::NoAlias, Attr::NoAlias, is_fresh);
                self.add_value_facts(&mut set, (function, RESULT).into(), ty);
            }
            (AttrPosition::Param(param), Some(ty)) => {
                let is_plain = set.stated.passes_value();
                let may_return = is_plain && set.stated.type_of(TypeAttr::StructRet).is_none();
                set.flag(Kind::Returned, Attr::Returned, || {
                    may_return && facts.get::<Returned>(function) == SameAs::Param(param as u32)
                });
                if is_plain || set.stated.type_of(TypeAttr::ByVal).is_some() {
                    self.add_value_facts(&mut set, (function, param_position(param)).into(), ty);
                }
                if cx.is_ptr(ty) && facts.has::<Access>() {
                    set.flag(Kind::NoAlias, Attr::NoAlias, || {
                        is_plain && facts.get::<NoAlias>((function, param as u32))
                    });
                    self.add_uses(&mut set, function, param);
                }
            }
            _ => {}
        }
        set
    }

    /// What a call with several possible callees has besides its own attributes.
    pub(crate) fn call_additions<'a>(&self, call: &Call, stated: &'a AttrSet) -> Additions<'a> {
        let (facts, mut set) = (&self.facts, self.start(stated));
        set.flag(Kind::NoUnwind, Attr::NoUnwind, || NoUnwind::holds_of(call, facts));
        set.flag(Kind::NoReturn, Attr::NoReturn, || NoReturn::holds_of(call, facts));
        set.flag(Kind::NoSync, Attr::NoSync, || NoSync::holds_of(call, facts));
        set.flag(Kind::NoFree, Attr::NoFree, || NoFree::holds_of(call, facts));
        set.flag(Kind::WillReturn, Attr::WillReturn, || WillReturn::holds_of(call, facts));
        set.memory(
            || {
                // Those who judge the call cannot look into its callees for synchronization.
                let hidden =
                    if NoSync::holds_of(call, facts) { MemoryEffects::NONE } else { MemoryEffects::ANY };
                call.callees().iter().fold(hidden, |all, &callee| all | facts.get::<Memory>(callee))
            },
            stated.memory(),
        );
        set
    }

    /// What is done with a pointer parameter.
    fn add_uses(&self, set: &mut Additions, function: GlobalId, param: usize) {
        let (facts, node) = (&self.facts, (function, param_node(param)));
        let stated = set.stated;
        if stated.type_of(TypeAttr::InAlloca).is_some() || stated.type_of(TypeAttr::Preallocated).is_some() {
            return;
        }
        let touch = facts.get::<Access>(node);
        let arguments = facts.get::<Memory>(function).get(MemoryKind::Argument);
        let mut access = touch.mod_ref() & arguments;
        set.flag(Kind::NoFree, Attr::NoFree, || {
            !touch.contains(Touch::FREE) || facts.get::<NoFree>(function)
        });
        access |= if set.wants(Kind::ReadOnly) && !touch.contains(Touch::FREE) {
            ModRef::NONE
        } else {
            ModRef::WRITE
        };
        access |= if set.wants(Kind::WriteOnly) { ModRef::NONE } else { ModRef::READ };
        access &= stated.pointer_access();
        let lost = stated.pointer_access() - access;
        for (part, kind) in [(ModRef::WRITE, Kind::ReadOnly), (ModRef::READ, Kind::WriteOnly)] {
            if lost.contains(part) {
                let attrs = set.edit(kind);
                [Attr::ReadOnly, Attr::WriteOnly].into_iter().for_each(|flag| attrs.remove(flag));
                attrs.insert([Attr::ReadNone, Attr::ReadOnly, Attr::WriteOnly][usize::from(access.bits())]);
            }
        }
        // `writable` counts as a write, which the other attributes would now forbid.
        let never_writes = !access.writes() || set.wants(Kind::Memory) && !arguments.writes();
        if never_writes && stated.has(Attr::Writable) {
            set.edit(Kind::ReadOnly).remove(Attr::Writable);
        }
        if set.wants(Kind::Captures) {
            let captures = self.captures(function, param) & stated.captures();
            let captures =
                Captures { returned: captures.returned | captures.other, ..captures } & stated.captures();
            if captures != stated.captures() {
                set.edit(Kind::Captures).insert(Attribute::Captures(captures));
            }
        }
    }

    fn captures(&self, function: GlobalId, param: usize) -> Captures {
        let facts = &self.facts;
        let mut captures = facts.get::<Captured>((function, param_node(param)));
        let result = self.type_at(function, AttrPosition::Result);
        // Others follow only a result that is itself a pointer.
        if !result.is_some_and(|ty| self.program.cx().is_ptr(ty)) {
            captures = Captures::both(captures.overall());
        }
        let is_mute = result.is_none()
            && !facts.get::<Memory>(function).overall().writes()
            && facts.get::<NoUnwind>(function)
            && facts.get::<WillReturn>(function);
        let is_non_null = match facts.has::<NonNull>() {
            true => facts.get::<NonNull>((function, param_position(param))),
            false => self.program.param_attrs(function, param).has(Attr::NonNull),
        };
        // It is no news that a pointer is not null if it never is.
        let tell = |part: Components| match part & Components::ADDRESS {
            Components::ADDRESS_IS_NULL if is_non_null => part - Components::ADDRESS_IS_NULL,
            _ => part,
        };
        if is_mute {
            Captures::NONE
        } else {
            Captures { other: tell(captures.other), returned: tell(captures.returned) }
        }
    }

    fn add_value_facts(&self, set: &mut Additions, at: Position, ty: TypeId) {
        let cx = self.program.cx();
        let is_value = !matches!(ty, TypeId::TOKEN | TypeId::LABEL | TypeId::METADATA);
        if !self.facts.has::<NoUndef>() || !is_value {
            return;
        }
        let mut found = self.value_facts(at);
        // What is true of all values is true only where none ever comes.
        let is_vacuous = cx.is_ptr(ty) && found.non_null && found.bytes == ValueFacts::ENDLESS;
        if is_vacuous {
            return;
        }
        // The memory sanitizer makes `noundef` part of the calling convention.
        found.defined &= !self.program.attrs(at.function).has(Attr::SanitizeMemory);
        set.flag(Kind::NoUndef, Attr::NoUndef, || found.defined);
        if set.wants(Kind::Range) && Interval::fits(cx, ty) {
            add_range(set, self.facts.get::<InRange>(at), cx.int_width(ty).unwrap_or(64));
        }
        if !cx.is_ptr(ty) {
            return;
        }
        set.flag(Kind::NonNull, Attr::NonNull, || found.non_null);
        let stated = set.stated;
        let is_abi = stated.type_of(TypeAttr::ByRef).is_some() || stated.passes_copy();
        if set.wants(Kind::Align) && !is_abi && found.align > stated.align().unwrap_or(Align::ONE) {
            set.edit(Kind::Align).insert(Attribute::Align(found.align));
        }
        // LLVM takes the attribute to hold for a whole body: the function's own for a parameter, and the
        // caller's for a result. It would move a guarded load behind the `free`.
        let lasts = self.facts.get::<Dereferenceable>(at).lifetime > Lifetime::Unknown;
        let mut bytes = if lasts { u64::from(found.bytes) } else { 0 };
        // `writable` reaches as far as the pointer is said to be dereferenceable.
        if stated.has(Attr::Writable) {
            bytes =
                bytes.min(stated.type_of(TypeAttr::StructRet).and_then(|ty| cx.store_size(ty)).unwrap_or(0));
        }
        if !set.wants(Kind::Dereferenceable)
            || !found.defined
            || found.bytes == ValueFacts::ENDLESS
            || bytes <= stated.dereferenceable()
        {
            return;
        }
        if found.non_null {
            let attrs = set.edit(Kind::Dereferenceable);
            attrs.retain(
                |attribute| !matches!(attribute, Attribute::DereferenceableOrNull(fewer) if *fewer <= bytes),
            );
            attrs.insert(Attribute::Dereferenceable(bytes));
        } else if bytes > stated.dereferenceable_or_null() {
            set.edit(Kind::Dereferenceable).insert(Attribute::DereferenceableOrNull(bytes));
        }
    }
}

fn add_range(set: &mut Additions, found: Interval, bits: u32) {
    let whole = Interval { least: i64::MIN >> (64 - bits), most: i64::MAX >> (64 - bits) };
    let found = found.join(whole);
    let (start, end) =
        (ApInt::from_i64(bits, found.least), ApInt::from_i64(bits, found.most.wrapping_add(1)));
    // A stated range that wraps may exclude more than its bounds show.
    let is_narrower = match set.stated.range() {
        Some((first, beyond)) => {
            first.scmp(&beyond.sub(&ApInt::from_i64(bits, 1))).is_le()
                && found != Interval::stated(set.stated)
        }
        None => true,
    };
    // A range that rules out only a few values tells nobody anything.
    let is_worth_saying = found != Interval::BEST && found.most.abs_diff(found.least) <= whole.most as u64;
    if is_narrower && is_worth_saying {
        set.edit(Kind::Range).insert(Attribute::Range((start, end).into()));
    }
}
