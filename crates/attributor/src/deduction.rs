//! Runs the attributes, stage by stage.

use llume_flow::GlobalUses;
use llume_ir::{Func, GlobalId, Module, Step, parallel};

use crate::control::{Flag, NoRecurse, NoReturn, NoUnwind, Unreached};
use crate::effects::summary::endings::Endings;
use crate::effects::summary::pointers::Pointers;
use crate::effects::summary::returns::Returns;
use crate::effects::{
    Access, Captured, Memory, NoAlias, NoFree, NoSync, ResultSource, Returned, Silent, WillReturn,
};
use crate::program::{Call, Promises, Summaries};
use crate::solver::{Facts, Stage, solve_alone};
use crate::values::graph::Values;
use crate::values::summary::paths::Paths;
use crate::values::{
    Aligned, Dereferenceable, InRange, NoUndef, NonNull, Required, RequiredOnReturn, poisoning_calls,
};
use crate::{Attribute, Kind, Options, Position, Program};

const OF_VALUES: &[Kind] = &[Kind::NonNull, Kind::NoUndef, Kind::Align, Kind::Dereferenceable, Kind::Range];
const OF_CONTROL: &[Kind] = &[Kind::NoUnwind, Kind::NoReturn, Kind::NoRecurse];

/// All that is deduced of a module, which stays as it is.
pub struct Deduction<'m> {
    pub(crate) program: Program<'m>,
    pub(crate) facts: Facts,
    /// Kept only with the causes.
    pub(crate) paths: Option<Summaries<Paths>>,
    /// The functions of which some paths were not followed, to keep the time linear.
    pub(crate) over_budget: Vec<GlobalId>,
    /// A bit for each kind that is wanted.
    pub(crate) wanted: u32,
}

impl<'m> Deduction<'m> {
    /// Deduces what `options` asks for.
    pub fn new(module: &'m Module, options: &Options) -> Self {
        Self::from_uses(module, &GlobalUses::new(module), options)
    }

    pub(crate) fn from_uses(module: &'m Module, uses: &GlobalUses, options: &Options) -> Self {
        let wanted = options.kinds.iter().fold(0, |all, &kind| all | 1 << kind as u32);
        let mut deduction = Self {
            program: Program::new(module, uses, options.clone()),
            facts: Facts::new(options.keep_causes),
            paths: None,
            over_budget: Vec::new(),
            wanted,
        };
        deduction.solve_control();
        if options.kinds.iter().all(|kind| OF_CONTROL.contains(kind)) {
            solve_no_recurse(&deduction.program, &mut deduction.facts);
            return deduction;
        }
        let program = &deduction.program;
        let pointers = program.summarize(|func| Pointers::new(program, func, &program.control[func.id()]));
        let endings = deduction.solve_effects(&pointers);
        deduction.solve_values(uses, endings, pointers);
        deduction
    }

    /// Which code can run. All later summaries leave out the rest.
    fn solve_control(&mut self) {
        let Self { program, facts, .. } = self;
        Stage::new(program, facts).with(Unreached).with(NoReturn).with(NoUnwind).solve_bottom_up();
        let deduced = |call: &Call| {
            let mut promises = Promises::empty();
            promises.set(Promises::NO_RETURN, NoReturn::holds_of(call, facts));
            promises.set(Promises::NO_UNWIND, NoUnwind::holds_of(call, facts));
            promises
        };
        program.edit_control(|func, control| {
            let is_unreached = facts.of::<Unreached>(func.id());
            control.prune(func, |point| !is_unreached[point as usize], deduced);
        });
    }

    /// What functions do: to control, to other threads, and with pointers.
    ///
    /// The stages about pointers form a chain. The others run beside its links, which helps where one SCC holds most code.
    fn solve_effects(&mut self, pointers: &Summaries<Pointers>) -> Summaries<Endings> {
        let Self { program, facts, .. } = self;
        let program = &*program;
        facts.join(
            |facts| {
                Stage::new(program, facts)
                    .with(Captured(pointers.clone()))
                    .with(ResultSource(pointers.clone()))
                    .solve_bottom_up()
            },
            |facts| {
                Stage::new(program, facts).with(NoSync).with(Silent).solve_bottom_up();
                solve_no_recurse(program, facts);
            },
        );
        let summarize = |func: Func| {
            let control = &program.control[func.id()];
            (Endings::new(func, control), Returns::new(func, control))
        };
        let ((), (endings, returns)) = parallel::join(
            || Stage::new(program, facts).with(Access(pointers.clone())).solve_bottom_up(),
            || program.map_analysed(summarize).into_iter().unzip(),
        );
        let (endings, returns) = (program.summaries(endings), program.summaries(returns));
        facts.join(
            |facts| {
                Stage::new(program, facts).with(Memory(pointers.clone())).solve_bottom_up();
                Stage::new(program, facts).with(NoFree).solve_bottom_up();
            },
            |facts| {
                Stage::new(program, facts)
                    .with(WillReturn(endings.clone()))
                    .with(Returned(returns))
                    .solve_bottom_up()
            },
        );
        endings
    }

    /// What is true of parameters and results.
    fn solve_values(
        &mut self,
        uses: &GlobalUses,
        endings: Summaries<Endings>,
        pointers: Summaries<Pointers>,
    ) {
        let Self { program, facts, .. } = self;
        let (program, options) = (&*program, &program.options);
        let paths = options
            .wants_any(OF_VALUES)
            .then(|| program.summarize(|func| Paths::new(program, facts, func, &endings[func.id()])));
        let solve_required = |facts: &mut Facts| {
            let Some(paths) = &paths else { return };
            let on_return = RequiredOnReturn::new(program, facts, paths.clone());
            Stage::new(program, facts).with(on_return).solve_bottom_up();
            let required = Required::new(program, facts, paths.clone());
            Stage::new(program, facts).with(required).solve_bottom_up();
        };
        let solve_no_alias = move |facts: &mut Facts| {
            if options.wants(Kind::NoAlias) {
                let no_alias = NoAlias::new(program, facts, &pointers);
                Stage::new(program, facts).with(no_alias).solve_callers_first();
            }
        };
        facts.join(solve_required, solve_no_alias);
        let Some(paths) = paths else { return };
        self.over_budget =
            program.callees_first.iter().copied().filter(|&it| paths[it].is_over_budget).collect();
        if options.keep_causes {
            self.paths = Some(paths);
        } else {
            program.free(paths);
        }
        let values = program.summarize(|func| Values::new(program, facts, func));
        let ((), poisoning_calls) = facts.join(
            |facts| {
                let bytes = Dereferenceable::new(program, facts, values.clone());
                Stage::new(program, facts).with(NonNull(values.clone())).with(bytes).solve_callers_first();
            },
            |facts| {
                Stage::new(program, facts).with(Aligned(values.clone())).solve_callers_first();
                Stage::new(program, facts).with(InRange(values.clone())).solve_callers_first();
                poisoning_calls(program.module(), uses)
            },
        );
        let no_undef = NoUndef { values: values.clone(), poisoning_calls };
        Stage::new(program, facts).with(no_undef).solve_callers_first();
        program.free(values);
    }

    /// The module as attributes see it.
    pub fn program(&self) -> &Program<'m> {
        &self.program
    }

    /// Solves an attribute of your own. Its rules may read those that were solved this way before.
    ///
    /// # Panics
    /// If it was solved already.
    pub fn solve<A: Attribute>(&mut self, attribute: A) {
        solve_alone(&self.program, &mut self.facts, attribute);
    }

    /// What was found for an attribute of your own.
    ///
    /// # Panics
    /// If it was not [solved](Self::solve), or has no such position.
    pub fn get<A: Attribute>(&self, at: impl Into<Position>) -> A::State {
        self.facts.get::<A>(at)
    }

    /// Why an attribute of your own falls short of `wanted`, from the nearest cause to the root.
    /// It is empty if it does not, or if causes were not [kept](Options::keep_causes).
    pub fn why_not<A: Attribute>(&self, at: impl Into<Position>, wanted: A::State) -> Vec<Step> {
        let chain = self.facts.chain::<A>(at.into(), wanted);
        let mut steps = self.polish(chain.causes);
        steps.extend(chain.ends_at_stated.and_then(|at| self.why_only_stated(at.function)));
        steps
    }
}

fn solve_no_recurse(program: &Program, facts: &mut Facts) {
    if program.options.wants(Kind::NoRecurse) {
        Stage::new(program, facts).with(NoRecurse::new(program)).solve_bottom_up();
    }
}
