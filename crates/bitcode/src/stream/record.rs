//! A record that has been read, and taking its operands one by one.

use crate::fault::{Decoded, Fault, OrFault};

#[derive(Default)]
pub(crate) struct Record<'a> {
    pub(crate) code: u32,
    pub(crate) operands: Vec<u64>,
    pub(crate) blob: &'a [u8],
    /// The byte at which the record starts.
    pub(crate) offset: usize,
}

impl Record<'_> {
    #[inline]
    pub(crate) fn operands(&self) -> Operands<'_> {
        Operands(&self.operands)
    }

    #[cold]
    pub(crate) fn unknown(&self, what: &str) -> Fault {
        Fault::new(format!("{} is not the code of {what} that LLVM 22 writes", self.code))
    }
}

/// The operands of a record that are yet to be read.
#[derive(Clone, Copy)]
pub(crate) struct Operands<'r>(pub(crate) &'r [u64]);

const TOO_SHORT: &str = "a record has too few operands";

impl<'r> Operands<'r> {
    #[inline]
    pub(crate) fn next(&mut self) -> Decoded<u64> {
        self.optional().or_fault(TOO_SHORT)
    }

    /// An operand that a writer may leave out.
    #[inline]
    pub(crate) fn optional(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }

    /// An operand that is zero if the writer has left it out.
    #[inline]
    pub(crate) fn or_zero(&mut self) -> u64 {
        self.optional().unwrap_or(0)
    }

    /// An operand that must fit in a narrower type.
    #[inline]
    pub(crate) fn narrow<T: TryFrom<u64>>(&mut self) -> Decoded<T> {
        T::try_from(self.next()?).ok().or_fault("a number in a record is out of range")
    }

    pub(crate) fn take(&mut self, count: u64) -> Decoded<&'r [u64]> {
        usize::try_from(count).ok().and_then(|count| self.0.split_off(..count)).or_fault(TOO_SHORT)
    }

    /// All that is left, as bytes.
    pub(crate) fn bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0).iter().map(|&byte| byte as u8).collect()
    }

    /// A length, and then that many bytes.
    pub(crate) fn counted_bytes(&mut self) -> Decoded<Vec<u8>> {
        let count = self.next()?;
        Ok(Operands(self.take(count)?).bytes())
    }

    /// The bytes before the next zero.
    pub(crate) fn terminated_bytes(&mut self) -> Decoded<Vec<u8>> {
        let length = self.0.iter().position(|&byte| byte == 0).or_fault(TOO_SHORT)?;
        Ok(Operands(&self.take(length as u64 + 1)?[..length]).bytes())
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Refuses what is left unless it is all zero. A later LLVM adds fields, and zero is what they default to.
    #[inline]
    pub(crate) fn finish(self) -> Decoded {
        let is_default = self.0.iter().all(|&operand| operand == 0);
        is_default.then_some(()).or_fault("a record has more operands than LLVM 22 writes")
    }
}
