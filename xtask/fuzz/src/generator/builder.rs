//! The function that is being written: its blocks, the values in scope, variables and clean-ups.

use std::fmt::Write;

use super::debug_info::DebugInfo;
use super::dice::Dice;
use super::effects::Effects;
use super::plan::{Linkage, Plan, Signature};
use super::runtime::Runtime;
use super::statement::Mix;
use super::values::{Depth, Need, Pointer, Trust, Type, Value};

/// What callers know of a function that is written.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub(super) effects: Effects,
    /// About how many instructions a call runs.
    pub(super) cost: u32,
    pub(super) is_called: bool,
}

pub(super) struct Builder<'a> {
    pub(super) dice: &'a Dice,
    pub(super) plan: &'a Plan,
    pub(super) runtime: &'a mut Runtime,
    pub(super) summaries: &'a mut [Summary],
    pub(super) signature: &'a Signature,
    pub(super) mix: Mix,
    pub(super) effects: Effects,
    pub(super) cost: u32,
    /// How often the current block may run in one call.
    pub(super) iterations: u32,
    /// How many more statements the function gets.
    pub(super) budget: u32,
    pub(super) depth: Depth,
    /// The current block never runs, so it may do anything.
    pub(super) is_dead: bool,
    pub(super) calls_setjmp: bool,
    /// After `longjmp` a stack slot holds nothing certain, and a `tail` call may not use one.
    pub(super) has_no_stack: bool,
    pub(super) debug_info: Option<DebugInfo>,
    pub(super) needs_personality: bool,
    pub(super) variables: Vec<Variable>,
    pub(super) cleanups: Vec<Cleanup>,
    /// Where `break` and `continue` can go.
    pub(super) jump_targets: Vec<LabelId>,
    pub(super) landing_pad: Option<LabelId>,
    /// The parameter that bounds recursion, while the function may still use it.
    pub(super) fuel: Option<String>,
    /// The allocation that the function will return.
    pub(super) fresh_result: Option<Pointer>,
    values: Vec<Value>,
    /// Indices into `values`, ascending.
    in_scope: Vec<usize>,
    labels: Vec<Label>,
    /// The labels that have been entered, in order. The last is being written.
    order: Vec<LabelId>,
    names: u32,
}

/// Something that changes: a stack slot, or else SSA values that meet in phis.
#[derive(Clone)]
pub(super) struct Variable {
    pub(super) holds: Holds,
    pub(super) slot: Option<String>,
    pub(super) current: String,
    /// Statements may not assign it.
    pub(super) is_private: bool,
    /// Nothing assigns it in the current loop.
    pub(super) is_invariant: bool,
    /// It is private, and yet changes in loops that begin after it.
    pub(super) is_carried: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Holds {
    Number(Type, Trust),
    Pointer(Need),
}

impl Holds {
    pub(super) fn ty(self) -> String {
        match self {
            Self::Number(ty, _) => ty.to_string(),
            Self::Pointer(_) => "ptr".into(),
        }
    }
}

/// An instruction for each way out of a scope.
#[derive(Clone)]
pub(super) struct Cleanup {
    pub(super) text: String,
    pub(super) may_be_skipped: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct LabelId(usize);

#[derive(Default)]
struct Label {
    depth: u8,
    variables: usize,
    cleanups: usize,
    /// Each predecessor, with the values that the variables have there.
    edges: Vec<(LabelId, Vec<String>)>,
    /// What is in scope on all those edges.
    in_scope: Vec<usize>,
    /// The variable, name and type of each phi.
    phis: Vec<(usize, String, String)>,
    text: String,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        dice: &'a Dice,
        plan: &'a Plan,
        runtime: &'a mut Runtime,
        summaries: &'a mut [Summary],
        signature: &'a Signature,
    ) -> Self {
        Self {
            debug_info: plan.debug_info.then(|| DebugInfo::new(runtime)),
            has_no_stack: false,
            dice,
            plan,
            runtime,
            summaries,
            signature,
            mix: plan.mix.for_role(dice, signature.role),
            effects: Effects::default(),
            cost: 0,
            iterations: 1,
            budget: 0,
            depth: Depth::FUNCTION,
            is_dead: false,
            calls_setjmp: false,
            needs_personality: false,
            variables: Vec::new(),
            cleanups: Vec::new(),
            jump_targets: Vec::new(),
            landing_pad: None,
            fuel: None,
            fresh_result: None,
            values: Vec::new(),
            in_scope: Vec::new(),
            labels: vec![Label::default()],
            order: vec![LabelId(0)],
            names: 0,
        }
    }

    fn current(&self) -> LabelId {
        self.order[self.order.len() - 1]
    }

    pub(super) fn fresh_number(&mut self) -> u32 {
        self.names += 1;
        self.names
    }

    pub(super) fn fresh_name(&mut self) -> String {
        format!("%v{}", self.fresh_number())
    }

    pub(super) fn line(&mut self, instruction: &str) {
        self.cost += self.iterations;
        let line = self.names;
        let end =
            self.debug_info.as_ref().map_or("\n".into(), |info| format!(", !dbg {}\n", info.location(line)));
        for instruction in instruction.lines() {
            ["  ", instruction, &end].iter().for_each(|part| self.append(part));
        }
    }

    pub(super) fn append(&mut self, text: &str) {
        let current = self.current();
        self.labels[current.0].text += text;
    }

    pub(super) fn define(&mut self, instruction: &str) -> String {
        let name = self.fresh_name();
        self.line(&[&name, " = ", instruction].concat());
        name
    }

    /// Adds an instruction at the top of the entry block.
    pub(super) fn define_on_entry(&mut self, instruction: &str) -> String {
        let name = self.fresh_name();
        self.labels[0].text.insert_str(0, &format!("  {name} = {instruction}\n"));
        name
    }

    /// A promise that may be false. It is made freely where it cannot be broken.
    pub(super) fn dare(&self, promise: &str) -> String {
        if self.is_dead { self.dice.maybe(50, promise).into() } else { self.dice.dare(promise) }
    }

    pub(super) fn add(&mut self, value: Value) {
        self.in_scope.push(self.values.len());
        self.values.push(value);
    }

    pub(super) fn all<'s, T>(&'s self, filter: impl FnMut(&'s Value) -> Option<T>) -> Vec<T> {
        self.in_scope.iter().map(|&index| &self.values[index]).filter_map(filter).collect()
    }

    /// One of the values in scope that `filter` takes.
    pub(super) fn find<T: Clone>(&self, filter: impl FnMut(&Value) -> Option<&T>) -> Option<T> {
        self.dice.pick_recent(&self.all(filter)).cloned()
    }

    /// Runs `body` in a scope of its own: the objects and variables that it makes end with it.
    pub(super) fn scope<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let (variables, cleanups) = (self.variables.len(), self.cleanups.len());
        self.depth.0 += 1;
        let result = body(self);
        self.run_cleanups(cleanups);
        self.depth.0 -= 1;
        self.variables.truncate(variables);
        self.cleanups.truncate(cleanups);
        let own = self.all(|value| match value {
            Value::Pointer(pointer) if pointer.life > self.depth => Some(pointer.name.clone()),
            _ => None,
        });
        self.forget_the_dead();
        if let Some(dangling) = own.into_iter().next() {
            self.add(Value::Wild(dangling));
        }
        result
    }

    /// Runs `body`, and takes what it brought into scope out again.
    pub(super) fn hiding<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.values.len();
        let result = body(self);
        self.in_scope.retain(|&index| index < known);
        result
    }

    fn forget_the_dead(&mut self) {
        self.in_scope.retain(|&index| self.values[index].life() <= self.depth);
    }

    /// Runs all but the first `kept` clean-ups.
    pub(super) fn run_cleanups(&mut self, kept: usize) {
        for index in (kept..self.cleanups.len()).rev() {
            let cleanup = self.cleanups[index].clone();
            if !(cleanup.may_be_skipped && self.dice.chance(12)) {
                self.line(&cleanup.text);
            }
        }
    }

    /// A block of the current scope, to be entered later.
    pub(super) fn label(&mut self) -> LabelId {
        let (depth, variables, cleanups) = (self.depth.0, self.variables.len(), self.cleanups.len());
        self.labels.push(Label { depth, variables, cleanups, ..Label::default() });
        LabelId(self.labels.len() - 1)
    }

    /// Records an edge from the current block, and gives the operand for its terminator.
    pub(super) fn edge(&mut self, to: LabelId) -> String {
        let from = self.current();
        let label = &mut self.labels[to.0];
        if label.edges.is_empty() {
            label.in_scope.clone_from(&self.in_scope);
        } else {
            label.in_scope.retain(|index| self.in_scope.binary_search(index).is_ok());
        }
        let values = self.variables[..label.variables].iter().map(|variable| variable.current.clone());
        label.edges.push((from, values.collect()));
        format!("label %b{}", to.0)
    }

    pub(super) fn goto(&mut self, to: LabelId) {
        emit!(self, "br {}", self.edge(to));
    }

    /// Goes to a label of an outer scope.
    pub(super) fn leave_for(&mut self, to: LabelId) {
        self.run_cleanups(self.labels[to.0].cleanups);
        self.goto(to);
    }

    pub(super) fn branch(&mut self, condition: &str, if_true: LabelId, if_false: LabelId) {
        // The labels of a body that may be replaced would have no address.
        if self.plan.computed_gotos && self.signature.linkage != Linkage::Weak && self.dice.chance(25) {
            let [first, second] = [if_true, if_false]
                .map(|to| format!("ptr blockaddress({}, %b{})", self.signature.name, to.0));
            let address = define!(self, "select i1 {condition}, {first}, {second}");
            return emit!(
                self,
                "indirectbr ptr {address}, [{}, {}]",
                self.edge(if_true),
                self.edge(if_false)
            );
        }
        emit!(self, "br i1 {condition}, {}, {}", self.edge(if_true), self.edge(if_false));
    }

    pub(super) fn is_reached(&self, label: LabelId) -> bool {
        !self.labels[label.0].edges.is_empty()
    }

    /// Starts a block whose predecessors are all written.
    pub(super) fn enter(&mut self, label: LabelId) {
        self.start(label, false);
    }

    /// Starts a block that will get back edges.
    pub(super) fn enter_header(&mut self, label: LabelId) {
        self.start(label, true);
    }

    fn start(&mut self, id: LabelId, is_header: bool) {
        self.order.push(id);
        if !self.is_reached(id) {
            return;
        }
        let mut label = std::mem::take(&mut self.labels[id.0]);
        debug_assert!(label.depth == self.depth.0, "a label is entered in its own scope");
        self.in_scope.clone_from(&label.in_scope);
        self.forget_the_dead();
        self.variables.truncate(label.variables);
        for index in 0..label.variables {
            let first = &label.edges[0].1[index];
            let variable = &self.variables[index];
            let differs = label.edges.iter().any(|(_, values)| values[index] != *first);
            let changes = is_header && !variable.is_invariant;
            self.variables[index].current = if variable.slot.is_none() && (differs || changes) {
                let (ty, name) = (variable.holds.ty(), self.fresh_name());
                label.phis.push((index, name.clone(), ty));
                name
            } else {
                first.clone()
            };
        }
        self.labels[id.0] = label;
    }

    /// The text between the braces.
    pub(super) fn body(&self) -> String {
        let mut text = String::new();
        for &LabelId(id) in &self.order {
            let label = &self.labels[id];
            _ = writeln!(text, "b{id}:");
            for (variable, name, ty) in &label.phis {
                let incoming = |(from, values): &(LabelId, Vec<String>)| {
                    format!("[ {}, %b{} ]", values[*variable], from.0)
                };
                let incoming: Vec<_> = label.edges.iter().map(incoming).collect();
                _ = writeln!(text, "  {name} = phi {ty} {}", incoming.join(", "));
            }
            text += &label.text;
        }
        text
    }

    /// Makes a variable and gives its index. Without a first value it is undef.
    pub(super) fn declare(&mut self, holds: Holds, first: Option<&str>, is_private: bool) -> usize {
        let on_stack = !self.has_no_stack && self.dice.chance(self.mix.variables_on_stack);
        let slot = on_stack.then(|| self.define_on_entry(&format!("alloca {}", holds.ty())));
        if let Some(slot) = &slot {
            self.describe_slot(slot);
        }
        self.variables.push(Variable {
            holds,
            slot,
            current: "undef".into(),
            is_private,
            is_invariant: false,
            is_carried: false,
        });
        if let Some(first) = first {
            self.assign(self.variables.len() - 1, first);
        }
        self.variables.len() - 1
    }

    pub(super) fn assign(&mut self, index: usize, value: &str) {
        let variable = &mut self.variables[index];
        match &variable.slot {
            Some(slot) => {
                let operands = format!("{} {value}, ptr {slot}", variable.holds.ty());
                emit!(self, "store{} {operands}", self.volatility());
            }
            None => variable.current = value.into(),
        }
    }

    pub(super) fn read(&mut self, index: usize) -> String {
        let variable = &self.variables[index];
        match &variable.slot {
            Some(slot) => {
                let operands = format!("{}, ptr {slot}", variable.holds.ty());
                define!(self, "load{} {operands}", self.volatility())
            }
            None => variable.current.clone(),
        }
    }

    /// Now and then makes the access of a variable's slot volatile.
    fn volatility(&mut self) -> &'static str {
        let is_volatile = self.dice.chance(self.mix.odd_accesses / 3);
        self.effects.synchronizes |= is_volatile;
        self.effects.may_not_return |= is_volatile;
        if is_volatile { " volatile" } else { "" }
    }
}
