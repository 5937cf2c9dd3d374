//! What the solver knows of each abstract object.

use llume_ir::Table;

use crate::{Object, ObjectId};

/// What an object holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    Writable,
    /// Only its initializer, as a store to it is undefined.
    Constant,
    /// The instructions of a function.
    Code,
}

pub(crate) struct ObjectState {
    pub object: Object,
    pub contents: Contents,
    /// Its size in bytes, if that is known. An access beyond it is undefined.
    pub size: Option<u64>,
    /// Whether pointers into it are told apart by their offsets.
    pub has_offsets: bool,
    pub has_escaped: bool,
    pub is_merged: bool,
}

pub(crate) type Objects = Table<ObjectId, ObjectState>;

impl ObjectState {
    pub(super) fn new(object: Object, contents: Contents, size: Option<u64>) -> Self {
        let has_offsets = match object {
            Object::Global(_) => contents != Contents::Code,
            Object::Stack { .. } | Object::Heap { .. } | Object::HeapWithoutSite | Object::ByVal(..) => true,
            _ => false,
        };
        Self { object, contents, size, has_offsets, has_escaped: false, is_merged: false }
    }
}
