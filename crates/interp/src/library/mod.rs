//! A model of the C and C++ libraries. It works on the interpreter's memory through the same checks as the
//! program, and in a frame that is held to the attributes of its declaration. Nothing reaches the host's.

mod arguments;
mod callbacks;
mod console;
mod exceptions;
mod format;
mod heap;
mod locale;
mod math;
mod numbers;
mod process;
mod stdio;
mod strings;
mod system;

pub(crate) use callbacks::Progress;
use console::Console;
pub use console::Streams;
use exceptions::Exceptions;
use heap::Allocator;
use llume_ir::{Context, GlobalId};
pub(crate) use math::MathFunction;
pub(crate) use process::JumpTarget;

use crate::machine::{Machine, Run};
use crate::memory::Slot;
use crate::word::Word;

/// What a library function does.
pub(crate) enum Model {
    /// Computes a result; a `void` function's is ignored.
    Plain(fn(&mut Machine) -> Run<Word>),
    /// Moves control itself. It is run again when a function that it has called returns.
    Control(fn(&mut Machine) -> Run),
    Math(MathFunction),
    Allocator(Allocator),
}

impl Model {
    pub(crate) fn find(cx: &Context, function: GlobalId) -> Option<Self> {
        cx.function(function)?;
        let name = str::from_utf8(cx.global_name(function)).unwrap_or_default();
        // glibc's headers rename the conversions by the version of C.
        let name = name.strip_prefix("__isoc23_").unwrap_or(name);
        let finders = [
            heap::find,
            stdio::find,
            strings::find,
            numbers::find,
            locale::find,
            process::find,
            system::find,
            callbacks::find,
            exceptions::find,
            math::find,
        ];
        let by_name = finders.iter().find_map(|find| find(name));
        by_name.or_else(|| Allocator::declared(cx, function).map(Self::Allocator))
    }

    pub(crate) fn run(&self, machine: &mut Machine) -> Run {
        let result = match self {
            Self::Plain(function) => function(machine)?,
            Self::Control(function) => return function(machine),
            Self::Math(function) => function.call(machine)?,
            Self::Allocator(allocator) => allocator.call(machine)?,
        };
        machine.return_word(result)
    }
}

/// The library's own state.
pub(crate) struct Library<'a> {
    pub(crate) console: Console<'a>,
    pub(crate) exceptions: Exceptions,
    /// Each function with its argument, the first to run last.
    pub(crate) exit_handlers: Vec<(Word, Word)>,
    /// Set once the program has begun to exit.
    pub(crate) exit_code: Option<i32>,
    /// The names of the allocator families that have been used.
    families: Vec<Box<[u8]>>,
    /// The objects that functions such as `localeconv` return, by the name of the function.
    statics: Vec<(&'static str, Slot)>,
    errno: Option<Slot>,
    /// What each thread returned.
    threads: Vec<Word>,
    random: process::Random,
}

impl<'a> Library<'a> {
    pub(crate) fn new(streams: Option<Streams<'a>>) -> Self {
        Self {
            console: Console::new(streams),
            exceptions: Exceptions::default(),
            exit_handlers: Vec::new(),
            exit_code: None,
            families: Vec::new(),
            statics: Vec::new(),
            errno: None,
            threads: Vec::new(),
            random: process::Random::default(),
        }
    }

    /// The program's values that the library keeps.
    pub(crate) fn held_values(&self) -> impl Iterator<Item = &Word> {
        let handlers = self.exit_handlers.iter().flat_map(|(function, argument)| [function, argument]);
        handlers.chain(&self.threads).chain(self.exceptions.held_values())
    }
}
