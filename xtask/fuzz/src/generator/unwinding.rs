//! The other ways in which control leaves: exceptions, `longjmp`, `exit` and endless loops.

use super::Audience;
use super::builder::{Builder, Cleanup, Holds};
use super::effects::Origins;
use super::plan::{Parameter, Role};
use super::values::{Number, Trust, Type};

/// What a landing pad does.
#[derive(Clone, Copy, PartialEq)]
enum Pad {
    Catches,
    /// It cleans up, and lets the exception go on.
    Resumes,
    /// It cleans up and ends the program, provided that some caller has a handler.
    Exits,
}

impl Builder<'_> {
    /// `main` catches everything, so it may throw only inside a `try`.
    pub(super) fn may_throw(&self) -> bool {
        self.plan.throws && (self.signature.role != Role::Main || self.landing_pad.is_some())
    }

    /// Writes a call that starts with its result type, and gives the name of its result, if it has one.
    pub(super) fn call_or_invoke(&mut self, call: &str, has_result: bool, throws: bool) -> String {
        let name = if has_result { self.fresh_name() } else { String::new() };
        let result = if has_result { format!("{name} = ") } else { String::new() };
        match self.landing_pad.filter(|_| throws || self.dice.chance(50)) {
            Some(pad) => {
                let next = self.label();
                emit!(self, "{result}invoke {call} to {} unwind {}", self.edge(next), self.edge(pad));
                self.enter(next);
            }
            None => {
                let has_copies =
                    self.signature.parameters.iter().any(|it| matches!(it, Parameter::ByValue(_)));
                let may_be_tail = self.has_no_stack && !self.calls_setjmp && !has_copies;
                emit!(
                    self,
                    "{result}{}call {call}",
                    self.dice.maybe(if may_be_tail { 70 } else { 0 }, "tail ")
                );
            }
        }
        name
    }

    pub(super) fn throw_unless(&mut self, fine: &str) {
        self.effects.throws = true;
        self.effects.touch_hidden();
        if self.dice.chance(60) {
            let call = format!("void {}(i1 {fine})", self.runtime.require(self.dice, "@throw_unless"));
            self.call_or_invoke(&call, false, true);
            return;
        }
        self.leave_when(fine, false, |builder| {
            let call = format!("void {}()", builder.runtime.require(builder.dice, "@raise"));
            builder.call_or_invoke(&call, false, true);
            emit!(builder, "unreachable");
        });
    }

    /// Ends the program, or spins for ever.
    pub(super) fn stop_unless(&mut self, fine: &str) {
        self.effects.may_not_return = true;
        self.effects.synchronizes = true;
        // A native run that spins only costs time.
        let way =
            if self.plan.audience == Audience::Llvm { self.dice.between(2, 7) } else { self.dice.below(10) };
        match way {
            0 => {
                let callee = self.dice.pick(&["@spin_unless", "@spin_unless", "@recurse_unless"]);
                emit!(self, "call void {}(i1 {fine})", self.runtime.require(self.dice, callee));
            }
            8 | 9 => self.count_for_ever_unless(fine),
            1 => {
                let (wait, on) = (self.label(), self.label());
                self.goto(wait);
                self.enter(wait);
                self.branch(fine, on, wait);
                self.enter(on);
            }
            2..=4 => emit!(self, "call void {}(i1 {fine})", self.runtime.require(self.dice, "@exit_unless")),
            _ => self.leave_when(fine, false, |builder| {
                builder.print_memory();
                emit!(builder, "call void {}(i32 3)", builder.runtime.require(builder.dice, "@exit"));
                emit!(builder, "unreachable");
            }),
        }
    }

    /// A loop that looks counted, but whose counter can miss its bound.
    fn count_for_ever_unless(&mut self, fine: &str) {
        let (step, predicate, missed) =
            self.dice.pick(&[(2, "ne", 5), (1, "ule", -1), (1, "sle", 127), (2, "ult", -1)]);
        let bound = define!(self, "select i1 {fine}, i8 4, i8 {missed}");
        let counter = self.declare(Holds::Number(Type::Int(8), Trust::Exact), Some("0"), true);
        let (header, exit) = (self.label(), self.label());
        self.goto(header);
        self.enter_header(header);
        let next = define!(self, "add i8 {}, {step}", self.read(counter));
        self.assign(counter, &next);
        let more = define!(self, "icmp {predicate} i8 {next}, {bound}");
        self.branch(&more, header, exit);
        self.enter(exit);
        self.variables.truncate(counter);
    }

    pub(super) fn exit_sometimes(&mut self) {
        let fine = define!(self, "or i1 {}, {}", self.condition(), self.condition());
        self.stop_unless(&fine);
    }

    /// A loop that prints, and then makes an invariant call that may never return.
    pub(super) fn stalled_loop(&mut self) {
        if self.plan.audience == Audience::Llvm {
            return self.counted_loop();
        }
        self.effects.may_not_return = true;
        self.effects.synchronizes = true;
        let fine = define!(self, "or i1 {}, {}", self.condition(), self.condition());
        self.repeat(&Number::exact("2".into(), Type::Int(32)), false, |builder| {
            builder.print_something();
            emit!(builder, "call void {}(i1 {fine})", builder.runtime.require(builder.dice, "@spin_unless"));
        });
    }

    /// A loop that keeps its progress in memory, and may not get to its exit.
    pub(super) fn interrupted_loop(&mut self) {
        if !matches!(self.signature.role, Role::Worker | Role::General | Role::Main) {
            return self.counted_loop();
        }
        let base = self.any_pointer(true);
        let (cell, ty) = self.cell(&base);
        self.repeat(&Number::exact("3".into(), ty), false, |builder| {
            let progress = builder.variable(ty);
            builder.store(&cell, &progress);
            builder.throw_or_jump();
        });
    }

    pub(super) fn throw_or_jump(&mut self) {
        if self.may_throw() {
            let fine = self.condition();
            self.throw_unless(&fine);
        } else if self.plan.jumps {
            self.long_jump();
        }
    }

    fn long_jump(&mut self) {
        self.effects.may_not_return = true;
        self.effects.synchronizes = true;
        self.effects.reads |= Origins::OTHER;
        let armed = define!(self, "load i1, ptr {}", self.runtime.require(self.dice, "@armed"));
        let jumps = define!(self, "and i1 {armed}, {}", self.condition());
        self.leave_when(&jumps, true, |builder| {
            emit!(
                builder,
                "call void {}(ptr @resume_point, i32 1)",
                builder.runtime.require(builder.dice, "@longjmp")
            );
            emit!(builder, "unreachable");
        });
    }

    /// Makes up for the clean-ups that an exception or a jump has skipped.
    fn recover(&mut self) {
        for (is_used, global, value) in
            [(self.plan.loans, "@loan", "ptr @g0"), (self.plan.jumps, "@armed", "i1 false")]
        {
            if is_used {
                self.effects.writes |= Origins::OTHER;
                emit!(self, "store {value}, ptr {}", self.runtime.require(self.dice, global));
            }
        }
    }

    /// Statements that `longjmp` can cut short.
    pub(super) fn set_jump(&mut self) {
        if !self.calls_setjmp {
            return self.statement();
        }
        self.effects.synchronizes = true;
        self.effects.reads |= Origins::OTHER;
        let [armed, setjmp] = ["@armed", "@_setjmp"].map(|name| self.runtime.require(self.dice, name));
        let is_free = define!(self, "xor i1 {}, true", define!(self, "load i1, ptr {armed}"));
        self.when(&is_free, |builder| {
            builder
                .cleanups
                .push(Cleanup { text: format!("store i1 false, ptr {armed}"), may_be_skipped: false });
            // What is written between the two returns is there after the second.
            let target = builder.plan.target(builder.dice);
            let base =
                if builder.dice.chance(60) { builder.object(target) } else { builder.any_pointer(true) };
            let (cell, ty) = builder.cell(&base);
            let pass = define!(builder, "call i32 {setjmp}(ptr @resume_point) returns_twice");
            let is_first = define!(builder, "icmp eq i32 {pass}, 0");
            builder.either_way(&is_first, |builder, is_first| {
                if is_first {
                    emit!(builder, "store i1 true, ptr {armed}");
                    let value = builder.exact(ty);
                    builder.store(&cell, &value);
                    builder.statements();
                    builder.long_jump();
                } else {
                    builder.recover();
                    let seen = builder.load(&cell, ty);
                    builder.keep(seen, 90);
                    builder.load_number();
                }
            });
        });
    }

    pub(super) fn try_catch(&mut self) {
        if !self.plan.throws {
            return self.statement();
        }
        let pad = match self.dice.below(10) {
            _ if self.signature.role == Role::Main => Pad::Catches,
            0..=2 if self.landing_pad.is_none() => Pad::Resumes,
            3 | 4 => Pad::Exits,
            _ => Pad::Catches,
        };
        self.protect(pad, |builder| {
            builder.statements();
            builder.call_earlier_function();
        });
    }

    /// Runs `body` in a scope, so that no exception leaves it.
    pub(super) fn catching(&mut self, body: impl FnOnce(&mut Self)) {
        if self.plan.throws { self.protect(Pad::Catches, body) } else { body(self) }
    }

    fn protect(&mut self, kind: Pad, body: impl FnOnce(&mut Self)) {
        let dice = self.dice;
        let (pad, join) = (self.label(), self.label());
        let outer = self.landing_pad.replace(pad);
        self.scope(body);
        self.landing_pad = outer;
        if !self.is_reached(pad) {
            return;
        }
        self.runtime.require(dice, "@__gxx_personality_v0");
        self.needs_personality = true;
        self.effects.touch_hidden();
        self.goto(join);
        self.enter(pad);
        let clauses = match kind {
            Pad::Catches => "catch ptr null".into(),
            _ if dice.chance(25) => format!("cleanup catch ptr {}", self.runtime.require(dice, "@_ZTIl")),
            _ => "cleanup".into(),
        };
        let thrown = define!(self, "landingpad {{ ptr, i32 }} {clauses}");
        self.recover();
        if kind == Pad::Catches {
            self.effects.frees = true;
            let [begin, end] =
                ["@__cxa_begin_catch", "@__cxa_end_catch"].map(|name| self.runtime.require(dice, name));
            emit!(self, "call ptr {begin}(ptr {})", define!(self, "extractvalue {{ ptr, i32 }} {thrown}, 0"));
            emit!(self, "call void {end}()");
        }
        self.load_number();
        // The search for a handler goes on to the callers even if the exception never gets there.
        self.effects.throws |= kind != Pad::Catches;
        match kind {
            Pad::Catches => self.goto(join),
            Pad::Resumes => {
                self.store_number();
                self.run_cleanups(0);
                emit!(self, "resume {{ ptr, i32 }} {thrown}");
            }
            Pad::Exits => {
                (self.effects.may_not_return, self.effects.synchronizes) = (true, true);
                self.print_memory();
                emit!(self, "call void {}(i32 5)\nunreachable", self.runtime.require(dice, "@exit"));
            }
        }
        self.enter(join);
    }
}
