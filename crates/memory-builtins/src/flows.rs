//! Where a library function lets pointers flow.
//!
//! A function's flows name every way in which the bits of an argument, or of the memory behind one, can come
//! back to the program. A result that is only a count, a position or an order carries nothing.

/// Some pointers that a library function has in hand. Arguments are numbered from zero.
#[derive(Clone, Copy, Debug)]
pub enum Source {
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
pub enum Keep {
    /// An exception in flight.
    Exception,
    /// The handler of a signal.
    SignalHandler,
    /// The argument or result of a thread, or a thread-specific value.
    ThreadValue,
}

/// One thing that a library function does with pointers.
#[derive(Clone, Copy, Debug)]
pub enum Flow {
    /// Returns the source.
    Returns(Source),
    /// Stores the second source anywhere from the first onward.
    Fills(Source, Source),
    /// Stores the second source in this many words at the first.
    Stores(Source, u8, Source),
    /// Stores input in a buffer, whose length is the product of some arguments.
    ReadsInto {
        /// The argument that points to the buffer.
        buffer: u8,
        /// The arguments whose product is its length.
        length: &'static [u8],
    },
    /// Gives the contents of such a buffer to the environment.
    WritesOut {
        /// The argument that points to the buffer.
        buffer: u8,
        /// The arguments whose product is its length.
        length: &'static [u8],
    },
    /// Copies bytes, as `memmove` does.
    Copies {
        /// The argument that points to the destination.
        to: u8,
        /// The argument that points to the source.
        from: u8,
        /// The argument that counts the bytes.
        length: u8,
    },
    /// Gives something to the environment, from where it may come back as input.
    Outputs(Source),
    /// Keeps the source, for [`Source::Kept`].
    Keeps(Keep, Source),
    /// Runs a function with an argument on a new thread, and keeps its result.
    StartsThread {
        /// The argument that is the function.
        function: u8,
        /// The argument that is passed to it.
        argument: u8,
    },
    /// Calls a function of the program, now or later. Its result is only a status.
    CallsBack(Source, &'static [Source]),
    /// Formats as `printf` does, into the first argument or else to the environment.
    Prints {
        /// The argument that is the format.
        format: u8,
        /// Whether the text goes into the first argument.
        into_buffer: bool,
    },
    /// Stores what it parses from a source through each argument from `first` on.
    Scans {
        /// The first argument that takes a result.
        first: u8,
        /// The text.
        from: Source,
    },
    /// Links and unlinks the nodes of a list or tree, whose links are in their first words, and returns a node.
    Relinks {
        /// How many words hold links.
        words: u8,
    },
    /// Changes a `std::string` of libstdc++, which is the first argument, by the text of the others.
    EditsString,
}
