//! What the target triple says about the libraries that a program is linked with.

use llume_ir::{AddrSpace, Align, Context};

/// The family of systems, as far as their libraries differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    Linux,
    Darwin,
    Aix,
    Windows,
    /// A GPU or BPF, which has no C library.
    Device,
    /// Any other, and a module without a triple. It is taken to follow POSIX.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub system: System,
    pub int_bits: u32,
    pub size_bits: u32,
    /// What `malloc` is sure to give to an object that is at least as large.
    pub least_malloc_align: Align,
}

/// No target's `malloc` promises more.
pub(crate) const MOST_MALLOC_ALIGN: Align = Align::from_log2(4);

impl Target {
    pub(crate) fn of(cx: &Context) -> Target {
        let mut parts = cx.triple.split(|&byte| byte == b'-');
        let architecture = parts.next().unwrap_or_default();
        let is = |names: &[&str]| names.iter().any(|name| architecture.starts_with(name.as_bytes()));
        let runs = |names: &[&str]| {
            parts.clone().any(|part| names.iter().any(|name| part.starts_with(name.as_bytes())))
        };
        let system = if is(&["nvptx", "amdgcn", "r600", "spir", "dxil", "bpf"]) {
            System::Device
        } else if runs(&["linux"]) {
            System::Linux
        } else if runs(&["darwin", "macos", "ios", "tvos", "watchos", "xros"]) {
            System::Darwin
        } else if runs(&["aix"]) {
            System::Aix
        } else if runs(&["windows", "win32", "mingw"]) && !runs(&["cygnus"]) {
            System::Windows
        } else {
            System::Other
        };
        let size_bits = cx.data_layout().index_bits(AddrSpace::DEFAULT);
        let least_malloc_align = match system {
            System::Linux | System::Darwin | System::Windows if size_bits == 64 => Align::from_log2(4),
            System::Linux | System::Darwin | System::Windows | System::Aix => Align::from_log2(3),
            _ => Align::ONE,
        };
        Target {
            system,
            int_bits: if is(&["avr", "msp430"]) { 16 } else { 32 },
            size_bits,
            least_malloc_align,
        }
    }
}
