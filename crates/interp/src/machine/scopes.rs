//! Checks `!alias.scope` against `!noalias`, within one call of a function.

use std::ops::Range;
use std::rc::Rc;

use llume_ir::MdId;
use rustc_hash::FxHashMap;

use crate::code::Scopes;

const CHUNK: usize = u16::BITS as usize;

struct Touch {
    scopes: Rc<Scopes>,
    bytes: u16,
    wrote: bool,
    /// How many declarations had run by then.
    epoch: u64,
}

#[derive(Default)]
pub(super) struct ScopeLog {
    epoch: u64,
    /// When `llvm.experimental.noalias.scope.decl` last made each scope anew.
    declared: FxHashMap<MdId, u64>,
    /// By object and chunk.
    touches: FxHashMap<(u64, usize), Vec<Touch>>,
}

impl ScopeLog {
    pub(super) fn declare(&mut self, scope: MdId) {
        self.epoch += 1;
        self.declared.insert(scope, self.epoch);
    }

    /// Notes an access. True if it meets one that it is promised to be apart from, and either writes.
    pub(super) fn conflicts(
        &mut self,
        scopes: &Rc<Scopes>,
        object: u64,
        range: Range<usize>,
        writes: bool,
    ) -> bool {
        let apart = |a: &Scopes, b: &Scopes, since: u64| {
            let holds = |scope| {
                b.apart_from.contains(scope) && self.declared.get(scope).is_none_or(|&at| at <= since)
            };
            a.member_of.iter().any(|domain| domain.iter().all(holds))
        };
        let mut conflict = false;
        for chunk in range.start / CHUNK..range.end.div_ceil(CHUNK) {
            let (start, end) =
                (range.start.saturating_sub(chunk * CHUNK), CHUNK.min(range.end - chunk * CHUNK));
            let bytes = u16::MAX << start & u16::MAX >> (CHUNK - end);
            let touches = self.touches.entry((object, chunk)).or_default();
            touches.retain_mut(|old| {
                if Rc::ptr_eq(&old.scopes, scopes) && old.wrote == writes {
                    old.bytes &= !bytes;
                } else if old.bytes & bytes != 0 && (old.wrote || writes) {
                    conflict |=
                        apart(&old.scopes, scopes, old.epoch) || apart(scopes, &old.scopes, old.epoch);
                }
                old.bytes != 0
            });
            touches.push(Touch { scopes: scopes.clone(), bytes, wrote: writes, epoch: self.epoch });
        }
        conflict
    }
}
