//! The functions that call the program back. Each is a state machine that takes one step when its frame is
//! the innermost again.
//!
//! A thread runs to its end inside `pthread_create`. That is one of its possible schedules, unless it waits.

use super::Model;
use crate::code::{Bulk, Class};
use crate::machine::{Machine, Run};
use crate::memory::{Fill, Kind};
use crate::word::Word;
use crate::{AccessKind, Limit};

pub(crate) enum Progress {
    Start,
    /// The one function that was called has returned.
    Called,
    Sorting(Box<Sort>),
    /// The indices that are left to `bsearch`.
    Searching(u64, u64),
}

pub(super) fn find(name: &str) -> Option<Model> {
    use Model::{Control, Plain};
    Some(match name {
        "qsort" => Control(sort),
        "bsearch" => Control(search),
        "pthread_create" => Control(create_thread),
        "pthread_join" => Plain(|machine| {
            const ESRCH: u128 = 3;
            let (thread, place) = (machine.unsigned(0)?.wrapping_sub(1), machine.argument(1)?);
            machine.synchronize("a thread is joined")?;
            let Some(&result) = machine.library.threads.get(thread as usize) else {
                return Ok(Word::new(ESRCH));
            };
            if place.bits != 0 {
                machine.store_pointer(&place, &result)?;
            }
            Ok(Word::ZERO)
        }),
        "pthread_once" => Control(|machine| {
            let (flag, function) = (machine.argument(0)?, machine.argument(1)?);
            machine.synchronize("`pthread_once` is called")?;
            if machine.load(&flag, Class::Integer, 32, 1)?.bits != 0 {
                return machine.return_word(Word::ZERO);
            }
            machine.store(&flag, 32, 1, &Word::new(2))?;
            machine.call_back(function, &[])
        }),
        "pthread_mutex_lock" | "pthread_mutex_trylock" | "pthread_mutex_unlock" => {
            Plain(|machine| machine.synchronize("a mutex is used").map(|()| Word::ZERO))
        }
        "pthread_mutex_init"
        | "pthread_mutex_destroy"
        | "pthread_mutexattr_init"
        | "pthread_mutexattr_settype"
        | "pthread_mutexattr_destroy"
        | "pthread_detach" => Plain(|_| Ok(Word::ZERO)),
        _ => return None,
    })
}

impl Machine<'_> {
    /// Notes that the innermost frame is about to call back, and gives how far it had got.
    pub(super) fn resume(&mut self) -> Progress {
        std::mem::replace(&mut self.frame_mut().progress, Progress::Called)
    }

    fn returned_order(&mut self) -> Run<i32> {
        let order = self.result.first().copied().unwrap_or(Word::POISON);
        Ok(self.require_defined(order, "the result of the comparison for")?.bits as i32)
    }
}

fn create_thread(machine: &mut Machine) -> Run {
    if let Progress::Start = machine.resume() {
        if machine.program.cx.globals().any(|(_, global)| global.thread_local.is_some()) {
            return Err(machine.unsupported("threads in a module with thread-local variables".into()));
        }
        machine.synchronize("a thread is created")?;
        let (function, argument) = (machine.argument(2)?, machine.raw_argument(3)?);
        return machine.call_back(function, &[argument]);
    }
    let (place, result) = (machine.argument(0)?, machine.result.first().copied().unwrap_or(Word::ZERO));
    machine.charge(machine.program.pointer_size())?;
    machine.library.threads.push(result);
    machine.store_pointer(&place, &Word::new(machine.library.threads.len() as u128))?;
    machine.return_word(Word::ZERO)
}

/// A stable merge sort of the elements' indices, which stops for each comparison.
pub(crate) struct Sort {
    /// Sorted within each stretch of `run` indices.
    order: Vec<u64>,
    run: usize,
    merged: Vec<u64>,
    /// The next unmerged position in each of the two runs that are being merged.
    left: usize,
    right: usize,
}

impl Sort {
    fn new(count: u64) -> Self {
        Self { order: (0..count).collect(), run: 1, merged: Vec::new(), left: 0, right: 1 }
    }

    fn take(&mut self, from_left: bool) {
        let position = if from_left { &mut self.left } else { &mut self.right };
        self.merged.push(self.order[*position]);
        *position += 1;
    }

    /// The next two elements to compare, unless all are in order.
    fn next_pair(&mut self) -> Option<(u64, u64)> {
        let count = self.order.len();
        while self.run < count {
            let start = self.merged.len() / (2 * self.run) * (2 * self.run);
            let (middle, end) = (count.min(start + self.run), count.min(start + 2 * self.run));
            if self.merged.len() == start {
                (self.left, self.right) = (start, middle);
            }
            match (self.left < middle, self.right < end) {
                (true, true) => return Some((self.order[self.left], self.order[self.right])),
                (false, false) => (self.order, self.run) = (std::mem::take(&mut self.merged), 2 * self.run),
                (from_left, _) => self.take(from_left),
            }
        }
        None
    }
}

fn sort(machine: &mut Machine) -> Run {
    let (array, count, size) = (machine.argument(0)?, machine.unsigned(1)?, machine.unsigned(2)?);
    let (bytes, compare) = (count.saturating_mul(size), machine.argument(3)?);
    let mut sort = match machine.resume() {
        Progress::Sorting(mut sort) => {
            sort.take(machine.returned_order()? <= 0);
            sort
        }
        _ if count < 2 || size == 0 || machine.reach(&array, bytes, 1, AccessKind::Read)?.is_none() => {
            return machine.return_word(Word::ZERO);
        }
        _ if count > machine.options.max_memory / 16 => return Err(machine.limit(Limit::Memory)),
        _ => Box::new(Sort::new(count)),
    };
    if let Some((a, b)) = sort.next_pair() {
        machine.frame_mut().progress = Progress::Sorting(sort);
        return machine.call_back(compare, &[array.offset(a * size), array.offset(b * size)]);
    }
    let buffer = machine.allocate(Kind::Stack, bytes, 1, Fill::Undef)?;
    let buffer = machine.memory[buffer].pointer();
    for (position, &index) in (0..).zip(&sort.order) {
        machine.bulk(Bulk::Copy, &buffer.offset(position * size), &array.offset(index * size), size)?;
    }
    machine.bulk(Bulk::Copy, &array, &buffer, bytes)?;
    machine.return_word(Word::ZERO)
}

fn search(machine: &mut Machine) -> Run {
    let (key, array, size) = (machine.raw_argument(0)?, machine.argument(1)?, machine.unsigned(3)?);
    let middle = |low: u64, high| array.offset(low.midpoint(high).wrapping_mul(size));
    let (low, high) = match machine.resume() {
        Progress::Searching(low, high) => match machine.returned_order()? {
            0 => return machine.return_word(middle(low, high)),
            ..0 => (low, low.midpoint(high)),
            _ => (low.midpoint(high) + 1, high),
        },
        _ => (0, machine.unsigned(2)?),
    };
    if low == high {
        return machine.return_word(Word::ZERO);
    }
    machine.frame_mut().progress = Progress::Searching(low, high);
    let compare = machine.argument(4)?;
    machine.call_back(compare, &[key, middle(low, high)])
}
