//! What the instructions of each body need of their operands, and on which paths.

pub(crate) mod decomposer;
pub(crate) mod epochs;
pub(crate) mod interval;
pub(crate) mod need;
pub(crate) mod paths;
