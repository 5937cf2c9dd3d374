//! What is wrong with a file, as it travels up from where it is found.

/// A message and the byte that it is about. It is one word, so that results stay in registers.
#[derive(Debug)]
pub(crate) struct Fault(Box<(Option<usize>, String)>);

pub(crate) type Decoded<T = ()> = Result<T, Fault>;

impl Fault {
    #[cold]
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new((None, message.into())))
    }

    /// Places the fault at a byte, unless it has a more exact place already.
    #[cold]
    pub(crate) fn at(mut self, offset: usize) -> Self {
        self.0.0.get_or_insert(offset);
        self
    }

    pub(crate) fn into_parts(self) -> (usize, String) {
        let (offset, message) = *self.0;
        (offset.unwrap_or(0), message)
    }
}

/// Returns a [`Fault`] with a formatted message.
macro_rules! fail {
    ($($message:tt)+) => {
        return Err($crate::fault::Fault::new(format!($($message)+)))
    };
}
pub(crate) use fail;

/// Turns a missing value into a [`Fault`].
pub(crate) trait OrFault<T> {
    fn or_fault(self, message: &'static str) -> Decoded<T>;
}

impl<T> OrFault<T> for Option<T> {
    #[inline]
    fn or_fault(self, message: &'static str) -> Decoded<T> {
        self.ok_or_else(|| Fault::new(message))
    }
}
