//! The vocabulary in which the table says where a library function lets pointers flow.

/// Some pointers that a library function has in hand. Arguments are numbered from zero.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    /// An argument as it was passed.
    Arg(u8),
    /// All arguments that are no pointers. Numbers can hold pieces of addresses too.
    Numbers,
    /// A pointer to any later byte of the same object.
    Within(&'static Source),
    /// A pointer to any byte of the same object.
    Around(&'static Source),
    /// The values in the `va_list` that is this argument.
    Listed(u8),
    /// What is stored from a pointer onward.
    Bytes(&'static Source),
    /// What is stored in this many words at a pointer.
    Words(&'static Source, u8),
    /// A pointer to the memory of the system or its libraries.
    Environment,
    /// Whatever was given to the environment: written to a file, say.
    Input,
    /// What the library has kept for the program.
    Kept(Keep),
    /// A new allocation.
    New,
}

/// A purpose for which the library keeps pointers, and hands them back.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Keep {
    Exception,
    SignalHandler,
    /// The argument or result of a thread, or a thread-specific value.
    ThreadValue,
}

/// One thing that a library function does with pointers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    Returns(Source),
    /// Stores the second source anywhere from the first onward.
    Fills(Source, Source),
    /// Stores the second source in this many words at the first.
    Stores(Source, u8, Source),
    /// Stores input in a buffer, whose length is the product of some arguments.
    ReadsInto {
        buffer: u8,
        length: &'static [u8],
    },
    /// Gives the contents of such a buffer to the environment.
    WritesOut {
        buffer: u8,
        length: &'static [u8],
    },
    /// Copies bytes, as `memmove` does.
    Copies {
        to: u8,
        from: u8,
        length: u8,
    },
    /// Gives something to the environment, from where it may come back as input.
    Outputs(Source),
    Keeps(Keep, Source),
    /// Runs a function with an argument on a new thread, and keeps its result.
    StartsThread {
        function: u8,
        argument: u8,
    },
    /// Calls a function of the program, now or later. Its result is only a status.
    CallsBack(Source, &'static [Source]),
    /// Formats as `printf` does, into the first argument or else to the environment.
    Prints {
        format: u8,
        into_buffer: bool,
    },
    /// Stores what it parses from a source through each argument from `first` on.
    Scans {
        first: u8,
        from: Source,
    },
    /// Links and unlinks the nodes of a list or tree, whose links are in their first words, and returns a node.
    Relinks {
        words: u8,
    },
    /// Changes a `std::string` of libstdc++, which is the first argument, by the text of the others.
    EditsString,
}

/// A test of a call's constant arguments. A call that fails it is a call of unknown code.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Condition {
    /// This argument is a constant without the bit `PROT_EXEC`.
    NotExecutable(u8),
    /// The first argument is a constant other than `AT_SYSINFO` and `AT_SYSINFO_EHDR`, which lead to code.
    NoKernelCode,
    /// The first argument is the number of a system call that moves no pointer.
    PlainSystemCall,
}

/// Functions that do the same with pointers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Model {
    /// Separated by white space.
    pub names: &'static str,
    pub effects: &'static [Effect],
    pub condition: Option<Condition>,
}

pub(super) const fn model(names: &'static str, effects: &'static [Effect]) -> Model {
    Model { names, effects, condition: None }
}

impl Model {
    pub(super) const fn only_if(self, condition: Condition) -> Self {
        Self { condition: Some(condition), ..self }
    }
}
