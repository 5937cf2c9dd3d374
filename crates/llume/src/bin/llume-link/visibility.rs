//! The symbols that the bitcode of a link keeps from being exported or preempted.
//!
//! A symbol has the strictest visibility that any input gives it, even in a declaration that nothing uses. The linked
//! module lacks those declarations, and the definitions that lost to others. Nor does it come from an archive, so
//! `--exclude-libs` would miss its symbols. The last run of lld is therefore told of all these again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use llume::bitcode;
use llume::ir::{Module, Visibility};

use crate::flags::Flags;
use crate::inputs::{Inputs, locate};

/// The symbols whose visibility is not the default one.
#[derive(Default)]
pub(crate) struct Visibilities(BTreeMap<Vec<u8>, Visibility>);

impl Visibilities {
    /// `resolutions` is the file that lld writes for `--save-temps=resolution`.
    pub(crate) fn new(inputs: &Inputs, resolutions: &[u8], flags: &Flags) -> Self {
        let mut visibilities = Self::default();
        let mut in_archives = BTreeSet::new();
        for Resolution { archive, symbol, prevails } in archive_resolutions(resolutions) {
            in_archives.insert((archive, symbol));
            if prevails && flags.excludes_library(archive) {
                visibilities.restrict(symbol, Visibility::Hidden);
            }
        }
        for loaded in inputs.loaded_bitcode() {
            // lld also takes bitcode that is too old for this reader.
            let Ok(module) = bitcode::read(loaded.contents) else { continue };
            let is_resolved = |(symbol, _)| in_archives.contains(&(loaded.path, symbol));
            if !loaded.may_be_namesake || symbols(&module).all(is_resolved) {
                symbols(&module).for_each(|(symbol, visibility)| visibilities.restrict(symbol, visibility));
            }
        }
        visibilities
    }

    fn restrict(&mut self, symbol: &[u8], visibility: Visibility) {
        if visibility != Visibility::Default && self.0.get(symbol) != Some(&Visibility::Hidden) {
            self.0.insert(symbol.to_vec(), visibility);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[u8], Visibility)> {
        self.0.iter().map(|(symbol, &visibility)| (&symbol[..], visibility))
    }
}

/// The globals that the linker sees, under the names that it has for them.
fn symbols(module: &Module) -> impl Iterator<Item = (&[u8], Visibility)> {
    let cx = module.context();
    cx.globals()
        .filter(|(_, global)| !global.linkage.is_local())
        .map(|(id, global)| (cx.global_name(id), global.visibility))
        .filter(|(name, _)| !name.is_empty() && !name.starts_with(b"llvm."))
        .map(|(name, visibility)| (name.strip_prefix(b"\x01").unwrap_or(name), visibility))
}

/// What lld has decided on a symbol of a bitcode member.
struct Resolution<'a> {
    archive: &'a Path,
    symbol: &'a [u8],
    /// Whether this member's definition is the one that counts.
    prevails: bool,
}

/// Each module has a line with its name, such as `lib.a(part.o at 68)`, and then `-r=NAME,SYMBOL,FLAGS` for each symbol.
fn archive_resolutions(text: &[u8]) -> impl Iterator<Item = Resolution<'_>> {
    let (mut prefix, mut archive) = (b"-r=".to_vec(), None);
    text.split(|&byte| byte == b'\n').filter_map(move |line| {
        let Some(columns) = line.strip_prefix(&prefix[..]) else {
            prefix = [b"-r=", line, b","].concat();
            archive = locate(line).and_then(|(path, member)| member.and(Some(path)));
            return None;
        };
        let (symbol, flags) = columns.split_at(columns.iter().rposition(|&byte| byte == b',')?);
        Some(Resolution { archive: archive?, symbol, prevails: flags.contains(&b'p') })
    })
}
