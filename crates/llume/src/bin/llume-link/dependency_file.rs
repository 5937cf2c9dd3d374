//! The rule for Make that lld's `--dependency-file` writes. It must name the real inputs, and not their stand-ins.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use llume::cli::Failure;

use crate::linker::{read, write};

/// Replaces the first path of each pair by the second.
pub(crate) fn rename<'a>(
    file: &Path,
    pairs: impl Iterator<Item = (&'a Path, &'a Path)>,
) -> Result<(), Failure> {
    let names: std::collections::BTreeMap<_, _> =
        pairs.map(|(old, new)| (escaped(old), escaped(new))).collect();
    let mut renamed = Vec::new();
    // Each input is on a line of its own: once as ` path \` in the rule, and once as `path:`.
    for line in read(file)?.split_inclusive(|&byte| byte == b'\n') {
        let (indent, rest) = line.split_at(usize::from(line.starts_with(b" ")));
        let path =
            [&b" \\\n"[..], b":\n", b"\n"].iter().find_map(|end| rest.strip_suffix(*end)).unwrap_or(rest);
        renamed.extend([indent, names.get(path).map_or(path, Vec::as_slice), &rest[path.len()..]].concat());
    }
    write(file, &renamed)
}

fn escaped(path: &Path) -> Vec<u8> {
    let escape = |&byte: &u8| match byte {
        b' ' | b'#' => vec![b'\\', byte],
        b'$' => b"$$".to_vec(),
        _ => vec![byte],
    };
    path.as_os_str().as_bytes().iter().flat_map(escape).collect()
}
