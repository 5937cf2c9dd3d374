//! Threads: their stacks, and taking turns.
//!
//! The machine holds the stack of the running thread in a field of its own, so that a program with one thread
//! pays nothing for the others. A switch swaps that stack with one that was put aside. It happens only
//! between two instructions: at the end of a basic block, at a call or a return, or after an atomic operation.

use std::mem::swap;

use llume_ir::GlobalId;
use rustc_hash::FxHashMap;

use super::frames::Frame;
use super::{Machine, Run, Stack, Stop};
use crate::concurrency::{Scheduler, ThreadClocks, ThreadIndex, Wait};
use crate::memory::{Fill, Kind, ObjectIndex};
use crate::word::{TagId, Word};
use crate::{End, Limit, Note};

#[derive(Default)]
struct Thread {
    /// Its stack, while it is not running.
    saved: Stack,
    clocks: ThreadClocks,
    /// Its own instance of each thread-local variable. The main thread uses the globals themselves.
    variables: FxHashMap<GlobalId, ObjectIndex>,
}

pub(crate) struct Threads {
    pub(crate) current: ThreadIndex,
    pub(crate) scheduler: Scheduler,
    /// The thread that runs the exit handlers when its stack is empty. After `pthread_exit` in `main` there is
    /// none, until only one thread is left.
    pub(crate) ends_process: Option<ThreadIndex>,
    /// Some thread runs, or has run, without happening before the current one.
    pub(super) may_race: bool,
    /// The time that has passed while every thread slept.
    idle_time: u64,
    all: Vec<Thread>,
}

impl Threads {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            current: ThreadIndex::MAIN,
            scheduler: Scheduler::new(seed),
            ends_process: Some(ThreadIndex::MAIN),
            may_race: false,
            idle_time: 0,
            all: vec![Thread { clocks: ThreadClocks::of_main_thread(), ..Thread::default() }],
        }
    }

    pub(super) fn clocks(&mut self) -> &mut ThreadClocks {
        &mut self.all[self.current.index()].clocks
    }

    /// The tags that the threads which are not running hold.
    pub(super) fn held_tags(&self) -> impl Iterator<Item = TagId> {
        self.all.iter().flat_map(|thread| thread.saved.held_tags())
    }
}

impl Machine<'_> {
    /// The time, in steps.
    pub(crate) fn now(&self) -> u64 {
        self.steps_taken().saturating_add(self.threads.idle_time)
    }

    pub(super) fn frames_of(&self, thread: ThreadIndex) -> &[Frame] {
        if thread == self.threads.current {
            &self.stack.frames
        } else {
            &self.threads.all[thread.index()].saved.frames
        }
    }

    /// Makes a thread with an empty stack. `is_forgotten` says whether nobody can join a thread any more.
    pub(crate) fn spawn(&mut self, is_forgotten: impl Fn(&Self, ThreadIndex) -> bool) -> Run<ThreadIndex> {
        let Threads { current, scheduler, all, .. } = &self.threads;
        let free = (1..all.len()).map(ThreadIndex::new);
        let mut free = free.filter(|&thread| scheduler.has_finished(thread) && is_forgotten(self, thread));
        // Two threads with one index count as ordered, so an index is used again early only if they are.
        let is_past =
            |old: &ThreadIndex| all[current.index()].clocks.has_seen(all[old.index()].clocks.epoch());
        let unused = (all.len() < ThreadIndex::LIMIT).then(|| ThreadIndex::new(all.len()));
        let Some(thread) = free.clone().find(is_past).or(unused).or_else(|| free.next()) else {
            return Err(self.limit(Limit::Threads));
        };
        let previous = all.get(thread.index()).map(|old| old.clocks.epoch());
        let new = Thread {
            saved: Stack::new(self.stack.running_calls.len()),
            clocks: self.threads.clocks().fork(thread, previous),
            variables: FxHashMap::default(),
        };
        match self.threads.all.get_mut(thread.index()) {
            Some(old) => *old = new,
            None => self.threads.all.push(new),
        }
        self.threads.scheduler.start(thread);
        self.set_may_race(true);
        self.offer_turn();
        Ok(thread)
    }

    fn set_may_race(&mut self, may_race: bool) {
        self.threads.may_race = may_race;
        self.watches_accesses = may_race || self.observer.is_some();
    }

    /// Gives a new thread its thread-local variables, at the bottom of its stack.
    pub(crate) fn make_thread_local_variables(&mut self) -> Run {
        for position in 0..self.program.thread_locals.len() {
            let (global, initializer) = self.program.thread_locals[position];
            let extent = self.memory.tags[self.program.addresses[global.index()].tag].extent;
            let object =
                self.allocate(Kind::Stack, extent.size, 1 << extent.base.trailing_zeros(), Fill::Zero)?;
            self.assign_to_global(object, global);
            self.initialize(object, initializer)?;
            self.threads.all[self.threads.current.index()].variables.insert(global, object);
        }
        Ok(())
    }

    /// From a pointer into a thread-local global to the same place in the running thread's instance.
    pub(super) fn thread_local_address(&self, pointer: Word) -> Word {
        let own = self.memory.target(&pointer).and_then(|shared| {
            let variables = &self.threads.all[self.threads.current.index()].variables;
            let own = *variables.get(&self.memory[shared].global?)?;
            Some(
                self.memory[own]
                    .pointer()
                    .offset(pointer.address().wrapping_sub(self.memory[shared].extent.base)),
            )
        });
        own.unwrap_or(pointer)
    }

    /// Ends the running thread, whose stack is empty.
    pub(crate) fn finish_thread(&mut self) -> Run {
        self.cut_stack(0)?;
        self.threads.scheduler.finish(self.threads.current);
        self.turn_ends_below = u64::MAX;
        Ok(())
    }

    /// Everything that the finished `thread` did happens before what the running thread does next.
    pub(crate) fn follow_thread(&mut self, thread: ThreadIndex) {
        let finished = self.threads.all[thread.index()].clocks.clone();
        self.threads.clocks().follow(&finished);
        let Threads { current, scheduler, all, .. } = &self.threads;
        let is_past = |other: &Thread| all[current.index()].clocks.has_seen(other.clocks.epoch());
        self.set_may_race(scheduler.unfinished() > 1 || !all.iter().all(is_past));
    }

    /// Lets the scheduler pick again, once the current instruction is over.
    #[inline]
    pub(crate) fn offer_turn(&mut self) {
        if self.threads.scheduler.unfinished() > 1 {
            self.turn_ends_below = u64::MAX;
        }
    }

    /// Blocks the running thread. The library function that it is in runs again when the thread is woken.
    pub(crate) fn wait(&mut self, reason: Wait, deadline: Option<u64>) {
        self.threads.scheduler.block(self.threads.current, reason, deadline);
        self.turn_ends_below = u64::MAX;
    }

    #[inline(always)]
    pub(super) fn turn_is_over(&self) -> bool {
        self.steps_left < self.turn_ends_below
    }

    #[inline(never)]
    pub(super) fn start_next_turn(&mut self) -> Run {
        let now = self.now();
        let Some(turn) = self.threads.scheduler.next_turn(now) else { return Err(self.deadlock()) };
        self.threads.idle_time += turn.start - now;
        self.turn_ends_below = turn.steps.map_or(0, |steps| self.steps_left.saturating_sub(steps));
        self.switch_to(turn.thread);
        Ok(())
    }

    fn switch_to(&mut self, thread: ThreadIndex) {
        if thread != self.threads.current {
            swap(&mut self.stack, &mut self.threads.all[self.threads.current.index()].saved);
            self.threads.current = thread;
            swap(&mut self.stack, &mut self.threads.all[thread.index()].saved);
            self.memory.switch_to(thread);
        }
    }

    #[cold]
    fn deadlock(&mut self) -> Stop {
        let mut threads = Vec::new();
        for (thread, reason) in Vec::from_iter(self.threads.scheduler.waiting()) {
            self.switch_to(thread);
            threads.push(Note { text: format!("{thread} waits for {reason}"), stack: self.backtrace() });
        }
        self.stop(End::Deadlock { threads })
    }
}
