//! How many bytes the library's string and memory functions touch behind their pointer arguments.

use llume_ir::{Func, InstId};

use crate::Builtins;

/// The bytes that a call touches from each of its pointer arguments on. It touches none before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessLength {
    /// All of this many.
    Exactly(u64),
    /// Some of this many.
    AtMost(u64),
    /// Any number.
    Unbounded,
}

impl Builtins {
    /// The length of the accesses that a call of a library function makes through its arguments. With `None`,
    /// it may also touch the bytes before them.
    ///
    /// ```
    /// use llume_memory_builtins::{AccessLength, Builtins};
    ///
    /// let module = llume_text::parse(
    ///     "declare i32 @memcmp(ptr, ptr, i64)
    ///      define i32 @compare(ptr %a, ptr %b) {
    ///        %order = call i32 @memcmp(ptr %a, ptr %b, i64 8)
    ///        ret i32 %order
    ///      }",
    /// )?;
    /// let func = module.find_func("compare").unwrap();
    /// let call = func.find("order").and_then(|value| value.as_inst()).unwrap();
    /// assert_eq!(Builtins::new(func.cx).access_length(func, call), Some(AccessLength::AtMost(8)));
    /// # Ok::<(), llume_text::ParseError>(())
    /// ```
    pub fn access_length(&self, func: Func, inst: InstId) -> Option<AccessLength> {
        use AccessLength::{AtMost, Exactly, Unbounded};
        let name = self.library_function(func, inst)?;
        let count = |position: usize| func.cx.as_u64(*func.call(inst)?.args.get(position)?);
        let bounded = match name {
            b"memcpy" | b"memmove" | b"mempcpy" | b"memset" | b"bcopy" => count(2).map(Exactly),
            b"memcmp" | b"bcmp" | b"memchr" | b"memrchr" | b"strncmp" | b"strncpy" | b"stpncpy" => {
                count(2).map(AtMost)
            }
            b"__memcpy_chk" | b"__memmove_chk" | b"__memset_chk" => count(2).map(AtMost),
            b"bzero" | b"strnlen" => count(1).map(AtMost),
            b"memccpy" => count(3).map(AtMost),
            // The pattern is read whole, however short the destination is.
            b"memset_pattern4" | b"memset_pattern8" | b"memset_pattern16" => {
                count(2).map(|it| AtMost(it.max(16)))
            }
            b"strlen" | b"strcmp" | b"strcpy" | b"stpcpy" | b"strcat" | b"strncat" | b"strchr"
            | b"strrchr" => None,
            b"strspn" | b"strcspn" | b"strstr" | b"strpbrk" | b"strdup" | b"strndup" => None,
            _ => return None,
        };
        Some(bounded.unwrap_or(Unbounded))
    }
}
