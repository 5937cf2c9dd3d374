//! The functions that call the program back. Each is a state machine that takes one step when its frame is
//! the innermost again.

use super::Model;
use crate::code::Bulk;
use crate::machine::{Machine, Run};
use crate::memory::{Fill, Kind};
use crate::word::Word;
use crate::{AccessKind, Limit};

/// How far a library function has got that is run more than once for one call.
pub(crate) enum Progress {
    Start,
    /// The one function that was called has returned.
    Called,
    Sorting(Box<Sort>),
    /// The indices that are left to `bsearch`.
    Searching(u64, u64),
    /// The time at which a wait ends.
    WaitingUntil(u64),
    /// The round of a barrier that the thread waits in.
    InRound(u32),
}

pub(super) fn find(name: &str) -> Option<Model> {
    use Model::Control;
    Some(match name {
        "qsort" => Control(sort),
        "bsearch" => Control(search),
        _ => return None,
    })
}

impl Machine<'_> {
    /// Notes that the innermost frame is about to call back, and gives how far it had got.
    pub(super) fn resume(&mut self) -> Progress {
        std::mem::replace(&mut self.frame_mut().progress, Progress::Called)
    }

    fn returned_order(&mut self) -> Run<i32> {
        let order = self.stack.result.first().copied().unwrap_or(Word::POISON);
        Ok(self.require_defined(order, "the result of the comparison for")?.bits as i32)
    }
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
