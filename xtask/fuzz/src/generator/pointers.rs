//! Pointers: choosing, deriving, disguising and comparing them.

use super::builder::Builder;
use super::effects::Origins;
use super::objects::Ending;
use super::values::{BOOL, I64, Need, Number, Pointer, Target, Trust, Type, Value};

impl Builder<'_> {
    /// A pointer in scope, or else a global, that meets `need`.
    pub(super) fn pointer(&mut self, need: Need) -> Pointer {
        self.pointer_in_scope(need).filter(|_| !self.dice.chance(self.mix.globals)).unwrap_or_else(|| {
            let globals = self.plan.globals.iter().map(|global| &global.pointer);
            let fitting: Vec<_> = globals.filter(|pointer| need.is_met_by(pointer)).collect();
            self.dice.pick(&fitting).clone()
        })
    }

    pub(super) fn pointer_in_scope(&self, need: Need) -> Option<Pointer> {
        self.find(|value| match value {
            Value::Pointer(pointer) if need.is_met_by(pointer) => Some(pointer),
            _ => None,
        })
    }

    /// A pointer to at least one byte of numbers.
    pub(super) fn any_pointer(&mut self, writable: bool) -> Pointer {
        let found = self.find(|value| match value {
            Value::Pointer(pointer) if pointer.writable || !writable => Some(pointer),
            _ => None,
        });
        found.filter(|_| !self.dice.chance(self.mix.globals)).unwrap_or_else(|| {
            let globals = self.plan.globals.iter().map(|global| &global.pointer);
            self.dice
                .pick(&globals.filter(|pointer| pointer.writable || !writable).collect::<Vec<_>>())
                .clone()
        })
    }

    /// The flags of a GEP that stays inside its object and does not go down.
    fn upward_flags(&self) -> &'static str {
        self.dice.pick(&["", " inbounds", " inbounds", " inbounds nuw", " nusw", " nuw"])
    }

    /// `base` plus a constant, in one of many spellings.
    pub(super) fn offset(&mut self, base: &str, bytes: u32) -> String {
        let (dice, flags) = (self.dice, self.upward_flags());
        match dice.below(12) {
            _ if bytes == 0 && dice.chance(92) => base.into(),
            0..=5 if base.starts_with('@') => format!("getelementptr{flags} (i8, ptr {base}, i64 {bytes})"),
            0 if dice.chance(40) => {
                // Around the address space, by an odd number of halves that no analysis knows.
                let halves = define!(self, "or {}, 1", self.variable(I64));
                let away = define!(self, "getelementptr i8, ptr {base}, i64 {}", i64::MIN + i64::from(bytes));
                define!(self, "getelementptr i16, ptr {away}, i64 {}", define!(self, "shl i64 {halves}, 62"))
            }
            0 => {
                // Out of bounds and back, perhaps around the whole address space.
                let far = dice.pick(&[64, -16, i64::MIN, i64::MAX]);
                let away = define!(self, "getelementptr i8, ptr {base}, i64 {far}");
                define!(self, "getelementptr i8, ptr {away}, i64 {}", i64::from(bytes).wrapping_sub(far))
            }
            1 => {
                let past = define!(self, "getelementptr{flags} i8, ptr {base}, i32 {}", bytes + 1);
                define!(self, "getelementptr{} i8, ptr {past}, i8 -1", dice.maybe(60, " inbounds"))
            }
            2 => define!(self, "getelementptr{flags} <{{ [{bytes} x i8], i8 }}>, ptr {base}, i64 0, i32 1"),
            3 | 4 if bytes.is_multiple_of(4) => {
                define!(self, "getelementptr{flags} i32, ptr {base}, i64 {}", bytes / 4)
            }
            _ => define!(self, "getelementptr{flags} i8, ptr {base}, i64 {bytes}"),
        }
    }

    /// A pointer to `bytes` of the numbers behind `base`, which has that many.
    pub(super) fn part(&mut self, base: &Pointer, bytes: u32) -> Pointer {
        let dice = self.dice;
        let numbers = base.target.numbers();
        let room = numbers.bytes() - bytes;
        let natural = 1 << bytes.ilog2();
        let stride = if dice.chance(85) { natural } else { dice.pick(&[1, 2, 3]) };
        let (name, furthest, step) = match dice.below(10) {
            _ if room < stride => return base.clone(),
            0..=3 => return base.clone(),
            4..=6 => {
                let offset = stride * dice.between(1, room / stride);
                (self.offset(&base.name, offset), offset, offset)
            }
            _ => {
                let (index, largest) = self.index(room / stride);
                let (flags, base) = (self.upward_flags(), &base.name);
                let name = match dice.below(4) {
                    1 if (largest + 1) * stride <= numbers.bytes() => {
                        // Two steps, which leave the object if they are taken in the other order.
                        let past = define!(self, "add {index}, 1");
                        let inner = define!(
                            self,
                            "getelementptr{flags} [{stride} x i8], ptr {base}, {} {past}",
                            index.ty
                        );
                        define!(
                            self,
                            "getelementptr{} [{stride} x i8], ptr {inner}, i64 -1",
                            dice.maybe(70, " inbounds")
                        )
                    }
                    0 if stride != 3 => {
                        define!(
                            self,
                            "getelementptr{flags} [8 x i{}], ptr {base}, i64 0, {index}",
                            stride * 8
                        )
                    }
                    _ => define!(self, "getelementptr{flags} [{stride} x i8], ptr {base}, {index}"),
                };
                (name, largest * stride, stride)
            }
        };
        let left = numbers.bytes() - furthest;
        let target = if matches!(numbers, Target::Junk(_)) { Target::Junk(left) } else { Target::Data(left) };
        let part =
            Pointer { name, target, align: base.align.min(1 << step.trailing_zeros()), ..base.clone() };
        if dice.chance(50) {
            self.add(Value::Pointer(part.clone()));
        }
        part
    }

    /// A number from 0 to at most `limit`, which is positive, and the largest that it can be.
    pub(super) fn index(&mut self, limit: u32) -> (Number, u32) {
        let dice = self.dice;
        let source = self.variable(self.plan.int_type(dice));
        let (ty, mask) = (source.ty, (1 << dice.between(1, (limit + 1).ilog2())) - 1);
        let (mut name, mut largest) = match dice.below(6) {
            0 => (define!(self, "urem {source}, {}", limit + 1), limit),
            1 => (
                define!(self, "select i1 {}, {ty} {}, {ty} {limit}", self.condition(), dice.below(limit)),
                limit,
            ),
            2 if limit >= 3 => (define!(self, "shl {ty} {}, 1", define!(self, "and {source}, 1")), 2),
            _ => (define!(self, "and {source}, {mask}"), mask),
        };
        match dice.below(6) {
            0 | 1 if largest < limit => {
                name = define!(self, "add{} {ty} {name}, 1", dice.pick(&["", " nsw", " nuw nsw"]));
                largest += 1;
            }
            2 => name = define!(self, "sub {ty} {largest}, {name}"),
            3 => {
                // Wraps in the narrow type and comes back, so an extension does not distribute over it.
                let edge = (1u64 << (ty.bits() - 1)) - 1;
                name = define!(self, "sub {ty} {}, {edge}", define!(self, "add {ty} {name}, {edge}"));
            }
            _ => {}
        }
        let index = Number::exact(name, ty);
        (if dice.chance(60) { self.resize(&index, I64) } else { index }, largest)
    }

    pub(super) fn derive_pointer(&mut self) {
        let base = self.any_pointer(false);
        let part = self.part(&base, (self.plan.width / 8).min(base.target.numbers().bytes()));
        self.add(Value::Pointer(part));
    }

    /// Two pointers that can stand in for each other.
    pub(super) fn two_pointers(&mut self) -> (Pointer, Pointer) {
        let first = self.any_pointer(false);
        let target = if self.dice.chance(50) { first.target } else { first.target.numbers() };
        (first, self.pointer(Need::to_read(target)))
    }

    pub(super) fn select_pointer(&mut self) {
        let ((first, second), condition) = (self.two_pointers(), self.condition());
        let name = define!(self, "select i1 {condition}, ptr {}, ptr {}", first.name, second.name);
        let chosen = first.either(&second, name);
        let target =
            if second.target.serves_as(first.target) { first.target } else { first.target.numbers() };
        self.add(Value::Pointer(Pointer { target, ..chosen }));
    }

    pub(super) fn copy_pointer(&mut self) {
        let pointer = self.any_pointer(false);
        let copy = self.disguise(&pointer);
        self.add(Value::Pointer(copy));
    }

    /// The same pointer, by a way that an analysis may lose track of.
    pub(super) fn disguise(&mut self, pointer: &Pointer) -> Pointer {
        let (dice, given) = (self.dice, &pointer.name);
        self.effects.captures |= pointer.origins;
        let name = match dice.below(12) {
            0 => define!(self, "inttoptr i64 {} to ptr", define!(self, "ptrtoint ptr {given} to i64")),
            1 => {
                let pair = match dice.chance(50) {
                    true => define!(self, "insertvalue {{ i32, ptr }} poison, ptr {given}, 1"),
                    false => define!(
                        self,
                        "call {{ i32, ptr }} {}(ptr {given})",
                        self.runtime.require(dice, "@wrap")
                    ),
                };
                define!(self, "extractvalue {{ i32, ptr }} {pair}, 1")
            }
            2 => {
                let pair = define!(self, "insertelement <2 x ptr> zeroinitializer, ptr {given}, i32 1");
                define!(self, "extractelement <2 x ptr> {pair}, i32 1")
            }
            3 => match dice.below(3) {
                0 => define!(self, "freeze ptr {given}"),
                1 => {
                    let callee = self.runtime.intrinsic("ptr", "llvm.ptrmask.p0.i64", "ptr, i64");
                    define!(self, "call {callee}(ptr {given}, i64 -{})", pointer.align)
                }
                _ => {
                    self.effects.touch_hidden();
                    let callee = self.runtime.intrinsic("ptr", "llvm.launder.invariant.group.p0", "ptr");
                    define!(self, "call {callee}(ptr {given})")
                }
            },
            4 if dice.chance(40) => {
                let callee = self.runtime.require(dice, "@first_extra");
                define!(self, "call ptr (i32, ...) {callee}(i32 0, ptr {given})")
            }
            4 | 5 => {
                let callee = self.runtime.require(dice, dice.pick(&["@same", "@same", "@same", "@relay"]));
                define!(self, "call ptr {callee}(ptr {given})")
            }
            6 | 7 => {
                self.post(pointer);
                self.effects.reads |= Origins::OTHER;
                match dice.chance(50) {
                    true => define!(self, "call ptr {}()", self.runtime.require(dice, "@fetch")),
                    false => define!(self, "load ptr, ptr @mailbox"),
                }
            }
            _ => self.park(pointer),
        };
        Pointer { scope: String::new(), ..pointer.renamed(name) }
    }

    /// Puts the pointer in `@mailbox`, where it is good until the next statement.
    pub(super) fn post(&mut self, pointer: &Pointer) {
        self.effects.captures |= pointer.origins;
        self.effects.writes |= Origins::OTHER;
        if self.dice.chance(50) {
            emit!(self, "call void {}(ptr {})", self.runtime.require(self.dice, "@stash"), pointer.name);
        } else {
            emit!(self, "store ptr {}, ptr {}", pointer.name, self.runtime.require(self.dice, "@mailbox"));
        }
    }

    /// Stores the pointer in memory of its own, and loads it again.
    fn park(&mut self, pointer: &Pointer) -> String {
        let dice = self.dice;
        let mut place = self.parking_place();
        let offset = dice.pick(&[0, 8]);
        let (given, cell) = (&pointer.name, self.offset(&place, offset));
        match dice.below(10) {
            0 => {
                self.effects.synchronizes = true;
                emit!(self, "atomicrmw xchg ptr {cell}, ptr {given} monotonic");
            }
            1 | 2 => {
                emit!(self, "call void {}(ptr {cell}, ptr {given})", self.runtime.require(dice, "@hand_out"))
            }
            _ => emit!(self, "store ptr {given}, ptr {cell}"),
        }
        if self.budget > 0 && dice.chance(40) {
            self.statement();
        }
        if dice.chance(30) {
            let copy = self.parking_place();
            match dice.pick(&["memcpy", "<2 x ptr>", "[2 x ptr]"]) {
                "memcpy" => self.transfer("memcpy", &copy, &place, "16"),
                ty => emit!(
                    self,
                    "store {ty} {}, ptr {copy}, align 8",
                    define!(self, "load {ty}, ptr {place}, align 8")
                ),
            }
            place = copy;
        }
        let cell = self.offset(&place, offset);
        match dice.chance(8) {
            true => define!(self, "inttoptr i64 {} to ptr", define!(self, "load i64, ptr {cell}")),
            false => define!(self, "load ptr, ptr {cell}"),
        }
    }

    fn parking_place(&mut self) -> String {
        if !self.has_no_stack && self.dice.chance(60) {
            return self.define_on_entry("alloca [2 x ptr], align 8");
        }
        self.effects.touch_hidden();
        self.effects.reads |= Origins::OTHER;
        self.effects.writes |= Origins::OTHER;
        define!(self, "call ptr {}(i64 16)", self.runtime.require(self.dice, "@malloc"))
    }

    /// Pointers into live objects are equal or not wherever the objects are. Only within one object
    /// do they have an order.
    pub(super) fn compare_pointers(&mut self) {
        let dice = self.dice;
        let (left, mut right) = (self.any_pointer(false), self.any_pointer(false));
        if dice.chance(20) {
            right = self.part(&left, 1);
        }
        self.effects.compares |= left.origins | right.origins;
        let is_ordered = left.object.is_some() && left.object == right.object && dice.chance(50);
        let predicate = dice.pick(if is_ordered { &["ult", "ule", "ugt", "uge"][..] } else { &["eq", "ne"] });
        let name = match dice.below(10) {
            0 => define!(self, "icmp {predicate} ptr {}, null", left.name),
            1 => {
                self.effects.captures |= left.origins | right.origins;
                let (left, right) = (self.address(&left.name), self.address(&right.name));
                define!(self, "icmp {predicate} i64 {left}, {right}")
            }
            2 => {
                self.effects.captures |= left.origins;
                let low = define!(self, "and i64 {}, {}", self.address(&left.name), left.align - 1);
                define!(self, "icmp eq i64 {low}, 0")
            }
            _ => define!(self, "icmp {predicate} ptr {}, {}", left.name, right.name),
        };
        self.keep(Number::exact(name, BOOL), 90);
    }

    fn address(&mut self, pointer: &str) -> String {
        define!(self, "ptrtoint ptr {pointer} to i64")
    }

    /// A new allocation may have the address of a freed one or not, but all compares must agree on it.
    pub(super) fn compare_with_stale_address(&mut self) {
        let (dice, target) = (self.dice, self.plan.target(self.dice));
        self.scope(|builder| {
            let old = builder.heap_object(target, Ending::Freed);
            builder.post(&old);
        });
        self.effects.reads |= Origins::OTHER;
        let stale = [", !nonnull !0", ""].map(|fact| define!(self, "load ptr, ptr @mailbox{fact}"));
        let new = self.heap_object(target, dice.pick(&[Ending::Freed, Ending::Leaked]));
        let first = define!(self, "icmp eq ptr {}, {}", new.name, stale[0]);
        let again = if dice.chance(50) { self.disguise(&new) } else { new };
        let second = match dice.below(3) {
            0 => define!(self, "icmp eq i64 {}, {}", self.address(&again.name), self.address(&stale[1])),
            _ => define!(self, "icmp eq ptr {}, {}", dice.pick(&stale), again.name),
        };
        let differ = define!(self, "xor i1 {first}, {second}");
        self.keep(Number::exact(differ, BOOL), 100);
    }

    /// A pointer that must not be accessed. Whether it is null is the same in every run.
    pub(super) fn wild_pointer(&mut self) -> String {
        let known = self.find(|value| if let Value::Wild(name) = value { Some(name) } else { None });
        match self.dice.below(10) {
            0..=2 if known.is_some() => {
                // A dangling pointer may be a copy of an argument.
                self.effects.captures |= Origins::ARGUMENTS;
                known.unwrap_or_default()
            }
            3 => "poison".into(),
            4 => "inttoptr (i64 3 to ptr)".into(),
            5..=7 => {
                let base = self.any_pointer(false);
                self.effects.captures |= base.origins;
                let offset = self.dice.pick(&[1, 3, base.target.bytes(), 64]);
                define!(
                    self,
                    "getelementptr{} i8, ptr {}, i64 {offset}",
                    self.dice.maybe(30, " inbounds"),
                    base.name
                )
            }
            _ => "null".into(),
        }
    }

    /// Shows whether such a pointer is null, which also shows whether it has become poison.
    pub(super) fn show_wild_pointer(&mut self) {
        let guarded = self.find(|value| match value {
            Value::Guarded(_, inner) => {
                if let Value::Pointer(pointer) = &**inner {
                    Some(pointer)
                } else {
                    None
                }
            }
            _ => None,
        });
        self.effects.compares |= Origins::ARGUMENTS;
        let name = guarded.map_or_else(|| self.wild_pointer(), |pointer| pointer.name);
        if self.dice.chance(40) {
            let fact = self.dice.pick(&["nonnull", "align 16", "nonnull align 4"]);
            emit!(self, "call ptr {}(ptr {fact} {name})", self.runtime.require(self.dice, "@same"));
        }
        let is_null = define!(self, "icmp eq ptr {name}, null");
        self.show(&Number { name: is_null, ty: Type::Int(1), trust: Trust::MaybePoison });
    }
}
