//! Files that are not textual IR at all, and are told so by name.

use super::MAX_SIZE;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The offset after the byte-order mark, if there is one.
pub(super) fn content_start(text: &[u8]) -> usize {
    if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
}

/// Why `text` cannot be read, if its size or its first bytes show that.
pub(super) fn refusal(text: &[u8]) -> Option<String> {
    let reason = match text {
        _ if text.len() > MAX_SIZE => {
            return Some(format!("the input is larger than {} GiB", MAX_SIZE >> 30));
        }
        [b'B', b'C', 0xC0, 0xDE, ..] | [0xDE, 0xC0, 0x17, 0x0B, ..] => {
            "this is LLVM bitcode, not textual IR: read it with `llume-bitcode`"
        }
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => "this file is in UTF-32: save it as UTF-8",
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
            "this file is in UTF-16: save it as UTF-8"
        }
        [0x7F, b'E', b'L', b'F', ..] | [0xCF, 0xFA, 0xED, 0xFE, ..] | [0, b'a', b's', b'm', ..] => {
            "this is machine code, not LLVM IR: compile its source with `-S -emit-llvm`"
        }
        [0x1F, 0x8B, ..] | [0xFD, b'7', b'z', b'X', b'Z', ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] => {
            "this file is compressed: unpack it first"
        }
        _ => return None,
    };
    Some(reason.to_owned())
}

/// Whether a file whose first token starts `rest` looks like C or C++.
pub(super) fn looks_like_c(rest: &[u8]) -> bool {
    const OPENINGS: &str = "# // int void char long short float double unsigned signed bool size_t static extern \
                            const inline typedef struct union enum class namespace template using";
    OPENINGS.split(' ').any(|opening| {
        rest.strip_prefix(opening.as_bytes()).is_some_and(|after| {
            opening.starts_with(['#', '/']) || !after.first().is_some_and(u8::is_ascii_alphanumeric)
        })
    })
}
