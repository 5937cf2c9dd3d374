//! What passes did, what they could not do, and why.

use crate::{ArgId, Body, GlobalId, InstId, MdId, Place, Value};

/// A kind of change that a pass can make. Each is a `static`, and a crate lists its own in `ACTIONS`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Action {
    /// The pass, such as `licm`.
    pub pass: &'static str,
    /// A stable name in kebab case, such as `hoist-load`.
    pub name: &'static str,
    /// What the pass does or could not do, such as `move a load out of its loop`.
    pub text: &'static str,
}

/// A kind of cause. Each is a `static`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Reason {
    /// A stable name in kebab case, such as `stored-to-global`.
    pub name: &'static str,
    /// A clause that can follow "because". `{}` stands for the step's subject.
    pub text: &'static str,
    /// A change to the source that would remove this cause.
    pub help: Option<&'static str>,
}

/// Declares a crate's [`Action`]s, each as `NAME "pass" "name" "text",`, and their list `ACTIONS`.
#[macro_export]
macro_rules! actions {
    ($($id:ident $pass:literal $name:literal $text:literal,)*) => {
        $(pub(crate) static $id: $crate::Action = $crate::Action { pass: $pass, name: $name, text: $text };)*

        /// Every kind of change that this crate's passes report.
        pub static ACTIONS: &[&$crate::Action] = &[$(&$id,)*];
    };
}

/// Declares [`Reason`]s, each as `NAME "name" "text";` or, with advice, as `NAME "name" "text", help;`.
#[macro_export]
macro_rules! reasons {
    ($($id:ident $name:literal $text:literal $(, $help:expr)?;)*) => {$(
        pub(crate) static $id: $crate::Reason =
            $crate::Reason { name: $name, text: $text, help: $crate::reasons!(@help $($help)?) };
    )*};
    (@help) => { None };
    (@help $help:expr) => { Some($help) };
}

/// One link in a chain from an effect to its root cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// Where it happens.
    pub place: Place,
    /// What happens there.
    pub reason: &'static Reason,
    /// The value that the reason speaks of: a constant, or one of the function that holds `place`.
    pub subject: Option<Value>,
}

impl Step {
    /// A step with no subject.
    pub fn new(place: Place, reason: &'static Reason) -> Self {
        Self { place, reason, subject: None }
    }

    /// This step, speaking of `subject`.
    #[must_use]
    pub fn about(self, subject: impl Into<Value>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }
}

/// Whether a change was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It was.
    Done,
    /// Something stood in its way.
    Missed,
}

/// One change that was made or missed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Remark {
    /// The kind of change.
    pub action: &'static Action,
    /// Whether it was made.
    pub outcome: Outcome,
    /// What it concerns. An instruction may since have been erased.
    pub place: Place,
    /// The debug location that the instruction had then.
    pub location: Option<MdId>,
    /// Why it was missed, from the nearest cause to the root.
    pub steps: Vec<Step>,
}

/// Where passes report. It always counts changes, and keeps remarks only for a listener.
#[derive(Clone, Debug, Default)]
pub struct Report {
    keeps_done: bool,
    keeps_missed: bool,
    counts: smallvec::SmallVec<[(&'static Action, u64); 4]>,
    remarks: Vec<Remark>,
}

impl Report {
    /// A report that only counts.
    pub fn new() -> Self {
        Self::default()
    }

    /// This report, also keeping the remarks with one outcome.
    #[must_use]
    pub fn keeping(mut self, outcome: Outcome) -> Self {
        self.keeps_done |= outcome == Outcome::Done;
        self.keeps_missed |= outcome == Outcome::Missed;
        self
    }

    /// Whether remarks with this outcome are kept, and so worth any work.
    #[inline]
    pub fn keeps(&self, outcome: Outcome) -> bool {
        if outcome == Outcome::Done { self.keeps_done } else { self.keeps_missed }
    }

    /// An empty report with the same listeners, for another thread to fill.
    pub fn fork(&self) -> Self {
        Self { keeps_done: self.keeps_done, keeps_missed: self.keeps_missed, ..Self::default() }
    }

    /// Adds what another report holds.
    pub fn absorb(&mut self, other: Self) {
        other.counts.into_iter().for_each(|(action, times)| self.count(action, times));
        self.remarks.extend(other.remarks);
    }

    /// Keeps the remarks right after functions have lost arguments. `new_id` gives an argument's id now, or `None`
    /// for one that went, of which a remark then names only the function.
    pub fn renumber_arguments(&mut self, new_id: impl Fn(GlobalId, ArgId) -> Option<ArgId>) {
        let renumber = |place: &mut Place| {
            if let Place::Arg(function, arg) = *place {
                *place =
                    new_id(function, arg).map_or(Place::Global(function), |arg| Place::Arg(function, arg));
            }
        };
        for remark in &mut self.remarks {
            renumber(&mut remark.place);
            for step in &mut remark.steps {
                renumber(&mut step.place);
                if let Some((function, arg)) = step.place.global().zip(step.subject.and_then(Value::as_arg)) {
                    step.subject = new_id(function, arg).map(Value::from);
                }
            }
        }
    }

    /// Counts changes that are too many or too small for a remark each.
    #[inline]
    pub fn count(&mut self, action: &'static Action, times: u64) {
        match self.counts.iter_mut().find(|(known, _)| std::ptr::eq(*known, action)) {
            Some((_, count)) => *count += times,
            None if times > 0 => self.counts.push((action, times)),
            None => {}
        }
    }

    /// Reports a change to an instruction. Call it before the instruction loses its location.
    #[inline]
    pub fn did(&mut self, action: &'static Action, body: &Body, inst: InstId) {
        self.count(action, 1);
        self.keep(action, Outcome::Done, body.place(inst), body.debug_location(inst), Vec::new);
    }

    /// Reports a change to anything else.
    pub fn did_at(&mut self, action: &'static Action, place: Place) {
        self.count(action, 1);
        self.keep(action, Outcome::Done, place, None, Vec::new);
    }

    /// Reports a change that could not be made. `why` runs only if someone listens.
    #[inline]
    pub fn missed(
        &mut self,
        action: &'static Action,
        body: &Body,
        inst: InstId,
        why: impl FnOnce() -> Vec<Step>,
    ) {
        self.keep(action, Outcome::Missed, body.place(inst), body.debug_location(inst), why);
    }

    /// Reports a missed change to anything but an instruction.
    pub fn missed_at(&mut self, action: &'static Action, place: Place, why: impl FnOnce() -> Vec<Step>) {
        self.keep(action, Outcome::Missed, place, None, why);
    }

    #[inline]
    fn keep(
        &mut self,
        action: &'static Action,
        outcome: Outcome,
        place: Place,
        location: Option<MdId>,
        why: impl FnOnce() -> Vec<Step>,
    ) {
        if self.keeps(outcome) {
            self.remarks.push(Remark { action, outcome, place, location, steps: why() });
        }
    }

    /// How often each kind of change was made, in the order of their first reports.
    pub fn counts(&self) -> &[(&'static Action, u64)] {
        &self.counts
    }

    /// The remarks that were kept.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }
}
