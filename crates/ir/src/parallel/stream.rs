//! Output that is made on all threads and consumed in order.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use super::{lock, on_each_thread, threads};

/// How many buffers may wait for their turn. This bounds the memory in use.
const BUFFERS_PER_THREAD: usize = 32;

struct Queue<B, C, E> {
    /// The buffers of the items from `first` on that have been started. One that is still being made is `None`.
    waiting: VecDeque<Option<B>>,
    first: usize,
    spare: Vec<B>,
    /// A thread takes it while it consumes.
    consumer: Option<C>,
    result: Result<(), E>,
}

impl<B, C, E> Queue<B, C, E> {
    /// The consumer and the next buffer, if both are there.
    fn take_turn(&mut self) -> Option<(C, B)> {
        let buffer = self.waiting.pop_front_if(|buffer| buffer.is_some() && self.consumer.is_some())?;
        self.first += 1;
        self.consumer.take().zip(buffer)
    }
}

/// Lets `make` fill a buffer for each item, on all threads, and hands the buffers to `consume` in order, one at a time.
/// `make` gets buffers that have been used before.
///
/// # Errors
/// The first that `consume` gives, which ends the work.
pub fn stream<T: Sync, B: Default + Send, E: Send>(
    items: &[T],
    make: impl Fn(&T, &mut B) + Sync,
    consume: impl FnMut(&B) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (waiting, spare) = (VecDeque::new(), Vec::new());
    let shared = Mutex::new(Queue { waiting, first: 0, spare, consumer: Some(consume), result: Ok(()) });
    // Threads wait for each other only between rounds, which bound the buffers in use. Within a round, one that has
    // nothing to do leaves, and the last one empties the queue.
    for end in (1..).map(|round| items.len().min(round * BUFFERS_PER_THREAD * threads())) {
        on_each_thread(|_| {
            let mut queue = lock(&shared);
            while queue.result.is_ok() {
                let next = queue.first + queue.waiting.len();
                if let Some((mut consume, buffer)) = queue.take_turn() {
                    drop(queue);
                    let result = consume(&buffer);
                    queue = lock(&shared);
                    (queue.consumer, queue.result) = (Some(consume), result);
                    queue.spare.push(buffer);
                } else if next < end {
                    queue.waiting.push_back(None);
                    let mut buffer = queue.spare.pop().unwrap_or_default();
                    drop(queue);
                    make(&items[next], &mut buffer);
                    queue = lock(&shared);
                    let place = next - queue.first;
                    queue.waiting[place] = Some(buffer);
                } else {
                    return;
                }
            }
        });
        if end == items.len() || lock(&shared).result.is_err() {
            break;
        }
    }
    shared.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buffers_come_in_order_and_an_error_ends_the_work() {
        let items = Vec::from_iter(0..5000);
        let make = |&item: &usize, buffer: &mut usize| *buffer = item;
        for count in [0, 1, 64, 5000] {
            let mut seen = Vec::new();
            let result = stream(&items[..count], make, |&buffer| {
                seen.push(buffer);
                if buffer == 700 { Err(buffer) } else { Ok(()) }
            });
            assert_eq!(seen, items[..count.min(701)]);
            assert_eq!(result, if count > 700 { Err(700) } else { Ok(()) });
        }
    }
}
