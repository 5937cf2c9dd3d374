//! Accesses, copies, calls and control.

use super::super::dice::Dice;
use super::super::values::I64;
use super::Passing;
use super::writer::{Place, Writer};

type Statement = fn(&mut Writer<'_>);

const STATEMENTS: &[(u32, Statement)] = &[
    (12, |w| w.store()),
    (10, |w| w.load()),
    (4, |w| w.show_all()),
    (2, |w| w.fill()),
    (8, |w| w.copy_between_places()),
    (8, |w| w.move_to_new_slot()),
    (8, |w| w.build_and_move()),
    (10, |w| w.call_earlier_function()),
    (6, |w| w.if_else()),
    (3, |w| w.repeat(Writer::statements)),
    (2, |w| w.scope(Writer::statements)),
    (3, |w| w.try_catch()),
    (2, |w| w.leave_sometimes()),
    (2, |w| w.lend()),
    (2, |w| w.use_loan()),
    (1, |w| w.lend_to_thread()),
    (1, |w| w.compare_addresses()),
    (1, |w| w.choose_place()),
    (1, |w| w.scoped_accesses()),
    (1, |w| w.store_tested_value()),
    (1, |w| w.count()),
    (4, |w| w.use_box()),
    (1, |w| w.box_a_slot()),
    (1, |w| w.keep_box_sometimes()),
    (1, |w| w.replace_box_in_loop()),
    (1, |w| w.look_up()),
    (1, |w| w.call_with_fast_path()),
];

/// A function's calls stop before it runs more instructions than this.
const MOST_COST: u32 = 1500;

/// How often one program has each kind of statement. The first two are in every program.
pub(super) fn weights(dice: &Dice) -> Vec<u32> {
    let weight = |(index, &(weight, _)): (usize, &(u32, Statement))| match dice.below(10) {
        0..=2 if index >= 2 => 0,
        9 => 2 * weight + 8,
        _ => weight,
    };
    STATEMENTS.iter().enumerate().map(weight).collect()
}

impl Writer<'_> {
    pub(super) fn body(&mut self) {
        while self.statements_left > 0 {
            self.statement();
        }
    }

    /// The program's start, where every exception and `longjmp` ends up and the memory that outlives them is shown.
    pub(super) fn main(&mut self) {
        self.runtime.add("@kept", || "@kept = global [4 x i64] zeroinitializer, align 8".into());
        let kept = Place::new("@kept".into(), 4);
        self.places.push(kept.clone());
        let (run, done) = (self.fresh("b"), self.fresh("b"));
        if self.dice.chance(20) {
            let again = define!(self, "call i32 {}(ptr @resume_point)", self.require("@_setjmp"));
            emit!(self, "store i1 true, ptr {}", self.require("@armed"));
            emit!(self, "switch i32 {again}, label %{done} [ i32 0, label %{run} ]");
            self.start_block(&run);
        }
        while self.statements_left > 0 {
            self.catching(|w| {
                (0..8).for_each(|_| if w.dice.chance(30) { w.call_earlier_function() } else { w.statement() })
            });
        }
        emit!(self, "br label %{done}");
        self.start_block(&done);
        self.show_words(&kept);
        self.show_words(&self.places[0].clone());
    }

    fn statement(&mut self) {
        if self.statements_left == 0 {
            return self.load();
        }
        self.statements_left -= 1;
        let mut roll = self.dice.below(self.weights.iter().sum());
        let index = self
            .weights
            .iter()
            .position(|&weight| roll.checked_sub(weight).map(|rest| roll = rest).is_none());
        STATEMENTS[index.expect("the roll is below the sum")].1(self);
    }

    pub(super) fn statements(&mut self) {
        (0..self.dice.between(1, 4)).for_each(|_| self.statement());
    }

    pub(super) fn value(&mut self) -> String {
        match self.dice.pick_recent(&self.values).filter(|_| self.dice.chance(40)) {
            Some(value) => value,
            None if self.dice.chance(8) => "poison".into(),
            None => self.dice.below(1000).to_string(),
        }
    }

    pub(super) fn store_into(&mut self, place: &Place) {
        let (value, pointer) = (self.value(), self.part(place, 1));
        if self.dice.chance(8) {
            let half = define!(self, "trunc i64 {value} to i32");
            emit!(self, "store i32 {half}, ptr {pointer}");
        } else {
            emit!(self, "store i64 {value}, ptr {pointer}, align 8");
        }
    }

    fn store(&mut self) {
        let place = self.place(1, |place| place.is_writable);
        self.store_into(&place);
    }

    pub(super) fn show(&mut self, pointer: &str) -> String {
        let value = define!(self, "load i64, ptr {pointer}, align 8");
        let show = self.runtime.show(self.dice, I64);
        emit!(self, "call void {show}(i64 {value})");
        value
    }

    fn load(&mut self) {
        let place = self.place(1, |_| true);
        let pointer = self.part(&place, 1);
        let value = self.show(&pointer);
        if place.is_writable && self.dice.chance(10) {
            emit!(self, "store i64 {value}, ptr {pointer}, align 8");
        }
        self.values.push(value);
    }

    pub(super) fn show_words(&mut self, place: &Place) {
        for index in 0..place.words {
            let pointer = define!(self, "getelementptr inbounds i64, ptr {}, i64 {index}", place.pointer);
            self.show(&pointer);
        }
    }

    fn show_all(&mut self) {
        let place = self.place(1, |_| true);
        self.show_words(&place);
    }

    fn fill(&mut self) {
        let words = self.dice.between(1, 3);
        let place = self.place(words, |place| place.is_writable);
        let pointer = self.part(&place, words);
        let memset = self.runtime.intrinsic("void", "llvm.memset.p0.i64", "ptr, i8, i64, i1");
        emit!(
            self,
            "call {memset}(ptr {pointer}, i8 {}, i64 {}, i1 false)",
            self.dice.pick(&[0, 0, 7]),
            8 * words
        );
    }

    pub(super) fn copy(&mut self, to: &Place, from: &Place, words: u32) {
        let is_apart = to.pointer != from.pointer && (to.is_exclusive || from.is_exclusive);
        let name = if is_apart { "llvm.memcpy.p0.p0.i64" } else { "llvm.memmove.p0.p0.i64" };
        let (to, from) = (self.part(to, words), self.part(from, words));
        let copy = self.runtime.intrinsic("void", name, "ptr, ptr, i64, i1");
        emit!(self, "call {copy}(ptr align 8 {to}, ptr align 8 {from}, i64 {}, i1 false)", 8 * words);
    }

    fn copy_between_places(&mut self) {
        let words = self.dice.between(1, 3);
        let (from, to) = (self.place(words, |_| true), self.place(words, |place| place.is_writable));
        self.copy(&to, &from, words);
    }

    fn move_to_new_slot(&mut self) {
        let from = self.place(1, |_| true);
        let words = self.dice.between(1, from.words).max(self.dice.between(1, from.words));
        let to = self.new_slot(words + self.dice.pick(&[0, 0, 1]));
        self.copy(&to, &from, words);
        if self.dice.chance(60) {
            self.end(&from.pointer);
        }
    }

    fn build_and_move(&mut self) {
        let to = self.place(1, |place| place.is_writable);
        self.scope(|w| {
            let temporary = w.new_slot(w.dice.between(1, to.words).max(w.dice.between(1, to.words)));
            w.store_into(&temporary);
            w.scope(Writer::statements);
            let move_it = |w: &mut Self| w.copy(&to, &temporary, temporary.words);
            if w.dice.chance(70) { move_it(w) } else { w.branch(move_it, Writer::statements) }
        });
    }

    fn call_earlier_function(&mut self) {
        let callees = self
            .callees
            .iter()
            .filter(|it| !self.has_thread && self.cost + it.cost * self.iterations < MOST_COST);
        let callees: Vec<_> = callees.collect();
        let Some(callee) = self.dice.pick_recent(&callees) else { return };
        let (mut arguments, mut passed) = (Vec::new(), Vec::<(String, Passing)>::new());
        for &(passing, words) in &callee.parameters {
            let clashes = |place: &Place| {
                passed
                    .iter()
                    .any(|(other, how)| *other == place.pointer && (how.is_noalias() || passing.is_noalias()))
            };
            let is_read_only = matches!(passing, Passing::Borrowed | Passing::ByValue);
            let suits = |place: &Place| {
                (place.is_writable || is_read_only)
                    && (place.is_exclusive || !passing.is_noalias())
                    && !clashes(place)
            };
            let is_new = self.dice.chance(if passing == Passing::Result { 75 } else { 10 });
            let place = if is_new { self.new_slot(words) } else { self.place(words, suits) };
            let by_value = if passing == Passing::ByValue {
                passing.attributes(self.dice, words)
            } else {
                String::new()
            };
            arguments.push(format!("ptr {by_value} {}", self.part(&place, words)));
            passed.push((place.pointer, passing));
        }
        self.cost += callee.cost * self.iterations;
        self.call(&format!("{}({})", callee.name, arguments.join(", ")));
    }

    pub(super) fn branch(&mut self, first: impl FnOnce(&mut Self), second: impl FnOnce(&mut Self)) {
        let (condition, [if_true, if_false, join]) = (self.coin(4), [(); 3].map(|()| self.fresh("b")));
        emit!(self, "br i1 {condition}, label %{if_true}, label %{if_false}");
        self.start_block(&if_true);
        self.scope(first);
        emit!(self, "br label %{join}");
        self.start_block(&if_false);
        self.scope(second);
        emit!(self, "br label %{join}");
        self.start_block(&join);
    }

    fn if_else(&mut self) {
        self.branch(Writer::statements, |w| (0..w.dice.below(3)).for_each(|_| w.statement()));
    }

    /// Runs `body` two or three times, unless the loops around it do enough already.
    pub(super) fn repeat(&mut self, body: impl FnOnce(&mut Self)) {
        let count = if self.iterations > 4 { 1 } else { self.dice.between(2, 3) };
        let (before, header, exit, next) =
            (self.block.clone(), self.fresh("b"), self.fresh("b"), self.fresh("%v"));
        emit!(self, "br label %{header}");
        self.start_block(&header);
        let counter = define!(self, "phi i32 [ 0, %{before} ], [ {next}, %<latch of {header}> ]");
        self.iterations *= count;
        self.scope(body);
        self.iterations /= count;
        emit!(self, "{next} = add nuw nsw i32 {counter}, 1");
        let goes_on = define!(self, "icmp ult i32 {next}, {count}");
        emit!(self, "br i1 {goes_on}, label %{header}, label %{exit}");
        self.patch(&format!("<latch of {header}>"), &self.block.clone());
        self.start_block(&exit);
    }

    fn catching(&mut self, body: impl FnOnce(&mut Self)) {
        let (pad, join) = (self.fresh("b"), self.fresh("b"));
        let outer = self.pad.replace(pad.clone());
        self.scope(body);
        self.pad = outer;
        emit!(self, "br label %{join}");
        let thrown = self.start_pad(&pad);
        let exception = define!(self, "extractvalue {{ ptr, i32 }} {thrown}, 0");
        define!(self, "call ptr {}(ptr {exception})", self.require("@__cxa_begin_catch"));
        emit!(self, "call void {}()", self.require("@__cxa_end_catch"));
        self.set_loan("@spare");
        self.scope(Writer::show_all);
        emit!(self, "br label %{join}");
        self.start_block(&join);
    }

    fn try_catch(&mut self) {
        self.catching(Writer::statements);
    }

    fn leave_sometimes(&mut self) {
        if self.has_thread {
            return;
        }
        let fine = self.coin(6);
        if self.dice.chance(60) {
            let throw = self.require("@throw_unless");
            return self.call(&format!("{throw}(i1 {fine})"));
        }
        let body = "  %armed = load i1, ptr @armed\n  %stays = select i1 %armed, i1 %fine, i1 true\n  \
                    br i1 %stays, label %done, label %jump\njump:\n  call void @longjmp(ptr @resume_point, i32 1)\n  \
                    unreachable\ndone:\n  ret void";
        self.require("@armed");
        self.require("@longjmp");
        self.runtime
            .add("@jump_unless", || format!("define void @jump_unless(i1 %fine) nounwind {{\n{body}\n}}"));
        emit!(self, "call void @jump_unless(i1 {fine})");
    }

    fn set_loan(&mut self, pointer: &str) {
        self.runtime.add("@lent", || "@lent = global ptr @spare".into());
        emit!(self, "store ptr {pointer}, ptr @lent");
    }

    /// Runs `body` with a new slot that others may find, and moves its contents out afterwards.
    fn with_shared_slot(&mut self, body: impl FnOnce(&mut Self, &Place)) {
        let slot = self.new_slot(2);
        let from = self.place(2, |_| true);
        self.copy(&slot, &from, 2);
        self.places
            .iter_mut()
            .filter(|place| place.pointer == slot.pointer)
            .for_each(|place| place.is_exclusive = false);
        self.scope(|w| body(w, &slot));
        self.move_to_new_slot();
    }

    fn lend(&mut self) {
        self.with_shared_slot(|w, slot| {
            w.set_loan(&slot.pointer);
            w.statements();
            w.use_loan();
            w.set_loan("@spare");
        });
    }

    fn use_loan(&mut self) {
        self.runtime.add("@lent", || "@lent = global ptr @spare".into());
        let place = Place { is_exclusive: false, ..Place::new(define!(self, "load ptr, ptr @lent"), 2) };
        if self.dice.chance(50) { self.store_into(&place) } else { self.show_words(&place) }
    }

    fn lend_to_thread(&mut self) {
        let body = "  %old = load i64, ptr %given\n  %new = add i64 %old, 5\n  store i64 %new, ptr %given\n  ret ptr null";
        self.runtime.add("@adder", || format!("define internal ptr @adder(ptr %given) {{\n{body}\n}}"));
        self.with_shared_slot(|w, slot| {
            let handle = w.hidden_slot(1);
            define!(
                w,
                "call i32 {}(ptr {handle}, ptr null, ptr @adder, ptr {})",
                w.require("@pthread_create"),
                slot.pointer
            );
            let index =
                w.places.iter().position(|place| place.pointer == slot.pointer).expect("the slot is alive");
            // No statement picks a place without words.
            w.places[index].words = 0;
            let had_thread = std::mem::replace(&mut w.has_thread, true);
            w.statements();
            (w.has_thread, w.places[index].words) = (had_thread, slot.words);
            let thread = define!(w, "load i64, ptr {handle}");
            define!(w, "call i32 {}(i64 {thread}, ptr null)", w.require("@pthread_join"));
        });
    }

    fn compare_addresses(&mut self) {
        let (first, second) = (self.place(1, |_| true), self.place(1, |_| true));
        let same = define!(self, "icmp eq ptr {}, {}", first.pointer, second.pointer);
        let same = define!(self, "zext i1 {same} to i64");
        emit!(self, "call void {}(i64 {same})", self.require("@print"));
    }

    fn choose_place(&mut self) {
        let [first, second] = [(); 2].map(|()| self.place(1, |place| place.is_writable));
        let condition = self.coin(4);
        let chosen = define!(self, "select i1 {condition}, ptr {}, ptr {}", first.pointer, second.pointer);
        let chosen = Place::new(chosen, first.words.min(second.words));
        if self.dice.chance(50) { self.store_into(&chosen) } else { self.show_words(&chosen) }
    }

    /// Two accesses with scopes that say what is true for now: they are to different places.
    fn scoped_accesses(&mut self) {
        let written = self.place(1, |place| place.is_writable && place.is_exclusive);
        let domain = self.runtime.node(|own| format!("distinct !{{{own}}}"));
        let scope = self.runtime.node(|own| format!("distinct !{{{own}, {domain}}}"));
        let list = self.runtime.node(|_| format!("!{{{scope}}}"));
        let declare = self.runtime.intrinsic("void", "llvm.experimental.noalias.scope.decl", "metadata");
        emit!(self, "call {declare}(metadata {list})");
        emit!(self, "store i64 {}, ptr {}, !alias.scope {list}", self.value(), written.pointer);
        let read = self.new_slot(written.words);
        self.copy(&read, &written, written.words);
        let value = define!(self, "load i64, ptr {}, !noalias {list}", read.pointer);
        self.values.push(value);
    }

    fn store_tested_value(&mut self) {
        let place = self.place(1, |place| place.is_writable);
        let condition = self.coin(4);
        let number = define!(self, "zext i1 {condition} to i64");
        self.branch(
            |w| emit!(w, "store i64 {number}, ptr {}", place.pointer),
            |w| emit!(w, "store i64 1, ptr {}", place.pointer),
        );
        let old = define!(self, "load i64, ptr {}", place.pointer);
        let test = define!(self, "icmp {} i64 {old}, 1", self.dice.pick(&["eq", "eq", "ne"]));
        let (then, join) = (self.fresh("b"), self.fresh("b"));
        emit!(self, "br i1 {test}, label %{then}, label %{join}");
        self.start_block(&then);
        if self.dice.chance(40) {
            self.scope(Writer::store);
        }
        emit!(self, "store i64 1, ptr {}", place.pointer);
        emit!(self, "br label %{join}");
        self.start_block(&join);
    }

    /// Updates one of two internal counters from one of them, and now and then shows the value.
    fn count(&mut self) {
        let [from, to] = [(); 2].map(|()| format!("@count{}", self.dice.below(2)));
        [&from, &to]
            .into_iter()
            .for_each(|name| self.runtime.add(name, || format!("{name} = internal global i64 0")));
        let old = if self.dice.chance(15) { self.show(&from) } else { define!(self, "load i64, ptr {from}") };
        let new = define!(self, "add i64 {old}, 1");
        let test = define!(self, "icmp ult i64 {old}, 2");
        let (then, join) = (self.fresh("b"), self.fresh("b"));
        emit!(self, "br i1 {test}, label %{then}, label %{join}");
        self.start_block(&then);
        emit!(self, "store i64 {new}, ptr {to}");
        if self.dice.chance(15) {
            self.scope(Writer::store);
        }
        emit!(self, "br label %{join}");
        self.start_block(&join);
    }
}
