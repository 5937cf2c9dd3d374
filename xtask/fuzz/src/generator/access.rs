//! Loads, stores and the other ways of touching memory.

use super::builder::Builder;
use super::effects::Origins;
use super::plan::{Spare, constant};
use super::runtime::{NUMBER_TAGS, POINTER_TAGS};
use super::values::{
    Depth, Guard, I64, NODE_LINK, NODE_SPARE, Need, Number, Pointer, Target, Trust, Type, Value,
};

/// How a load or store is spelled.
#[derive(Default)]
struct Manner {
    before: &'static str,
    after: String,
}

fn contents(pointer: &Pointer) -> Trust {
    if matches!(pointer.target, Target::Junk(_)) { Trust::MaybeUndef } else { Trust::Exact }
}

impl Builder<'_> {
    fn type_tag(&self, fitting: &[u32]) -> String {
        let tags = if self.is_dead { self.dice.pick(&[NUMBER_TAGS, POINTER_TAGS]) } else { fitting };
        match self.plan.type_tags && self.dice.chance(85) {
            true => format!(", !tbaa !{}", self.dice.pick(tags)),
            false => String::new(),
        }
    }

    fn note_synchronization(&mut self, pointer: &Pointer) {
        self.effects.synchronizes = true;
        self.effects.captures |= pointer.origins;
        self.effects.reads |= pointer.origins;
        self.effects.writes |= pointer.origins;
    }

    fn manner(&mut self, pointer: &Pointer, bytes: u32, strong_ordering: &str) -> Manner {
        let dice = self.dice;
        let (mut manner, mut align) = (Manner::default(), pointer.align.min(1 << bytes.ilog2()));
        if pointer.writable && dice.chance(self.mix.odd_accesses) {
            self.note_synchronization(pointer);
            if align == bytes && bytes <= 8 && dice.chance(70) {
                manner.before = " atomic";
                manner.after =
                    format!(" {}", dice.pick(&["unordered", "monotonic", strong_ordering, "seq_cst"]));
            } else {
                self.effects.may_not_return = true;
                manner.before = " volatile";
            }
        } else if dice.chance(20) {
            align = dice.pick(&[1, pointer.align, if self.is_dead { 16 } else { align }]);
        }
        manner.after += &format!(", align {align}{}", pointer.scope);
        manner
    }

    /// An integer type that fits behind `pointer`.
    fn access_type(&self, pointer: &Pointer) -> Type {
        let room = pointer.target.numbers().bytes();
        let wanted = if self.dice.chance(3) {
            self.dice.pick(&[3, 16])
        } else {
            self.plan.int_type(self.dice).bytes()
        };
        Type::Int(8 * if wanted <= room { wanted } else { 1 << room.ilog2() })
    }

    /// Now and then another type of the same size. Junk keeps its own, as a poison lane would spread.
    fn punned(&self, pointer: &Pointer, ty: Type, manner: &Manner) -> Type {
        match ty.bits() {
            _ if contents(pointer) > Trust::Exact || !manner.before.is_empty() || !self.dice.chance(8) => ty,
            32 => self.dice.pick(&[Type::Float, Type::Vector { lanes: 4, bits: 8 }]),
            64 => self.dice.pick(&[Type::Double, Type::Vector { lanes: 2, bits: 32 }]),
            _ => ty,
        }
    }

    pub(super) fn load(&mut self, pointer: &Pointer, ty: Type) -> Number {
        self.effects.reads |= pointer.origins;
        let (manner, mut trust) = (self.manner(pointer, ty.bytes(), "acquire"), contents(pointer));
        let read = self.punned(pointer, ty, &manner);
        let mut facts = self.type_tag(NUMBER_TAGS);
        if trust == Trust::Exact {
            facts += self.dice.maybe(15, ", !noundef !0");
            if read == ty && self.dice.chance(10) {
                let range = format!(", !range {}", self.runtime.node(|_| format!("!{{{ty} 0, {ty} 10}}")));
                if facts.contains("noundef") || self.dice.chance(60) {
                    facts += &self.dare(&range);
                } else {
                    (facts, trust) = (facts + &range, Trust::MaybePoison);
                }
            }
        }
        let mut name =
            define!(self, "load{} {read}, ptr {}{}{facts}", manner.before, pointer.name, manner.after);
        if read != ty {
            name = define!(self, "bitcast {read} {name} to {ty}");
        }
        Number { name, ty, trust }
    }

    pub(super) fn store(&mut self, pointer: &Pointer, value: &Number) {
        self.effects.writes |= pointer.origins;
        let manner = self.manner(pointer, value.ty.bytes(), "release");
        let ty = self.punned(pointer, value.ty, &manner);
        let name = if ty == value.ty { value.name.clone() } else { define!(self, "bitcast {value} to {ty}") };
        let tag = self.type_tag(NUMBER_TAGS);
        emit!(self, "store{} {ty} {name}, ptr {}{}{tag}", manner.before, pointer.name, manner.after);
    }

    /// A place behind `base`, and the type to access it with.
    pub(super) fn cell(&mut self, base: &Pointer) -> (Pointer, Type) {
        let ty = self.access_type(base);
        (self.part(base, ty.bytes()), ty)
    }

    pub(super) fn load_number(&mut self) {
        let base = self.any_pointer(false);
        self.load_from(&base);
    }

    pub(super) fn load_from(&mut self, base: &Pointer) {
        let (cell, ty) = self.cell(base);
        let value = self.load(&cell, ty);
        self.keep(value, 85);
    }

    pub(super) fn store_number(&mut self) {
        let base = self.any_pointer(true);
        self.store_into(&base);
    }

    pub(super) fn store_into(&mut self, base: &Pointer) {
        let (cell, ty) = self.cell(base);
        let value = self.number(ty, contents(&cell));
        self.store(&cell, &value);
    }

    /// Reads or writes, whichever this function tends to do.
    pub(super) fn touch(&mut self, pointer: &Pointer) {
        use super::plan::Role;
        match self.signature.role {
            Role::Pure => {}
            Role::Writer if pointer.writable => self.store_into(pointer),
            Role::Worker | Role::General | Role::Main if pointer.writable && self.dice.chance(45) => {
                self.store_into(pointer);
            }
            _ => self.load_from(pointer),
        }
    }

    pub(super) fn update_number(&mut self) {
        let base = self.any_pointer(true);
        let (cell, ty) = self.cell(&base);
        let old = self.load(&cell, ty);
        if self.budget > 0 && self.dice.chance(20) {
            self.statement();
        }
        if old.trust == Trust::Exact {
            let name =
                define!(self, "{} {old}, {}", self.dice.pick(&["add", "sub", "xor"]), self.exact(ty).name);
            self.store(&cell, &Number::exact(name, ty));
        } else if contents(&cell) > Trust::Exact {
            self.store(&cell, &old);
        }
        self.keep(old, 30);
    }

    pub(super) fn atomic_update(&mut self) {
        let (dice, ty) = (self.dice, self.plan.int_type(self.dice));
        let cell = self.pointer(Need { align: ty.bytes(), ..Need::to_write(Target::Data(ty.bytes())) });
        self.note_synchronization(&cell);
        let (value, ordering) = (self.exact(ty), dice.pick(&["monotonic", "acq_rel", "seq_cst"]));
        let old = match dice.below(4) {
            0 => return emit!(self, "fence seq_cst"),
            1 => {
                let expected = constant(dice, ty);
                let pair =
                    define!(self, "cmpxchg ptr {}, {ty} {expected}, {value} {ordering} monotonic", cell.name);
                define!(self, "extractvalue {{ {ty}, i1 }} {pair}, 0")
            }
            _ => define!(
                self,
                "atomicrmw {} ptr {}, {value} {ordering}",
                dice.pick(&["add", "xchg", "or"]),
                cell.name
            ),
        };
        self.keep(Number::exact(old, ty), 70);
    }

    /// Loads a node's link or spare field, or the global loan.
    pub(super) fn load_pointer(&mut self) {
        let dice = self.dice;
        let (size, align) = (Target::Node.bytes(), 8);
        let mut facts = format!("{}{}", self.type_tag(POINTER_TAGS), dice.maybe(20, ", !noundef !0"));
        let mut promises = dice.maybe(30, ", !nonnull !0").to_string();
        if dice.chance(30) {
            let [size, align] =
                [size, align].map(|number| self.runtime.node(|_| format!("!{{i64 {number}}}")));
            promises += &format!(", !dereferenceable {size}, !align {align}");
        }
        if self.plan.loans && dice.chance(40) {
            self.effects.reads |= Origins::OTHER;
            let name =
                define!(self, "load ptr, ptr {}{facts}{promises}", self.runtime.require(dice, "@loan"));
            let lent = Pointer {
                lendable: true,
                ..Pointer::unknown(name, Target::Node, self.depth, Origins::LOADED)
            };
            return self.adopt(lent);
        }
        let node = self.pointer(Need::to_read(Target::Node));
        self.effects.reads |= node.origins;
        let spare = if dice.chance(50) { self.plan.spare } else { Spare::Nothing };
        facts += &if spare == Spare::Nothing { promises } else { self.dare(&promises) };
        let field = self.offset(&node.name, if spare == Spare::Nothing { NODE_LINK } else { NODE_SPARE });
        let name = define!(self, "load ptr, ptr {field}, align 8{facts}");
        let loaded = Pointer::unknown(name.clone(), Target::Node, node.life, Origins::LOADED);
        match spare {
            Spare::Nothing => self.adopt(loaded),
            Spare::NodeOrNull => {
                self.add(Value::Guarded(Guard::NotNull(name), Box::new(Value::Pointer(loaded))))
            }
            Spare::Handler => self.add(Value::Handler(name)),
        }
    }

    /// Brings a pointer into scope, and likely uses it.
    pub(super) fn adopt(&mut self, pointer: Pointer) {
        if self.dice.chance(65) {
            self.touch(&pointer);
        }
        self.add(Value::Pointer(pointer));
    }

    pub(super) fn store_pointer(&mut self) {
        if self.plan.loans && self.dice.chance(50) {
            let lent = self.pointer(Need { lendable: true, ..Need::to_read(Target::Node) });
            self.effects.captures |= lent.origins;
            self.effects.writes |= Origins::OTHER;
            let tag = self.type_tag(POINTER_TAGS);
            return emit!(
                self,
                "store ptr {}, ptr {}{tag}",
                lent.name,
                self.runtime.require(self.dice, "@loan")
            );
        }
        let node = self.pointer(Need::to_write(Target::Node));
        let is_spare = self.plan.spare != Spare::Nothing && self.dice.chance(40);
        self.set_field(&node, if is_spare { NODE_SPARE } else { NODE_LINK });
    }

    pub(super) fn set_field(&mut self, node: &Pointer, field: u32) {
        let value = match self.plan.spare {
            Spare::Handler if field == NODE_SPARE => self.handler(),
            _ if field == NODE_SPARE && self.dice.chance(50) => "null".into(),
            _ => {
                let life = if node.object.is_some() { node.life } else { Depth::FOREVER };
                let linked = self.pointer(Need::node(life));
                self.effects.captures |= linked.origins;
                linked.name
            }
        };
        self.effects.writes |= node.origins;
        emit!(
            self,
            "store ptr {value}, ptr {}{}",
            self.offset(&node.name, field),
            self.type_tag(POINTER_TAGS)
        );
    }

    /// A constant or variable count of bytes, up to `limit`.
    fn length(&mut self, limit: u32) -> String {
        if self.dice.chance(75) {
            return limit.to_string();
        }
        let (index, _) = self.index(limit);
        self.resize(&index, I64).name
    }

    pub(super) fn fill(&mut self) {
        let base = self.any_pointer(true);
        let room = base.target.numbers().bytes();
        let bytes = self.dice.pick(&[room, self.dice.between(1, room)]);
        let (part, length) = (self.part(&base, bytes), self.length(bytes));
        self.memset(&part, &length);
    }

    pub(super) fn memset(&mut self, pointer: &Pointer, length: &str) {
        self.effects.writes |= pointer.origins;
        let byte = if self.dice.chance(50) { "0".into() } else { self.exact(Type::Int(8)).name };
        let callee = self.runtime.intrinsic("void", "llvm.memset.p0.i64", "ptr, i8, i64, i1");
        let align = format!(" align {}", pointer.align);
        emit!(
            self,
            "call {callee}(ptr{} {}, i8 {byte}, i64 {length}, i1 false)",
            self.dice.maybe(50, &align),
            pointer.name
        );
    }

    pub(super) fn copy_bytes(&mut self) {
        let to = self.any_pointer(true);
        if to.target == Target::Node && self.dice.chance(50) {
            return self.copy_whole(&to);
        }
        let from = if contents(&to) > Trust::Exact {
            self.any_pointer(false)
        } else {
            self.pointer(Need::to_read(Target::Data(1)))
        };
        let room = to.target.numbers().bytes().min(from.target.numbers().bytes());
        let bytes = self.dice.pick(&[room, self.dice.between(1, room)]);
        let (to, from, length) = (self.part(&to, bytes), self.part(&from, bytes), self.length(bytes));
        self.copy(&to, &from, &length);
    }

    /// Overwrites all of `to` with another object's contents.
    pub(super) fn copy_whole(&mut self, to: &Pointer) {
        let life = match to.target {
            Target::Node if to.object.is_some() => to.life,
            Target::Node => Depth::FOREVER,
            _ => self.depth,
        };
        let from = self.pointer(Need { life, ..Need::to_read(to.target) });
        self.copy(to, &from, &to.target.bytes().to_string());
    }

    fn copy(&mut self, to: &Pointer, from: &Pointer, length: &str) {
        self.effects.reads |= from.origins;
        self.effects.writes |= to.origins;
        let are_apart = to.object.is_some() && from.object.is_some() && to.object != from.object;
        self.transfer(if are_apart { "memcpy" } else { "memmove" }, &to.name, &from.name, length);
    }

    pub(super) fn transfer(&mut self, how: &str, to: &str, from: &str, length: &str) {
        let callee = self.runtime.intrinsic("void", &format!("llvm.{how}.p0.p0.i64"), "ptr, ptr, i64, i1");
        emit!(self, "call {callee}(ptr {to}, ptr {from}, i64 {length}, i1 false)");
    }

    /// Accesses that a scope keeps apart. The next time round they may well meet.
    pub(super) fn scoped_accesses(&mut self) {
        let dice = self.dice;
        let (mut inside, mut outside) = self.two_pointers();
        if dice.chance(40) {
            outside = inside.clone();
        }
        let domain = self.runtime.node(|own| format!("distinct !{{{own}}}"));
        let scope = self.runtime.node(|own| format!("distinct !{{{own}, {domain}}}"));
        let list = self.runtime.node(|_| format!("!{{{scope}}}"));
        let callee = self.runtime.intrinsic("void", "llvm.experimental.noalias.scope.decl", "metadata");
        self.effects.touch_hidden();
        emit!(self, "call {callee}(metadata {list})");
        let condition = self.condition();
        let are_apart =
            inside.object.is_some() && outside.object.is_some() && inside.object != outside.object;
        if are_apart && inside.target == outside.target && dice.chance(50) {
            let (a, b) = (inside.name.clone(), outside.name.clone());
            let both = inside.either(&outside, String::new());
            inside = both.renamed(define!(self, "select i1 {condition}, ptr {a}, ptr {b}"));
            outside = both.renamed(define!(self, "select i1 {condition}, ptr {b}, ptr {a}"));
        }
        // The tagged pointers, and those derived from them, must not outlive the statement.
        self.scope(|builder| {
            let life = builder.depth;
            let inside = Pointer { scope: format!(", !alias.scope {list}"), life, object: None, ..inside };
            let outside = Pointer { scope: format!(", !noalias {list}"), life, object: None, ..outside };
            if are_apart {
                for _ in 0..dice.between(2, 3) {
                    builder.touch(dice.pick(&[&inside, &outside]));
                }
            } else {
                builder.either_way(&condition, |builder, first| {
                    builder.touch(if first { &inside } else { &outside })
                });
            }
        });
    }

    pub(super) fn write_hidden(&mut self) {
        self.effects.writes_hidden = true;
        emit!(self, "call void {}({})", self.runtime.require(self.dice, "@srand"), self.exact(Type::Int(32)));
    }

    pub(super) fn read_hidden(&mut self) {
        self.effects.touch_hidden();
        let name = define!(self, "call i32 {}()", self.runtime.require(self.dice, "@rand"));
        self.keep(Number::exact(name, Type::Int(32)), 100);
    }
}
