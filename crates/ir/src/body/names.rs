//! The names of arguments, blocks and instructions. One with no name is numbered when printed.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Body;
use crate::{BlockId, Table, Value, ValueKind};

/// A name's end in the text, where its length follows it.
type End = Option<NonZeroU32>;

#[derive(Clone, Default)]
pub(super) struct Names {
    text: Vec<u8>,
    /// By local index.
    locals: Vec<End>,
    blocks: Table<BlockId, End>,
    /// The hashes of all names, once someone has asked for a fresh one. A clash only costs a suffix.
    taken: Option<FxHashSet<u64>>,
    last_suffix: u32,
}

impl Names {
    #[inline]
    fn text(&self, end: End) -> Option<&[u8]> {
        let (before, after) = self.text.split_at(end?.get() as usize);
        Some(&before[before.len() - u32::from_le_bytes(*after.first_chunk()?) as usize..])
    }

    /// Follows the arguments when those that are not kept go, and `added` new ones come behind the rest.
    pub(super) fn change_arguments(&mut self, is_kept: &[bool], added: usize) {
        self.locals.resize(self.locals.len().max(is_kept.len()), None);
        let kept = self.locals.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept).map(|(&name, _)| name);
        let arguments: Vec<End> = kept.chain(std::iter::repeat_n(None, added)).collect();
        self.locals.splice(..is_kept.len(), arguments);
    }

    fn is_taken(&mut self, name: &[u8]) -> bool {
        if self.taken.is_none() {
            let all = self.locals.iter().chain(self.blocks.values()).filter_map(|&end| self.text(end));
            self.taken = Some(all.map(|name| FxBuildHasher.hash_one(name)).collect());
        }
        self.taken.as_ref().is_some_and(|taken| taken.contains(&FxBuildHasher.hash_one(name)))
    }
}

/// Names.
impl Body {
    /// The name of an argument, block or instruction, without the `%`.
    #[inline]
    pub fn name(&self, value: impl Into<Value>) -> Option<&[u8]> {
        let value = value.into();
        self.names.text(*match value.as_block() {
            Some(block) => self.names.blocks.get(block)?,
            None => self.names.locals.get(self.local_index(value)?)?,
        })
    }

    /// Names many values of a body that is complete, as [`Body::set_name`] does.
    pub fn set_names<'a>(&mut self, names: impl Iterator<Item = (Value, &'a [u8])> + Clone) {
        let bytes: usize = names.clone().map(|(_, name)| name.len() + size_of::<u32>()).sum();
        if bytes > 0 {
            self.names.text.reserve_exact(bytes);
            self.names.locals.reserve_exact(self.local_capacity());
            self.names.blocks.reserve(self.block_capacity());
        }
        names.for_each(|(value, name)| self.set_name(value, name));
    }

    /// Names an argument, block or instruction, or with an empty name makes it numbered. The caller
    /// knows that nothing else in the function has the name; [`Body::set_fresh_name`] sees to it.
    pub fn set_name(&mut self, value: impl Into<Value>, name: impl AsRef<[u8]>) {
        let (value, name) = (value.into(), name.as_ref());
        let local = self.local_index(value);
        let names = &mut self.names;
        let mut end = None;
        if !name.is_empty() {
            names.text.extend_from_slice(name);
            end = NonZeroU32::new(names.text.len() as u32);
            names.text.extend((name.len() as u32).to_le_bytes());
            if let Some(taken) = &mut names.taken {
                taken.insert(FxBuildHasher.hash_one(name));
            }
        }
        if let ValueKind::Block(block) = value.kind() {
            *names.blocks.entry(block) = end;
        } else if let Some(local) = local {
            names.locals.resize(names.locals.len().max(local + 1), None);
            names.locals[local] = end;
        }
    }

    /// Names a value `hint`, with a number after it if that name is taken.
    pub fn set_fresh_name(&mut self, value: impl Into<Value>, hint: impl AsRef<[u8]>) {
        let mut name = hint.as_ref().to_vec();
        while !name.is_empty() && self.names.is_taken(&name) {
            self.names.last_suffix += 1;
            name.truncate(hint.as_ref().len());
            name.extend(self.names.last_suffix.to_string().bytes());
        }
        self.set_name(value, name);
    }

    /// Names a value after `origin`, with a suffix such as `.lcssa`. If that has no name, nor will this.
    pub fn name_after(&mut self, value: impl Into<Value>, origin: impl Into<Value>, suffix: &str) {
        if let Some(name) = self.name(origin) {
            self.set_fresh_name(value, [name, suffix.as_bytes()].concat());
        }
    }

    /// The argument, block or instruction with this name, by a linear search.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<Value> {
        let locals = self.args().map(Value::from).chain(self.all_insts().map(Value::from));
        locals.chain(self.blocks().map(Value::from)).find(|&value| self.name(value) == Some(name.as_ref()))
    }
}
