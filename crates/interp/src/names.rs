//! Text from the module, as reports show it.

use std::fmt::Write;

use llume_ir::{Context, GlobalId};

pub(crate) fn global_name(cx: &Context, global: GlobalId) -> String {
    match cx.global_name(global) {
        [] => "an unnamed global".into(),
        name => format!("@{}", escaped(name)),
    }
}

/// Text from the module, with every byte but printable ASCII spelled `\1B`, as in the IR.
pub(crate) fn escaped(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        match byte {
            b' '..=b'~' => text.push(byte.into()),
            _ => _ = write!(text, "\\{byte:02X}"),
        }
    }
    text
}
