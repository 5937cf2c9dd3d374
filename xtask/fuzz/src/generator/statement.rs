//! The kinds of statement, and how often each is chosen.
//!
//! Each program leaves many kinds out and favours a few, so that rare combinations are common in some.

use super::builder::Builder;
use super::dice::Dice;
use super::plan::Role;

type Statement = fn(&mut Builder<'_>);

/// The least role that may have a statement.
#[derive(Clone, Copy, PartialEq)]
enum Does {
    Computes,
    /// Has statements of its own.
    Nests,
    Reads,
    Writes,
    Updates,
    /// The same, and only in a program with a second thread.
    Shares,
    Anything,
}

const STATEMENTS: &[(u32, Does, Statement)] = &[
    (8, Does::Computes, |b| b.compute()),
    (3, Does::Computes, |b| b.compute_doubtful()),
    (1, Does::Computes, |b| b.select_doubtful()),
    (3, Does::Anything, |b| b.algebra()),
    (3, Does::Computes, |b| b.bury_invariants()),
    (1, Does::Computes, |b| b.float_arithmetic()),
    (1, Does::Computes, |b| b.vector_arithmetic()),
    (2, Does::Computes, |b| b.divide()),
    (3, Does::Updates, |b| b.freeze()),
    (3, Does::Computes, |b| b.declare_variable()),
    (5, Does::Computes, |b| b.assign_variable()),
    (4, Does::Computes, |b| b.use_variable()),
    (4, Does::Computes, |b| b.derive_pointer()),
    (3, Does::Computes, |b| b.select_pointer()),
    (3, Does::Updates, |b| b.copy_pointer()),
    (3, Does::Computes, |b| b.compare_pointers()),
    (1, Does::Anything, |b| b.compare_with_stale_address()),
    (1, Does::Updates, |b| b.show_wild_pointer()),
    (2, Does::Computes, |b| b.make_guarded()),
    (1, Does::Computes, |b| b.assume()),
    (12, Does::Reads, |b| b.load_number()),
    (12, Does::Writes, |b| b.store_number()),
    (6, Does::Updates, |b| b.update_number()),
    (4, Does::Reads, |b| b.load_pointer()),
    (4, Does::Writes, |b| b.store_pointer()),
    (2, Does::Writes, |b| b.fill()),
    (3, Does::Updates, |b| b.copy_bytes()),
    (1, Does::Updates, |b| b.atomic_update()),
    (1, Does::Updates, |b| b.scoped_accesses()),
    (1, Does::Writes, |b| b.write_hidden()),
    (1, Does::Anything, |b| b.read_hidden()),
    (7, Does::Updates, |b| b.make_object()),
    (2, Does::Anything, |b| b.print_something()),
    (1, Does::Anything, |b| b.call_opaque()),
    (2, Does::Reads, |b| b.read_with_library()),
    (2, Does::Writes, |b| b.write_with_library()),
    (1, Does::Anything, |b| b.call_back()),
    (1, Does::Anything, |b| b.call_namesake()),
    (12, Does::Shares, |b| b.ask_partner()),
    (3, Does::Shares, |b| b.loop_beside_partner()),
    (3, Does::Shares, |b| b.release_before_guarded_loads()),
    (1, Does::Anything, |b| b.release_before_guarded_loads()),
    (2, Does::Updates, |b| b.change_type()),
    (3, Does::Anything, |b| b.learn_late()),
    (1, Does::Anything, |b| b.store_before_jump()),
    (1, Does::Anything, |b| match b.dice.below(6) {
        0 => b.ask_allocator(),
        1 => b.fail_to_allocate(),
        2 => b.shrink_mapping(),
        3 => b.store_to_equal_global(),
        _ => b.cancel_thread(),
    }),
    (14, Does::Computes, |b| b.call_earlier_function()),
    (3, Does::Updates, |b| b.call_handler()),
    (1, Does::Anything, |b| b.call_any_function()),
    (2, Does::Anything, |b| b.relay_pointer()),
    (2, Does::Anything, |b| b.throw_or_jump()),
    (1, Does::Anything, |b| b.exit_sometimes()),
    (1, Does::Anything, |b| b.stalled_loop()),
    (2, Does::Computes, |b| b.leave_early()),
    (4, Does::Nests, |b| b.recurse()),
    (6, Does::Nests, |b| b.if_else()),
    (2, Does::Nests, |b| b.choose()),
    (2, Does::Nests, |b| b.switch()),
    (11, Does::Nests, |b| b.counted_loop()),
    (4, Does::Nests, |b| b.walk()),
    (2, Does::Nests, |b| b.interrupted_loop()),
    (1, Does::Anything, |b| b.keep_allocation_for_next_iteration()),
    (1, Does::Nests, |b| b.irreducible_loop()),
    (5, Does::Nests, |b| b.use_guarded()),
    (2, Does::Nests, |b| b.dead_code()),
    (1, Does::Nests, |b| b.scope(Builder::statements)),
    (4, Does::Nests, |b| b.try_catch()),
    (4, Does::Nests, |b| b.set_jump()),
];

const MAX_DEPTH: u8 = 7;

pub(super) struct Mix {
    weights: Vec<u32>,
    /// Percentages.
    pub(super) variables_on_stack: u32,
    pub(super) globals: u32,
    pub(super) odd_accesses: u32,
}

impl Mix {
    pub(super) fn new(dice: &Dice, has_partner: bool) -> Self {
        let weight = |&(weight, does, _): &(u32, Does, Statement)| match dice.below(10) {
            _ if does == Does::Shares && !has_partner => 0,
            0..=3 if weight < 10 => 0,
            9 => weight * 2 + 12,
            _ => weight,
        };
        Self {
            weights: STATEMENTS.iter().map(weight).collect(),
            variables_on_stack: dice.pick(&[0, 0, 0, 30, 100]),
            globals: dice.pick(&[5, 15, 40]),
            odd_accesses: dice.pick(&[0, 0, 0, 0, 15]),
        }
    }

    pub(super) fn for_role(&self, dice: &Dice, role: Role) -> Self {
        let fits = |does| match role {
            Role::Pure => matches!(does, Does::Computes | Does::Nests),
            Role::Reader => matches!(does, Does::Computes | Does::Nests | Does::Reads),
            Role::Writer => matches!(does, Does::Computes | Does::Nests | Does::Writes),
            Role::Worker => does != Does::Anything,
            Role::General | Role::Main => true,
        };
        let weight = |(&weight, &(_, does, _)): (&u32, &(u32, Does, Statement))| match (role, does) {
            (Role::Reader, Does::Reads) | (Role::Writer, Does::Writes) => weight * 5,
            _ => weight * u32::from(fits(does)),
        };
        Self {
            weights: self.weights.iter().zip(STATEMENTS).map(weight).collect(),
            globals: if role == Role::General { self.globals } else { dice.pick(&[0, 0, self.globals]) },
            ..*self
        }
    }
}

impl Builder<'_> {
    pub(super) fn statement(&mut self) {
        let may_nest = self.budget > 0 && self.depth.0 < MAX_DEPTH;
        self.budget = self.budget.saturating_sub(1);
        loop {
            let mut roll = self.dice.below(self.mix.weights.iter().sum());
            let index = self.mix.weights.iter().position(|&weight| {
                let hit = roll < weight;
                roll = roll.saturating_sub(weight);
                hit
            });
            let (_, does, statement) = STATEMENTS[index.expect("the roll is below the sum")];
            if may_nest || does != Does::Nests {
                return statement(self);
            }
        }
    }

    /// A few statements, and at least one.
    pub(super) fn statements(&mut self) {
        for _ in 0..self.dice.between(1, 4).min(self.budget.max(1)) {
            self.statement();
        }
    }
}
