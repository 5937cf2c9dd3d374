//! The errors that the parser passes around.

/// An error before its line and column are known. It is one word, so that results stay in registers.
#[derive(Debug)]
pub(super) struct Fault(Box<(usize, String)>);

pub(super) type Parsed<T = ()> = Result<T, Fault>;

impl Fault {
    #[cold]
    pub(super) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self(Box::new((offset, message.into())))
    }

    /// Its offset and its message.
    pub(super) fn into_parts(self) -> (usize, String) {
        *self.0
    }
}

/// Returns a [`Fault`] at an offset, with a formatted message.
macro_rules! fail {
    ($offset:expr, $($message:tt)+) => {
        return Err($crate::read::fault::Fault::new($offset, format!($($message)+)))
    };
}
pub(super) use fail;

/// Source bytes, fit for a message: short, and without control characters.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    const LONGEST: usize = 120;
    let mut shown = String::new();
    for character in String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]).chars() {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    if bytes.len() > LONGEST {
        shown.push_str("...");
    }
    shown
}
