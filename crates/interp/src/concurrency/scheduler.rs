//! Picks the thread that runs next. The choice is random, and the same on each run with one seed.

use std::fmt;

use super::ThreadIndex;

/// The most steps that a thread takes before another may run.
const LONGEST_TURN: u64 = 256;

/// What a thread waits for. The numbers are addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    Join(ThreadIndex),
    Lock(u64),
    Condition(u64),
    Semaphore(u64),
    Barrier(u64),
    /// `pthread_once`, or the guard of a local static.
    Initialization(u64),
    Futex(u64),
    Pipe,
    Sleep,
}

impl fmt::Display for Wait {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Join(thread) => return write!(out, "{thread} to end"),
            Self::Lock(_) => "a lock",
            Self::Condition(_) => "a condition variable",
            Self::Semaphore(_) => "a semaphore",
            Self::Barrier(_) => "a barrier",
            Self::Initialization(_) => "an initialization to end",
            Self::Futex(_) => "a futex",
            Self::Pipe => "data in a pipe",
            Self::Sleep => "time to pass",
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Runnable,
    Waiting { reason: Wait, deadline: Option<u64> },
    Finished,
}

pub(crate) struct Turn {
    pub(crate) thread: ThreadIndex,
    /// How long the turn lasts, unless the thread is the only one.
    pub(crate) steps: Option<u64>,
    /// The time at which it starts. That is later than now if every thread had to wait for a deadline.
    pub(crate) start: u64,
}

pub(crate) struct Scheduler {
    states: Vec<State>,
    unfinished: usize,
    random: fastrand::Rng,
}

impl Scheduler {
    pub(crate) fn new(seed: u64) -> Self {
        Self { states: vec![State::Runnable], unfinished: 1, random: fastrand::Rng::with_seed(seed) }
    }

    pub(crate) fn unfinished(&self) -> usize {
        self.unfinished
    }

    pub(crate) fn has_finished(&self, thread: ThreadIndex) -> bool {
        self.states[thread.index()] == State::Finished
    }

    pub(crate) fn start(&mut self, thread: ThreadIndex) {
        self.states.resize(self.states.len().max(thread.index() + 1), State::Finished);
        self.states[thread.index()] = State::Runnable;
        self.unfinished += 1;
    }

    pub(crate) fn finish(&mut self, thread: ThreadIndex) {
        self.states[thread.index()] = State::Finished;
        self.unfinished -= 1;
        self.wake_all(Wait::Join(thread));
    }

    pub(crate) fn block(&mut self, thread: ThreadIndex, reason: Wait, deadline: Option<u64>) {
        self.states[thread.index()] = State::Waiting { reason, deadline };
    }

    /// The threads that wait, and for what.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = (ThreadIndex, Wait)> {
        self.states.iter().enumerate().filter_map(|(index, state)| match *state {
            State::Waiting { reason, .. } => Some((ThreadIndex::new(index), reason)),
            _ => None,
        })
    }

    pub(crate) fn wake(&mut self, thread: ThreadIndex) {
        if let state @ State::Waiting { .. } = &mut self.states[thread.index()] {
            *state = State::Runnable;
        }
    }

    /// Wakes a random choice of at most `most` threads that wait for `reason`, and says how many.
    pub(crate) fn wake_some(&mut self, reason: Wait, most: usize) -> usize {
        let mut waiters: Vec<_> = self.waiting().filter(|waiter| waiter.1 == reason).collect();
        self.random.shuffle(&mut waiters);
        waiters.truncate(most);
        waiters.iter().for_each(|waiter| self.wake(waiter.0));
        waiters.len()
    }

    pub(crate) fn wake_all(&mut self, reason: Wait) {
        self.wake_some(reason, usize::MAX);
    }

    /// `None` is a deadlock.
    pub(crate) fn next_turn(&mut self, now: u64) -> Option<Turn> {
        let ready_at = |state: &State| match *state {
            State::Runnable => Some(now),
            State::Waiting { deadline, .. } => deadline.map(|deadline| deadline.max(now)),
            State::Finished => None,
        };
        let start = self.states.iter().filter_map(ready_at).min()?;
        let mut ready = self.states.iter().enumerate().filter(|(_, state)| ready_at(state) == Some(start));
        let (index, _) = ready.nth(self.random.u64(..ready.clone().count() as u64) as usize)?;
        self.states[index] = State::Runnable;
        let steps = (self.unfinished > 1).then(|| self.random.u64(1..=LONGEST_TURN));
        Some(Turn { thread: ThreadIndex::new(index), steps, start })
    }
}
