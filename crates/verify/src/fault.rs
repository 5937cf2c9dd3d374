//! What the verifier finds.

use std::fmt;

use llume_ir::Place;

/// The outcome of one rule, or of all the rules for one place.
pub(crate) type Check<T = ()> = Result<T, Box<str>>;

/// Ends a [`Check`] with a message.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::fault::message(format_args!($($message)*)))
    };
}

/// Ends a [`Check`] with a message, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            fail!($($message)*);
        }
    };
}

#[cold]
#[inline(never)]
pub(crate) fn message(text: fmt::Arguments<'_>) -> Box<str> {
    text.to_string().into()
}

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Where it is broken.
    pub place: Place,
    /// What is wrong, as one line that starts in lower case. Names in it are escaped.
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

/// The faults of a module. It dereferences to a slice, which is never empty in an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults(Vec<Fault>);

impl Faults {
    /// Adds the fault that `check` found, and says whether there was none.
    #[inline]
    pub(crate) fn note(&mut self, place: Place, check: Check) -> bool {
        check.map_err(|message| self.0.push(Fault { place, message: message.into() })).is_ok()
    }

    pub(crate) fn into_result(self) -> Result<(), Self> {
        if self.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl std::ops::Deref for Faults {
    type Target = [Fault];

    fn deref(&self) -> &[Fault] {
        &self.0
    }
}

impl IntoIterator for Faults {
    type Item = Fault;
    type IntoIter = std::vec::IntoIter<Fault>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl FromIterator<Fault> for Faults {
    fn from_iter<Items: IntoIterator<Item = Fault>>(faults: Items) -> Self {
        Self(faults.into_iter().collect())
    }
}

/// The first fault, and how many follow it.
impl fmt::Display for Faults {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0[..] {
            [] => out.write_str("no faults"),
            [only] => only.fmt(out),
            [first, others @ ..] => write!(out, "{first} (and {} more)", others.len()),
        }
    }
}

impl std::error::Error for Faults {}
