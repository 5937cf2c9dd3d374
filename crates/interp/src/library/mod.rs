//! A model of the C and C++ libraries. It works on the interpreter's memory through the same checks as the
//! program, and in a frame that is held to the attributes of its declaration. Nothing reaches the host's.

mod arguments;
mod callbacks;
mod console;
mod error_codes;
mod exceptions;
mod format;
mod heap;
mod locale;
mod locks;
mod mappings;
mod math;
mod numbers;
mod process;
mod scan;
mod stdio;
mod strings;
mod system;
mod threads;
mod waiting;

pub(crate) use callbacks::Progress;
use console::Console;
pub use console::Streams;
use exceptions::Exceptions;
use heap::Allocator;
use llume_ir::{Context, GlobalId, Linkage};
pub(crate) use process::JumpTarget;
use rustc_hash::FxHashSet;
use threads::Pthreads;

use crate::arithmetic::math::MathFunction;
use crate::machine::{Machine, Run};
use crate::memory::ObjectIndex;
use crate::word::Word;

/// What a library function does.
pub(crate) enum Model {
    /// Computes a result; a `void` function's is ignored.
    Plain(fn(&mut Machine) -> Run<Word>),
    /// Moves control itself. It is run again when a function that it has called returns.
    Control(fn(&mut Machine) -> Run),
    /// Computes a result, or makes the thread wait. It is run again when the thread is woken.
    Blocking(fn(&mut Machine) -> Run<Option<Word>>),
    /// Computes a result from a stream. If a pipe runs dry on the way, it waits and then starts over.
    Transfer(fn(&mut Machine) -> Run<Word>),
    /// Ends the thread instead, if that has been cancelled.
    CancellationPoint(Box<Model>),
    Math(MathFunction),
    Allocator(Allocator),
}

impl Model {
    pub(crate) fn find(cx: &Context, function: GlobalId) -> Option<Self> {
        cx.function(function)?;
        let name = str::from_utf8(cx.global_name(function)).unwrap_or_default();
        // glibc's headers rename the conversions by the version of C.
        let name = name.strip_prefix("__isoc23_").or(name.strip_prefix("__isoc99_")).unwrap_or(name);
        let finders = [
            heap::find,
            stdio::find,
            strings::find,
            numbers::find,
            locale::find,
            process::find,
            system::find,
            threads::find,
            locks::find,
            waiting::find,
            mappings::find,
            callbacks::find,
            exceptions::find,
            math::find,
        ];
        let by_name = finders.iter().find_map(|find| find(name));
        by_name.or_else(|| Allocator::declared(cx, function).map(Self::Allocator))
    }

    fn cancellation_point(self) -> Self {
        Self::CancellationPoint(Box::new(self))
    }

    pub(crate) fn run(&self, machine: &mut Machine) -> Run {
        let result = match self {
            Self::Plain(function) => function(machine)?,
            Self::Control(function) => return function(machine),
            Self::Blocking(function) => {
                return function(machine)?.map_or(Ok(()), |it| machine.return_word(it));
            }
            Self::Transfer(function) => {
                let result = function(machine)?;
                return if machine.finish_transfer() { machine.return_word(result) } else { Ok(()) };
            }
            Self::CancellationPoint(_) if machine.cancellation_is_due() => {
                return machine.act_on_cancellation();
            }
            Self::CancellationPoint(model) => return model.run(machine),
            Self::Math(function) => function.call(machine)?,
            Self::Allocator(allocator) => return allocator.run(machine),
        };
        machine.return_word(result)
    }
}

pub(crate) fn unmodelled(cx: &Context) -> Vec<GlobalId> {
    let personalities: FxHashSet<_> =
        cx.globals().filter_map(|(id, _)| cx.function(id)?.personality?.as_global()).collect();
    let is_missing = |&id: &GlobalId| {
        cx.function(id).is_some()
            && cx.global(id).is_declaration()
            && cx.global(id).linkage != Linkage::ExternWeak
            && !cx.global_name(id).starts_with(b"llvm.")
            && !personalities.contains(&id)
            && Model::find(cx, id).is_none()
    };
    cx.globals().map(|(id, _)| id).filter(is_missing).collect()
}

/// The library's own state.
#[derive(Default)]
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
    statics: Vec<(&'static str, ObjectIndex)>,
    /// What `operator new` calls when it fails, or null.
    new_handler: Word,
    threads: Pthreads,
    random: process::Random,
}

impl<'a> Library<'a> {
    pub(crate) fn new(streams: Option<Streams<'a>>) -> Self {
        Self { console: Console::new(streams), ..Self::default() }
    }

    /// The program's values that the library keeps.
    pub(crate) fn held_values(&self) -> impl Iterator<Item = &Word> {
        let handlers = self.exit_handlers.iter().flat_map(|(function, argument)| [function, argument]);
        handlers
            .chain([&self.new_handler])
            .chain(self.threads.held_values())
            .chain(self.exceptions.held_values())
    }
}
