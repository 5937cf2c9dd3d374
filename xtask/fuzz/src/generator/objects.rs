//! Objects on the stack and the heap: how they begin, and how they end.

use super::builder::{Builder, Cleanup, Holds};
use super::effects::Origins;
use super::plan::{Role, Spare};
use super::values::{
    Depth, I64, NODE_LINK, NODE_SPARE, Need, Number, ObjectId, Pointer, Target, Type, Value,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// At the end of the current scope.
    Freed,
    /// Never, so any pointer to it can be kept anywhere.
    Leaked,
    /// By the caller.
    Returned,
    /// By the callee that it is about to be given to.
    GivenAway,
}

/// Keeps the numbers of local objects apart from those of globals.
const FIRST_LOCAL_OBJECT: u32 = 1000;

impl Builder<'_> {
    pub(super) fn make_object(&mut self) {
        let target = self.plan.target(self.dice);
        let object = self.object(target);
        if self.plan.loans && target == Target::Node && !object.lendable && self.dice.chance(60) {
            let text = format!("store ptr @g0, ptr {}", self.runtime.require(self.dice, "@loan"));
            self.effects.writes |= Origins::OTHER;
            self.cleanups.push(Cleanup { text, may_be_skipped: false });
            self.add(Value::Pointer(Pointer { lendable: true, ..object }));
        }
    }

    /// A new object, which is brought into scope.
    pub(super) fn object(&mut self, target: Target) -> Pointer {
        if self.has_no_stack || self.dice.chance(50) {
            return self
                .heap_object(target, if self.dice.chance(65) { Ending::Freed } else { Ending::Leaked });
        }
        let dice = self.dice;
        let ty = match target.bytes() {
            bytes @ (1 | 2 | 4 | 8) if dice.chance(70) => format!("i{}", bytes * 8),
            bytes => format!("[{bytes} x i8]"),
        };
        let align = dice.pick(&[8, 8, 16]);
        let text = format!("alloca {ty}, align {align}");
        let is_immortal = self.signature.role == Role::Main && self.depth == Depth::FUNCTION;
        let name = match dice.below(20) {
            0 if !is_immortal => {
                let save = self.runtime.intrinsic("ptr", "llvm.stacksave.p0", "");
                let restore = self.runtime.intrinsic("void", "llvm.stackrestore.p0", "ptr");
                let (top, extra) =
                    (define!(self, "call {save}()"), define!(self, "and {}, 1", self.exact(I64)));
                self.cleanups
                    .push(Cleanup { text: format!("call {restore}(ptr {top})"), may_be_skipped: false });
                define!(self, "alloca {ty}, i64 {}, align {align}", define!(self, "add i64 {extra}, 1"))
            }
            0..=2 => self.define(&text),
            _ => self.define_on_entry(&text),
        };
        if !is_immortal && dice.chance(40) {
            let [start, end] = ["start", "end"]
                .map(|at| self.runtime.intrinsic("void", &format!("llvm.lifetime.{at}.p0"), "ptr"));
            emit!(self, "call {start}(ptr {name})");
            self.cleanups.push(Cleanup { text: format!("call {end}(ptr {name})"), may_be_skipped: false });
        }
        let life = if is_immortal { Depth::FOREVER } else { self.depth };
        self.begin(Pointer { align, ..Pointer::unknown(name, target, life, Origins::STACK) }, false)
    }

    pub(super) fn heap_object(&mut self, target: Target, ending: Ending) -> Pointer {
        let dice = self.dice;
        self.effects.touch_hidden();
        let bytes = if dice.chance(15) { dice.pick(&[128, 256]) } else { target.bytes().next_multiple_of(8) };
        let size = match dice.chance(10) {
            true => define!(self, "add i64 {}, {bytes}", define!(self, "and {}, 8", self.exact(I64))),
            false => bytes.to_string(),
        };
        let is_own = matches!(ending, Ending::Freed | Ending::Leaked);
        let mut align = if bytes >= 16 { 16 } else { 8 };
        let (allocator, arguments, is_filled) = match dice.below(16) {
            0..=2 => ("@calloc", format!("i64 1, i64 {size}"), true),
            3 => {
                align = dice.pick(&[16, 64]);
                ("@aligned_alloc", format!("i64 {align}, i64 {}", bytes.next_multiple_of(align)), false)
            }
            4 if is_own => ("@_Znwm", format!("i64 {size}"), false),
            5 if is_own => {
                align = 8;
                ("@pool_take", format!("i64 {size}, i64 8"), true)
            }
            6 => (if dice.chance(25) { "@persist" } else { "@recycled" }, String::new(), true),
            7 => ("@strdup", format!("ptr {}", self.runtime.require(dice, "@text")), true),
            _ => ("@malloc", format!("i64 {size}"), false),
        };
        if is_filled {
            self.effects.reads |= Origins::OTHER;
            self.effects.writes |= Origins::OTHER;
        }
        let builtin = if allocator == "@_Znwm" { " builtin nounwind" } else { dice.maybe(3, " nobuiltin") };
        let mut name =
            define!(self, "call ptr {}({arguments}){builtin}", self.runtime.require(dice, allocator));
        let life = match ending {
            Ending::Freed | Ending::GivenAway => self.depth,
            Ending::Leaked => Depth::FOREVER,
            Ending::Returned => Depth::CALLER,
        };
        let mut pointer = Pointer { align, ..Pointer::unknown(name.clone(), target, life, Origins::OTHER) };
        let mut is_filled = is_filled && target != Target::Node;
        if matches!(allocator, "@malloc" | "@calloc") && target != Target::Node && dice.chance(8) {
            self.hiding(|builder| builder.initialize(&pointer, is_filled));
            self.note_free(&pointer);
            name = define!(
                self,
                "call ptr {}(ptr {name}, i64 {})",
                self.runtime.require(dice, "@realloc"),
                bytes + 8
            );
            (pointer, is_filled) = (pointer.renamed(name.clone()), true);
        }
        if ending == Ending::Returned {
            // Its life is not known here, so it may only point to what lives for ever.
            self.initialize(&pointer, is_filled);
            self.add(Value::Pointer(pointer.clone()));
            return pointer;
        }
        let pointer = self.begin(pointer, is_filled);
        if ending == Ending::Freed {
            let text = match allocator {
                "@_Znwm" => {
                    format!("call void {}(ptr {name}) builtin", self.runtime.require(dice, "@_ZdlPv"))
                }
                "@pool_take" => format!("call void {}(ptr {name})", self.runtime.require(dice, "@pool_give")),
                _ => {
                    self.free_at_end_of_scope(&pointer);
                    return pointer;
                }
            };
            self.note_free(&pointer);
            self.cleanups.push(Cleanup { text, may_be_skipped: true });
        }
        pointer
    }

    /// A loop that makes an allocation, and then looks at the one that the iteration before made.
    pub(super) fn keep_allocation_for_next_iteration(&mut self) {
        let (target, iterations) = (self.plan.target(self.dice), self.dice.between(2, 3));
        let need = Need { life: Depth::FOREVER, align: 8, ..Need::to_write(target) };
        let kept = self.declare(Holds::Pointer(need), Some("null"), true);
        self.variables[kept].is_carried = true;
        self.repeat(&Number::exact(iterations.to_string(), I64), false, |builder| {
            let (new, old) = (builder.heap_object(target, Ending::Leaked), builder.read(kept));
            let exists = define!(builder, "icmp ne ptr {old}, null");
            builder.when(&exists, |builder| builder.touch(&need.promise(old, new.origins)));
            builder.assign(kept, &new.name);
        });
    }

    fn note_free(&mut self, pointer: &Pointer) {
        self.effects.touch_hidden();
        self.effects.frees = true;
        self.effects.reads |= pointer.origins;
        self.effects.writes |= pointer.origins;
    }

    /// Frees an allocation from `malloc`: itself, in a callee, or through a copy of the pointer.
    pub(super) fn free_at_end_of_scope(&mut self, pointer: &Pointer) {
        let (dice, name) = (self.dice, &pointer.name);
        self.note_free(pointer);
        let text = match dice.below(12) {
            0 => format!("call void {}(ptr {name})", self.runtime.require(dice, "@release")),
            1 => {
                self.effects.captures |= pointer.origins;
                self.effects.reads |= Origins::OTHER;
                self.effects.writes |= Origins::OTHER;
                let [stash, drain] = ["@stash", "@drain"].map(|helper| self.runtime.require(dice, helper));
                format!("call void {stash}(ptr {name})\ncall void {drain}()")
            }
            2 => {
                // No other statement may come between: it could leave before the clean-up is known.
                let budget = std::mem::take(&mut self.budget);
                let copy = self.disguise(pointer);
                self.budget = budget;
                format!("call void {}(ptr {})", self.runtime.require(dice, "@free"), copy.name)
            }
            _ => format!("call void {}(ptr {name})", self.runtime.require(dice, "@free")),
        };
        self.cleanups.push(Cleanup { text, may_be_skipped: true });
    }

    /// Gives a new object its identity and contents, and brings it into scope.
    pub(super) fn begin(&mut self, pointer: Pointer, is_filled: bool) -> Pointer {
        let pointer = Pointer { object: Some(ObjectId(FIRST_LOCAL_OBJECT + self.fresh_number())), ..pointer };
        self.initialize(&pointer, is_filled);
        self.add(Value::Pointer(pointer.clone()));
        pointer
    }

    fn initialize(&mut self, pointer: &Pointer, is_filled: bool) {
        let bytes = pointer.target.numbers().bytes();
        match (pointer.target, self.dice.below(10)) {
            _ if is_filled => return,
            (Target::Junk(_), 0..=4) => return,
            (Target::Junk(_), _) => return self.store_into(pointer),
            (_, 0 | 1) => return self.copy_whole(pointer),
            (_, 2 | 3) => self.memset(pointer, &bytes.to_string()),
            _ => {
                let ty = Type::Int(self.plan.width.max(bytes * 2).min(bytes * 8));
                for offset in (0..bytes).step_by(ty.bytes() as usize) {
                    let name = self.offset(&pointer.name, offset);
                    let cell = Pointer { align: ty.bytes(), ..pointer.renamed(name) };
                    let value: Number = self.exact(ty);
                    self.store(&cell, &value);
                }
            }
        }
        if pointer.target == Target::Node {
            self.set_field(pointer, NODE_LINK);
            if self.plan.spare != Spare::Nothing {
                self.set_field(pointer, NODE_SPARE);
            }
        }
    }
}
