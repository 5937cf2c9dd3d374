//! Branches, loops and the variables that flow through them.

use super::builder::{Builder, Holds, LabelId, Variable};
use super::effects::Origins;
use super::function::CHECKSUM;
use super::plan::{Role, constant};
use super::values::{BOOL, Depth, Need, Number, Pointer, Target, Trust, Type, Value};

/// How often a block may run in one call of its function.
const MAX_ITERATIONS: u32 = 40;

impl Builder<'_> {
    fn any_kind_of_variable(&mut self) -> Holds {
        let dice = self.dice;
        if dice.chance(45) {
            let need = self.plan.need(dice);
            let life =
                if need.life == Depth::FOREVER { need.life } else { dice.pick(&[need.life, self.depth]) };
            return Holds::Pointer(Need { life, ..need });
        }
        let ty = if dice.chance(15) { BOOL } else { self.plan.int_type(dice) };
        Holds::Number(ty, dice.pick(&[Trust::Exact, Trust::Exact, Trust::MaybePoison, Trust::MaybeUndef]))
    }

    fn value_for(&mut self, holds: Holds) -> String {
        match holds {
            Holds::Number(ty, trust) => self.number(ty, trust).name,
            Holds::Pointer(need) => {
                let pointer = self.pointer(need);
                // Variables are not followed: what they hold counts as loaded.
                self.effects.captures |= pointer.origins;
                pointer.name
            }
        }
    }

    pub(super) fn declare_variable(&mut self) {
        let holds = self.any_kind_of_variable();
        let is_left_undef = matches!(holds, Holds::Number(_, Trust::MaybeUndef)) && self.dice.chance(50);
        let first = (!is_left_undef).then(|| self.value_for(holds));
        self.declare(holds, first.as_deref(), false);
    }

    pub(super) fn assign_variable(&mut self) {
        let assignable =
            |&index: &usize| !self.variables[index].is_private && !self.variables[index].is_invariant;
        let choices: Vec<_> = (0..self.variables.len()).filter(assignable).collect();
        let Some(index) = self.dice.pick_recent(&choices) else { return self.declare_variable() };
        if self.dice.chance(50) {
            self.bring_into_scope(index);
        }
        let value = self.value_for(self.variables[index].holds);
        self.assign(index, &value);
    }

    pub(super) fn use_variable(&mut self) {
        // A loop's cursor may be null, or point past the end.
        let is_cursor = |it: &Variable| it.is_private && matches!(it.holds, Holds::Pointer(_));
        let choices: Vec<_> =
            (0..self.variables.len()).filter(|&at| !is_cursor(&self.variables[at])).collect();
        self.bring_into_scope(self.dice.pick_recent(&choices).unwrap_or(CHECKSUM));
    }

    fn bring_into_scope(&mut self, index: usize) {
        let name = self.read(index);
        match self.variables[index].holds {
            Holds::Number(ty, trust) => {
                self.keep(Number { name, ty, trust }, if index == CHECKSUM { 0 } else { 60 })
            }
            Holds::Pointer(need) => self.adopt(need.promise(name, Origins::LOADED)),
        }
    }

    /// Runs `body` if `condition` holds.
    pub(super) fn when(&mut self, condition: &str, body: impl FnOnce(&mut Self)) {
        let (then, join) = (self.label(), self.label());
        self.branch(condition, then, join);
        self.enter(then);
        self.scope(body);
        self.goto(join);
        self.enter(join);
    }

    /// Runs `body`, which ends its block, if `condition` is `expected`.
    pub(super) fn leave_when(&mut self, condition: &str, expected: bool, body: impl FnOnce(&mut Self)) {
        let (out, on) = (self.label(), self.label());
        let (if_true, if_false) = if expected { (out, on) } else { (on, out) };
        self.branch(condition, if_true, if_false);
        self.enter(out);
        let cleanups = self.cleanups.len();
        body(self);
        self.cleanups.truncate(cleanups);
        self.enter(on);
    }

    /// Writes both arms of a branch. `arm` is told which one it is.
    pub(super) fn either_way(&mut self, condition: &str, mut arm: impl FnMut(&mut Self, bool)) {
        let (first, second, join) = (self.label(), self.label(), self.label());
        self.branch(condition, first, second);
        for label in [first, second] {
            self.enter(label);
            self.scope(|builder| arm(builder, label == first));
            self.goto(join);
        }
        self.enter(join);
    }

    pub(super) fn if_else(&mut self) {
        let condition = self.condition();
        if self.dice.chance(50) {
            return self.when(&condition, Self::statements);
        }
        // Arms that all use one pointer prove something about it.
        let shared = self.dice.chance(40).then(|| self.any_pointer(false));
        self.either_way(&condition, |builder, _| {
            builder.statements();
            if let Some(pointer) = &shared {
                builder.touch(pointer);
            }
        });
    }

    /// A phi of one value from each arm.
    pub(super) fn choose(&mut self) {
        let (holds, condition) = (self.any_kind_of_variable(), self.condition());
        // Until both arms have assigned it, it holds nothing.
        let index = self.declare(holds, None, true);
        let budget = std::mem::take(&mut self.budget);
        self.either_way(&condition, |builder, _| {
            match builder.dice.below(4) {
                0 => builder.derive_pointer(),
                1 => builder.compute(),
                _ => {}
            }
            let value = builder.value_for(holds);
            builder.assign(index, &value);
        });
        self.budget = budget;
        self.variables[index].is_private = false;
        self.bring_into_scope(index);
    }

    pub(super) fn switch(&mut self) {
        let dice = self.dice;
        let (index, largest) = self.index(3);
        let join = self.label();
        let arms: Vec<_> = (0..dice.between(1, 3)).map(|_| self.label()).collect();
        let targets = [&arms[..], &[join]].concat();
        let impossible = dice.chance(30).then(|| self.label());
        let default = self.edge(impossible.unwrap_or_else(|| dice.pick(&targets)));
        let values = (0..=largest).filter(|_| impossible.is_some() || dice.chance(70));
        let cases: String = values
            .map(|value| format!(" {} {value}, {}", index.ty, self.edge(dice.pick(&targets))))
            .collect();
        emit!(self, "switch {index}, {default} [{cases} ]");
        if let Some(impossible) = impossible {
            self.enter(impossible);
            emit!(self, "unreachable");
        }
        for (position, &arm) in arms.iter().enumerate() {
            // An arm that nothing reaches stays, as an unreachable block.
            self.enter(arm);
            self.scope(Self::statements);
            self.goto(if dice.chance(25) { targets[position + 1] } else { join });
        }
        self.enter(join);
    }

    /// `break`, `continue` or `return` under a condition.
    pub(super) fn leave_early(&mut self) {
        let condition = self.condition();
        self.leave_when(&condition, self.dice.chance(50), Self::leave);
    }

    pub(super) fn leave(&mut self) {
        match self.dice.pick_recent(&self.jump_targets) {
            Some(target) if self.dice.chance(80) => self.leave_for(target),
            _ => {
                if self.signature.role == Role::Main {
                    self.print_memory();
                }
                self.return_from_function();
            }
        }
    }

    /// From 0 to 3.
    fn iteration_count(&mut self) -> Number {
        let ty = self.plan.int_type(self.dice);
        match self.dice.chance(50) {
            true => Number::exact(self.dice.pick(&["0", "1", "2", "2", "3", "3", "3"]).into(), ty),
            false => Number::exact(
                define!(self, "{} {}, 3", self.dice.pick(&["and", "urem"]), self.variable(ty)),
                ty,
            ),
        }
    }

    pub(super) fn counted_loop(&mut self) {
        let count = self.iteration_count();
        let tests_first = self.dice.chance(40);
        self.repeat(&count, tests_first, |builder| {
            if builder.dice.chance(10) {
                builder.bury_invariants();
            }
            builder.statements();
            if builder.dice.chance(50) {
                builder.statement();
            }
        });
    }

    /// Whether the current block is run rarely enough to get another loop.
    pub(super) fn may_loop(&self) -> bool {
        self.iterations * 3 <= MAX_ITERATIONS
    }

    /// Writes a cycle, in which some variables do not change.
    fn cycle(&mut self, body: impl FnOnce(&mut Self)) {
        let (before, iterations) = (self.variables.clone(), self.iterations);
        for variable in self.variables[CHECKSUM + 1..].iter_mut().filter(|it| !it.is_carried) {
            variable.is_invariant |= variable.is_private || self.dice.chance(25);
        }
        self.iterations *= 3;
        body(self);
        self.iterations = iterations;
        for (variable, before) in self.variables.iter_mut().zip(before) {
            variable.is_invariant = before.is_invariant;
        }
    }

    /// Runs `body` `count` times; or at least once, unless it `tests_first`.
    pub(super) fn repeat(&mut self, count: &Number, tests_first: bool, body: impl FnOnce(&mut Self)) {
        let (dice, ty) = (self.dice, count.ty);
        if !self.may_loop() {
            let runs = define!(self, "icmp ne {count}, 0");
            return self.when(&runs, body);
        }
        for _ in 0..dice.below(3) {
            if dice.chance(50) { self.declare_variable() } else { self.derive_pointer() }
        }
        // The counter goes up to the count, or down from it, perhaps across zero.
        let (counts_up, shift) = (dice.chance(70), dice.pick(&[0, 0, 0, -2, 5]));
        let far = if shift == 0 { count.name.clone() } else { define!(self, "add nsw {count}, {shift}") };
        let (first, bound) = if counts_up { (shift.to_string(), far) } else { (far, shift.to_string()) };
        let predicate = match (counts_up, dice.below(3)) {
            (_, 0) if tests_first => "ne",
            (true, 1) if shift >= 0 => "ult",
            (true, _) => "slt",
            (false, _) => "sgt",
        };
        let test = |builder: &mut Self, counter: &str| {
            if predicate.starts_with('s') && dice.chance(20) {
                // An invariant that reassociation can move to the other side.
                let by = dice.between(3, 20);
                let [left, right] =
                    [counter, &bound].map(|side| define!(builder, "add nsw {ty} {side}, {by}"));
                return define!(
                    builder,
                    "icmp{} {predicate} {ty} {left}, {right}",
                    dice.maybe(60, " samesign")
                );
            }
            define!(builder, "icmp {predicate} {ty} {counter}, {bound}")
        };
        self.cycle(|builder| {
            let counter = builder.declare(Holds::Number(ty, Trust::Exact), Some(&first), true);
            let [header, latch, exit] = [(); 3].map(|()| builder.label());
            builder.enter_loop(header);
            let now = builder.read(counter);
            builder.add(Value::Number(Number::exact(now.clone(), ty)));
            let used_afterwards = dice.chance(30).then(|| builder.work_for_later());
            let step = |builder: &mut Self| {
                let next = define!(
                    builder,
                    "add{} {ty} {now}, {}",
                    dice.maybe(60, " nsw"),
                    if counts_up { 1 } else { -1 }
                );
                builder.assign(counter, &next);
                next
            };
            if tests_first {
                let (more, inside) = (test(builder, &now), builder.label());
                builder.branch(&more, inside, exit);
                builder.enter(inside);
                if dice.chance(15) {
                    // A second back edge.
                    let skips = builder.condition();
                    builder.leave_when(&skips, true, |builder| {
                        step(builder);
                        builder.goto(header);
                    });
                }
            }
            builder.jump_targets.extend([latch, exit]);
            builder.scope(body);
            builder.jump_targets.truncate(builder.jump_targets.len() - 2);
            if builder.is_reached(latch) || dice.chance(20) {
                builder.goto(latch);
                builder.enter(latch);
            }
            let next = step(builder);
            if tests_first {
                builder.goto(header);
            } else {
                let more = test(builder, &next);
                builder.branch(&more, header, exit);
            }
            builder.enter(exit);
            builder.variables.truncate(counter);
            if let Some(number) = used_afterwards {
                builder.observe(&number);
            }
        });
    }

    /// A loop that steps one or two pointers through their bytes, up or down.
    pub(super) fn walk(&mut self) {
        if !self.may_loop() {
            return;
        }
        let dice = self.dice;
        let (stride, steps) = (dice.pick(&[1, 2, 4, self.plan.width / 8]), dice.between(2, 3));
        let (bytes, goes_up, flags) = (stride * steps, dice.chance(70), dice.maybe(70, " inbounds"));
        let step = if goes_up { stride.to_string() } else { format!("-{stride}") };
        let mut ranges = Vec::new();
        for _ in 0..dice.between(1, 2) {
            let whole = self.pointer(Need::to_read(Target::Data(bytes)));
            let low = self.part(&whole, bytes);
            let high = define!(self, "getelementptr{flags} i8, ptr {}, i64 {bytes}", low.name);
            let (first, last) = if goes_up { (low.name.clone(), high) } else { (high, low.name.clone()) };
            ranges.push((
                Pointer { target: Target::Data(stride), align: low.align.min(stride), ..low },
                first,
                last,
            ));
        }
        self.effects.compares |= ranges[0].0.origins;
        self.cycle(|builder| {
            let cursors = builder.variables.len();
            for (cell, first, _) in &ranges {
                builder.declare(Holds::Pointer(Need::to_read(cell.target)), Some(first), true);
            }
            let [header, exit] = [(); 2].map(|()| builder.label());
            builder.enter_loop(header);
            let mut nexts = Vec::new();
            for (cursor, (cell, ..)) in (cursors..).zip(&ranges) {
                let now = builder.read(cursor);
                let next = define!(builder, "getelementptr{flags} i8, ptr {now}, i64 {step}");
                let cell = cell.renamed(if goes_up { now } else { next.clone() });
                builder.touch(&cell);
                builder.add(Value::Pointer(cell));
                nexts.push(next);
            }
            builder.jump_targets.push(exit);
            builder.scope(Self::statements);
            builder.jump_targets.pop();
            (cursors..).zip(&nexts).for_each(|(cursor, next)| builder.assign(cursor, next));
            let predicate = dice.pick(&["ne", if goes_up { "ult" } else { "ugt" }]);
            let more = define!(builder, "icmp {predicate} ptr {}, {}", nexts[0], ranges[0].2);
            builder.branch(&more, header, exit);
            builder.enter(exit);
            builder.variables.truncate(cursors);
        });
    }

    /// A number that the loop itself has no use for, so it may sink out of it.
    fn work_for_later(&mut self) -> Number {
        if matches!(self.signature.role, Role::Pure | Role::Writer) || self.dice.chance(35) {
            let value = self.variable(self.plan.int_type(self.dice));
            return Number::exact(define!(self, "mul {value}, 5"), value.ty);
        }
        let base = self.any_pointer(false);
        let (cell, ty) = self.hiding(|builder| builder.cell(&base));
        self.load(&cell, ty)
    }

    /// Enters a loop, now and then without a preheader.
    fn enter_loop(&mut self, header: LabelId) {
        if self.dice.chance(12) {
            let (condition, detour) = (self.condition(), self.label());
            self.branch(&condition, header, detour);
            self.enter(detour);
            let marker = Number::exact(constant(self.dice, Type::Int(8)), Type::Int(8));
            self.observe(&marker);
        }
        self.goto(header);
        self.enter_header(header);
    }

    /// A cycle of two parts that can be entered at either.
    pub(super) fn irreducible_loop(&mut self) {
        if !self.may_loop() {
            return;
        }
        let (count, condition) = (self.iteration_count(), self.condition());
        let ty = count.ty;
        self.cycle(|builder| {
            let counter = builder.declare(Holds::Number(ty, Trust::Exact), Some("0"), true);
            let [first, second, exit] = [(); 3].map(|()| builder.label());
            builder.branch(&condition, first, second);
            builder.jump_targets.push(exit);
            builder.enter_header(first);
            builder.scope(Self::statements);
            builder.goto(second);
            builder.enter(second);
            let now = builder.read(counter);
            builder.add(Value::Number(Number::exact(now.clone(), ty)));
            builder.scope(Self::statements);
            builder.jump_targets.pop();
            let next = define!(builder, "add {ty} {now}, 1");
            builder.assign(counter, &next);
            let more = define!(builder, "icmp ult {ty} {next}, {}", count.name);
            builder.branch(&more, first, exit);
            builder.enter(exit);
            builder.variables.truncate(counter);
        });
    }
}
