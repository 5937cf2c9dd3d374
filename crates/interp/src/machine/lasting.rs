//! `dereferenceable` as LLVM's optimizer uses it.
//!
//! The Language Reference asks only that the bytes are there at the call, or at the return. LLVM 22 moves a load
//! through such a pointer to any place where the pointer is in scope. So with
//! [`lasting_dereferenceable`](crate::Options::lasting_dereferenceable), the allocation behind a parameter must
//! outlast the function's body, and the one behind a result the rest of the caller's body.

use super::promises::Subject;
use super::{Machine, Run};
use crate::concurrency::ThreadIndex;
use crate::memory::{Depth, Kind, ObjectIndex};
use crate::word::Word;
use crate::{Note, Place, Promise};

/// A call that relies on an allocation to stay.
pub(super) struct Reliance {
    thread: ThreadIndex,
    depth: Depth,
    /// The time of the call, which tells it from later ones at the same depth.
    start: u64,
    promise: Promise,
    subject: Subject,
    /// The call that passed or got the pointer.
    stack: Vec<Place>,
}

impl Machine<'_> {
    fn still_relies(&self, reliance: &Reliance) -> bool {
        let frame = self.frames_of(reliance.thread).get(reliance.depth as usize - 1);
        frame.is_some_and(|frame| frame.start == reliance.start)
    }

    /// The innermost call relies on the allocation behind `pointer` from now on.
    pub(super) fn rely_on(&mut self, pointer: &Word, promise: Promise, subject: Subject) {
        let on_heap =
            self.memory.target(pointer).filter(|&object| self.memory[object].extent.kind == Kind::Heap);
        let (Some(object), Some(frame)) = (on_heap, self.stack.frames.last()) else { return };
        let (thread, depth, start) = (self.threads.current, self.depth(), frame.start);
        let mut known = self.reliances.remove(&object).unwrap_or_default();
        known.retain(|reliance| self.still_relies(reliance));
        // An earlier call of this thread is further out, and so lasts at least as long.
        if known.iter().all(|reliance| reliance.thread != thread) {
            let stack =
                self.backtrace().into_iter().skip(matches!(subject, Subject::Argument(..)).into()).collect();
            known.push(Reliance { thread, depth, start, promise, subject, stack });
        }
        self.reliances.insert(object, known);
    }

    /// The allocation is about to be freed.
    pub(crate) fn check_reliances(&mut self, object: ObjectIndex) -> Run {
        let known = self.reliances.remove(&object).unwrap_or_default();
        let Some(reliance) = known.into_iter().find(|reliance| self.still_relies(reliance)) else {
            return Ok(());
        };
        let function = self.frames_of(reliance.thread)[reliance.depth as usize - 1].function();
        let note = Note { text: "the promise was made here".into(), stack: reliance.stack };
        self.breach_with_notes(reliance.promise, vec![note], |machine| {
            let (subject, function) =
                (machine.describe_subject(reliance.subject), machine.program.name(function));
            format!("{subject} is freed while {function} still runs")
        })
    }
}
