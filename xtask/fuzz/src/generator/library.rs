//! Calls of the C library, which the passes know only by name, and which may call the program back.

use super::Audience;
use super::builder::Builder;
use super::effects::Origins;
use super::values::{BOOL, Guard, I32, I64, Need, Number, Pointer, Target, Value};

impl Builder<'_> {
    fn library(&mut self, name: &'static str) -> &'static str {
        self.runtime.require(self.dice, name)
    }

    /// A pointer to exact bytes that are about to be read, and how many it has.
    fn readable_bytes(&mut self) -> (Pointer, u32) {
        let pointer = self.pointer(Need::to_read(Target::Data(1)));
        self.effects.reads |= pointer.origins;
        let bytes = pointer.target.numbers().bytes();
        (pointer, bytes)
    }

    fn writable_bytes(&mut self, least: u32, align: u32) -> Pointer {
        let pointer = self.pointer(Need { align, ..Need::to_write(Target::Data(least)) });
        self.effects.writes |= pointer.origins;
        pointer
    }

    pub(super) fn read_with_library(&mut self) {
        let (text, bytes) = self.readable_bytes();
        let start = &text.name;
        match self.dice.below(3) {
            0 => {
                let length = define!(self, "call i64 {}(ptr {start}, i64 {bytes})", self.library("@strnlen"));
                self.keep(Number::exact(length, I64), 90);
            }
            1 => {
                let ((other, room), memcmp) = (self.readable_bytes(), self.library("@memcmp"));
                let order = define!(
                    self,
                    "call i32 {memcmp}(ptr {start}, ptr {}, i64 {})",
                    other.name,
                    bytes.min(room)
                );
                let is_less = define!(self, "icmp slt i32 {order}, 0");
                self.keep(Number::exact(is_less, BOOL), 90);
            }
            _ => {
                self.effects.captures |= text.origins;
                let found =
                    define!(self, "call ptr {}(ptr {start}, i32 0, i64 {bytes})", self.library("@memchr"));
                let byte = Pointer { target: Target::Data(1), align: 1, ..text.renamed(found.clone()) };
                self.add(Value::Guarded(Guard::NotNull(found), Box::new(Value::Pointer(byte))));
                self.use_guarded();
            }
        }
    }

    pub(super) fn write_with_library(&mut self) {
        let (to, value) = (self.writable_bytes(4, 4), self.exact(I32));
        if self.dice.chance(30) {
            let number = define!(self, "sitofp {value} to double");
            return emit!(self, "call double {}(double {number}, ptr {})", self.library("@frexp"), to.name);
        }
        self.effects.captures |= to.origins;
        let bytes = self.dice.between(1, 4);
        let same =
            define!(self, "call ptr {}(ptr {}, {value}, i64 {bytes})", self.library("@memset"), to.name);
        self.adopt(to.renamed(same));
    }

    /// Has the library call a function that counts its calls in a global, and changes what it is given.
    pub(super) fn call_back(&mut self) {
        let bytes = self.writable_bytes(2, 1);
        let (calls, touched) = (self.library("@calls"), bytes.origins | Origins::OTHER);
        self.effects.reads |= touched;
        self.effects.writes |= touched;
        self.effects.captures |= bytes.origins;
        self.effects.synchronizes = true;
        if self.dice.chance(60) {
            emit!(self, "store i32 {}, ptr {calls}", self.dice.below(9));
        }
        if self.dice.chance(50) {
            let [qsort, order] = ["@qsort", "@order"].map(|name| self.library(name));
            emit!(self, "call void {qsort}(ptr {}, i64 2, i64 1, ptr {order})", bytes.name);
        } else {
            let [create, join, thread, worker] =
                ["@pthread_create", "@pthread_join", "@thread", "@worker"].map(|name| self.library(name));
            emit!(self, "call i32 {create}(ptr {thread}, ptr null, ptr {worker}, ptr {})", bytes.name);
            emit!(self, "call i32 {join}(i64 {}, ptr null)", define!(self, "load i64, ptr {thread}"));
        }
        let count = define!(self, "load i32, ptr {calls}");
        self.keep(Number::exact(count, I32), 90);
        self.load_from(&bytes);
    }

    /// Calls a function of the program's own that has the name of one in the library.
    pub(super) fn call_namesake(&mut self) {
        // LLVM would take it for the library's.
        if self.plan.audience == Audience::Llvm {
            return self.read_hidden();
        }
        self.effects.touch_hidden();
        let value = self.exact(I32);
        let result = define!(self, "call i32 {}({value})", self.library("@ffs"));
        self.keep(Number::exact(result, I32), 50);
    }
}
