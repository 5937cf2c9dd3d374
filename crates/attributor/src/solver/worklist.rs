//! The rules that must run again, and which rules wait on which fact.

use std::collections::VecDeque;

use llume_ir::GlobalId;

/// One rule of one attribute in one function.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    /// The attribute's place in its stage.
    pub attribute: u16,
    pub function: GlobalId,
    pub index: u32,
}

/// A rule that has read an assumption. Most never do, and so cost no memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TaskId(u32);

struct Task {
    rule: Rule,
    queued: bool,
    heavy: bool,
}

/// A rule that reads more assumptions than this waits until the lighter ones are done, so that a
/// long chain of small changes does not run it once for each link.
const LIGHT_READS: u32 = 8;
const END: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Worklist {
    tasks: Vec<Task>,
    /// For each fact of the part, the start of its list in `readers`.
    first_reader: Vec<u32>,
    readers: Vec<(TaskId, u32)>,
    light: VecDeque<TaskId>,
    heavy: VecDeque<TaskId>,
    shuffle: Option<fastrand::Rng>,
}

impl Worklist {
    pub(super) fn new(facts: usize, shuffle: Option<u64>) -> Self {
        Self {
            first_reader: vec![END; facts],
            shuffle: shuffle.map(fastrand::Rng::with_seed),
            ..Self::default()
        }
    }

    pub(super) fn add_task(&mut self, rule: Rule) -> TaskId {
        self.tasks.push(Task { rule, queued: false, heavy: false });
        TaskId(self.tasks.len() as u32 - 1)
    }

    pub(super) fn depend(&mut self, task: TaskId, fact: usize) {
        let next = std::mem::replace(&mut self.first_reader[fact], self.readers.len() as u32);
        self.readers.push((task, next));
    }

    pub(super) fn weigh(&mut self, task: TaskId, reads: u32) {
        self.tasks[task.0 as usize].heavy = reads > LIGHT_READS;
    }

    /// Queues the readers of `fact` and forgets them: each says again what it still depends on.
    #[inline]
    pub(super) fn wake(&mut self, fact: usize) {
        let mut link = std::mem::replace(&mut self.first_reader[fact], END);
        while let Some(&(task, next)) = self.readers.get(link as usize) {
            self.push(task);
            link = next;
        }
    }

    pub(super) fn push(&mut self, id: TaskId) {
        let task = &mut self.tasks[id.0 as usize];
        if !std::mem::replace(&mut task.queued, true) {
            let waits = task.heavy && self.shuffle.is_none();
            if waits { &mut self.heavy } else { &mut self.light }.push_back(id);
        }
    }

    pub(super) fn pop_light(&mut self) -> Option<(TaskId, Rule)> {
        let id = match &mut self.shuffle {
            Some(random) if !self.light.is_empty() => {
                self.light.swap_remove_back(random.usize(..self.light.len()))
            }
            _ => self.light.pop_front(),
        }?;
        Some(self.take(id))
    }

    pub(super) fn pop(&mut self) -> Option<(TaskId, Rule)> {
        self.pop_light().or_else(|| self.heavy.pop_front().map(|id| self.take(id)))
    }

    fn take(&mut self, id: TaskId) -> (TaskId, Rule) {
        let task = &mut self.tasks[id.0 as usize];
        task.queued = false;
        (id, task.rule)
    }
}
