//! Solves the attributes of one stage, wave by wave and part by part.

use std::sync::Arc;

use llume_ir::{GlobalId, parallel};

use super::Attribute;
use super::causes::Causes;
use super::facts::{FactTable, Facts, Tables};
use super::update::{AnyAssumptions, Assumptions, Direction, PartSolver, Run};
use super::worklist::{Rule, Worklist};
use crate::Program;
use crate::program::Schedule;

/// An attribute with its type erased.
trait Rules {
    fn add_table(&self, program: &Program, schedule: &Schedule, facts: &mut Facts);
    /// The optimistic start for a part, and how many facts that is.
    fn assume(
        &self,
        program: &Program,
        table: &FactTable,
        part: &[GlobalId],
        first_fact: usize,
    ) -> (AnyAssumptions, usize);
    fn count(&self, program: &Program, function: GlobalId) -> usize;
    fn run(&self, program: &Program, solver: &mut PartSolver, run: Run);
    fn settle(&self, solved: AnyAssumptions, table: &mut FactTable);
}

impl<A: Attribute> Rules for A {
    fn add_table(&self, program: &Program, schedule: &Schedule, facts: &mut Facts) {
        facts.tables.add(Arc::new(FactTable::new(self, program, schedule.functions())));
        facts.causes.iter_mut().for_each(Causes::add_table::<A::State>);
    }

    fn assume(
        &self,
        program: &Program,
        table: &FactTable,
        part: &[GlobalId],
        first_fact: usize,
    ) -> (AnyAssumptions, usize) {
        let assumptions = Assumptions::new(self, program, table, part, first_fact);
        let count = assumptions.assumed.len();
        (Box::new(assumptions), count)
    }

    fn count(&self, program: &Program, function: GlobalId) -> usize {
        self.rules(program, function)
    }

    fn run(&self, program: &Program, solver: &mut PartSolver, run: Run) {
        solver.run(self, program, run);
    }

    fn settle(&self, solved: AnyAssumptions, table: &mut FactTable) {
        let solved =
            solved.downcast::<Assumptions<A::State>>().expect("the assumptions are of this attribute");
        table.append(&solved.assumed);
    }
}

/// Attributes that are solved together.
pub(crate) struct Stage<'a> {
    program: &'a Program<'a>,
    facts: &'a mut Facts,
    attributes: Vec<Box<dyn Rules + Sync>>,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(program: &'a Program<'a>, facts: &'a mut Facts) -> Self {
        Self { program, facts, attributes: Vec::new() }
    }

    pub(crate) fn with(mut self, attribute: impl Attribute + Sync) -> Self {
        self.attributes.push(Box::new(attribute));
        self
    }

    /// Solves SCCs that do not reach each other side by side. Each rule must lower only facts of its own function, and
    /// read only those and its callees'.
    pub(crate) fn solve_bottom_up(self) {
        let Self { program, facts, attributes } = self;
        if facts.causes.is_some() {
            // Causes are one list.
            return solve_undivided(program, facts, &attributes, Direction::BottomUp);
        }
        let first_table = add_tables(program, &program.schedule, facts, &attributes);
        for wave in &program.schedule.waves {
            let solved = parallel::map(wave, |functions| {
                let (tables, direction) = (&facts.tables, Direction::BottomUp);
                PartInputs { program, tables, first_table, functions, direction }.solve(&attributes, None)
            });
            solved.into_iter().for_each(|part| settle(&attributes, part, &mut facts.tables, first_table));
        }
    }

    /// Solves the whole module at once, for facts that also go from callers to callees.
    pub(crate) fn solve_callers_first(self) {
        solve_undivided(self.program, self.facts, &self.attributes, Direction::CallersFirst);
    }
}

/// Solves a user's attribute, whose rules may read and lower any fact, and need not be safe to share between threads.
pub(crate) fn solve_alone(program: &Program, facts: &mut Facts, attribute: impl Attribute) {
    solve_undivided(program, facts, &[Box::new(attribute)], Direction::Unknown);
}

fn solve_undivided(
    program: &Program,
    facts: &mut Facts,
    attributes: &[Box<impl Rules + ?Sized>],
    direction: Direction,
) {
    let schedule = Schedule::undivided(program);
    let first_table = add_tables(program, &schedule, facts, attributes);
    let part = PartInputs {
        program,
        tables: &facts.tables,
        first_table,
        functions: &schedule.waves[0][0],
        direction,
    };
    let solved = part.solve(attributes, facts.causes.as_mut());
    settle(attributes, solved, &mut facts.tables, first_table);
}

/// Gives the number of the first.
fn add_tables(
    program: &Program,
    schedule: &Schedule,
    facts: &mut Facts,
    attributes: &[Box<impl Rules + ?Sized>],
) -> usize {
    let first_table = facts.tables.len();
    attributes.iter().for_each(|attribute| attribute.add_table(program, schedule, facts));
    first_table
}

fn settle(
    attributes: &[Box<impl Rules + ?Sized>],
    solved: Vec<AnyAssumptions>,
    tables: &mut Tables,
    first_table: usize,
) {
    for ((table, attribute), solved) in (first_table..).zip(attributes).zip(solved) {
        attribute.settle(solved, tables.get_mut(table));
    }
}

/// What the solver of one part of a [`Schedule`] starts from.
struct PartInputs<'a> {
    program: &'a Program<'a>,
    tables: &'a Tables,
    first_table: usize,
    /// Callees first.
    functions: &'a [GlobalId],
    direction: Direction,
}

impl PartInputs<'_> {
    /// Runs the rules to their fixpoint, and gives each attribute's facts.
    fn solve(
        self,
        attributes: &[Box<impl Rules + ?Sized>],
        causes: Option<&mut Causes>,
    ) -> Vec<AnyAssumptions> {
        let Self { program, tables, first_table, functions, direction } = self;
        let (mut assumptions, mut fact_count) = (Vec::new(), 0);
        for (table, attribute) in (first_table..).zip(attributes) {
            let (own, count) = attribute.assume(program, tables.get(table), functions, fact_count);
            assumptions.push(Some(own));
            fact_count += count;
        }
        let shuffle = program.options.shuffle;
        let worklist = Worklist::new(fact_count, shuffle);
        let mut solver = PartSolver { tables, first_table, assumptions, worklist, causes, direction };

        let run = |solver: &mut PartSolver, attribute: u16, function, rules, task| {
            let run = Run { attribute, function, rules, task };
            attributes[usize::from(attribute)].run(program, solver, run);
        };
        let run_queued = |solver: &mut PartSolver, pop: fn(&mut Worklist) -> Option<_>| {
            while let Some((task, Rule { attribute, function, index })) = pop(&mut solver.worklist) {
                run(solver, attribute, function, index..index + 1, Some(task));
            }
        };
        // The order changes the time taken and nothing else.
        let nth =
            |n| functions[if direction == Direction::CallersFirst { functions.len() - 1 - n } else { n }];
        for function in (0..functions.len()).map(nth).filter(|&function| program.is_analysed(function)) {
            for (number, attribute) in (0..).zip(attributes) {
                let rules = 0..attribute.count(program, function) as u32;
                if shuffle.is_some() {
                    for index in rules {
                        let task = solver.worklist.add_task(Rule { attribute: number, function, index });
                        solver.worklist.push(task);
                    }
                } else if !rules.is_empty() {
                    run(&mut solver, number, function, rules, None);
                }
            }
            // The next functions then read what is final, unless they are in a recursion with this one.
            if shuffle.is_none() {
                run_queued(&mut solver, Worklist::pop_light);
            }
        }
        run_queued(&mut solver, Worklist::pop);
        solver.assumptions.into_iter().flatten().collect()
    }
}
