//! The worklist of the fixpoint. It decides the order of tasks, and knows nothing of what they do.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use fastrand::Rng;

/// How soon a task runs. The order affects speed, and precision at a budget, but never soundness.
#[derive(Clone, Copy)]
pub(super) enum Priority {
    /// First, oldest first.
    High,
    /// Then these, oldest first.
    Normal,
    /// Last, newest first. Exploring depth first keeps to one body while that is in the cache.
    Low,
}

/// What to do next.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Next<Task, Guess> {
    Run(Task),
    /// No task is left, so nothing else can settle what this guess is about.
    Guess(Guess),
}

/// Holds tasks, and guesses that are put off until no task is left. The least guess comes first, whenever it was
/// made, and all the work that it causes is done before the next.
pub(super) struct Scheduler<Task, Guess> {
    high: VecDeque<Task>,
    normal: VecDeque<Task>,
    low: Vec<Task>,
    guesses: BinaryHeap<Reverse<Guess>>,
    /// With this, all tasks are in `low` and are taken in a random order.
    shuffle: Option<Rng>,
}

impl<Task, Guess: Ord> Scheduler<Task, Guess> {
    pub(super) fn new(shuffle: Option<u64>) -> Self {
        let (high, normal, low, guesses) = Default::default();
        Self { high, normal, low, guesses, shuffle: shuffle.map(Rng::with_seed) }
    }

    pub(super) fn is_shuffled(&self) -> bool {
        self.shuffle.is_some()
    }

    #[inline]
    pub(super) fn push(&mut self, priority: Priority, task: Task) {
        match priority {
            Priority::High if !self.is_shuffled() => self.high.push_back(task),
            Priority::Normal if !self.is_shuffled() => self.normal.push_back(task),
            _ => self.low.push(task),
        }
    }

    pub(super) fn defer(&mut self, guess: Guess) {
        self.guesses.push(Reverse(guess));
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<Next<Task, Guess>> {
        let task = match &mut self.shuffle {
            Some(random) if !self.low.is_empty() => {
                Some(self.low.swap_remove(random.usize(..self.low.len())))
            }
            _ => self.high.pop_front().or_else(|| self.normal.pop_front()).or_else(|| self.low.pop()),
        };
        task.map(Next::Run).or_else(|| Some(Next::Guess(self.guesses.pop()?.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(shuffle: Option<u64>) -> Scheduler<char, u8> {
        let mut scheduler = Scheduler::new(shuffle);
        scheduler.defer(2);
        scheduler.defer(1);
        for (priority, tasks) in [(Priority::Low, "fe"), (Priority::Normal, "cd"), (Priority::High, "ab")] {
            tasks.chars().for_each(|task| scheduler.push(priority, task));
        }
        scheduler
    }

    fn run_tasks(scheduler: &mut Scheduler<char, u8>, count: usize) -> String {
        let task = |_| match scheduler.next() {
            Some(Next::Run(task)) => task,
            other => panic!("{other:?} came before a task"),
        };
        (0..count).map(task).collect()
    }

    #[test]
    fn tasks_run_by_priority() {
        assert_eq!(run_tasks(&mut filled(None), 6), "abcdef");
    }

    #[test]
    fn a_guess_waits_for_the_work_that_the_one_before_caused() {
        for shuffle in [None, Some(1)] {
            let mut scheduler = filled(shuffle);
            run_tasks(&mut scheduler, 6);
            assert_eq!(scheduler.next(), Some(Next::Guess(1)));
            scheduler.push(Priority::Low, 'g');
            let rest = Vec::from_iter(std::iter::from_fn(|| scheduler.next()));
            assert_eq!(rest, [Next::Run('g'), Next::Guess(2)]);
        }
    }

    #[test]
    fn a_shuffle_changes_the_order_and_loses_no_task() {
        let orders = Vec::from_iter((0..8).map(|seed| run_tasks(&mut filled(Some(seed)), 6)));
        assert!(orders.iter().any(|order| *order != orders[0]));
        assert!(orders.iter().all(|order| "abcdef".chars().all(|task| order.contains(task))));
    }
}
