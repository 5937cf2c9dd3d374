//! Who uses each instruction and argument. The lists are built when first asked for, so reading,
//! checking and printing never pay for them, and from then on every edit keeps them right.

use super::Body;
use crate::{BlockId, InstId, Table, Value};

crate::define_id! {
    /// A position in the body's pool of operands.
    struct Slot;
}

/// One operand of one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Use {
    /// The instruction.
    pub user: InstId,
    /// The position among its [`Body::operands`].
    pub operand: usize,
}

#[derive(Clone, Copy, Default)]
struct Link {
    user: Option<InstId>,
    previous: Option<Slot>,
    next: Option<Slot>,
}

#[derive(Clone)]
pub(super) struct UseLists {
    /// By local index.
    heads: Vec<Option<Slot>>,
    links: Table<Slot, Link>,
}

impl UseLists {
    fn build(body: &Body) -> Self {
        let links = Table::filled(body.pool.len(), Link::default());
        let mut lists = Self { heads: vec![None; body.local_capacity()], links };
        for (user, inst) in body.insts.iter().rev().filter(|&(user, _)| body.contains(user)) {
            for slot in inst.slots().rev() {
                if let Some(local) = body.local_index(body.pool[slot]) {
                    lists.add(local, Slot::new(slot), user);
                }
            }
        }
        lists
    }

    #[inline]
    fn add(&mut self, local: usize, slot: Slot, user: InstId) {
        if local >= self.heads.len() {
            self.heads.resize(local + 1, None);
        }
        let next = self.heads[local].replace(slot);
        *self.links.entry(slot) = Link { user: Some(user), previous: None, next };
        if let Some(next) = next {
            self.links[next].previous = Some(slot);
        }
    }

    fn remove(&mut self, local: usize, slot: Slot) {
        let Link { user: Some(_), previous, next } = std::mem::take(self.links.entry(slot)) else { return };
        *previous.map_or(&mut self.heads[local], |previous| &mut self.links[previous].next) = next;
        if let Some(next) = next {
            self.links[next].previous = previous;
        }
    }
}

/// Finding uses.
impl Body {
    /// The uses of an instruction or argument, in an order that is the same on every run. Constants,
    /// globals and blocks have no list, and debug records are no uses.
    #[inline]
    pub fn uses<V: Into<Value>>(&self, value: V) -> impl Iterator<Item = Use> + Clone + use<'_, V> {
        let lists = self.uses.get_or_init(|| UseLists::build(self));
        let head = self.local_index(value.into()).and_then(|local| *lists.heads.get(local)?);
        std::iter::successors(head, |&slot| lists.links[slot].next).filter_map(|slot| {
            let user = lists.links[slot].user?;
            Some(Use { user, operand: slot.index() - self.insts[user].start as usize })
        })
    }

    /// Whether an instruction or argument has any use.
    #[inline]
    pub fn is_used(&self, value: impl Into<Value>) -> bool {
        self.uses(value).next().is_some()
    }

    /// The block in which a use happens: for a phi, the one that the value comes from.
    #[inline]
    pub fn block_of_use(&self, used: Use) -> BlockId {
        if self.op(used.user).is_phi() {
            self.incoming(used.user).get(used.operand / 2).1
        } else {
            self.block_of(used.user)
        }
    }

    /// Builds the use lists now, and not when they are first asked for.
    pub fn build_use_lists(&self) {
        self.uses.get_or_init(|| UseLists::build(self));
    }

    /// Frees the use lists. They are built again if someone asks.
    pub fn drop_use_lists(&mut self) {
        self.uses.take();
    }

    #[inline]
    pub(super) fn track_uses(&mut self, user: InstId, slots: std::ops::Range<usize>) {
        if self.uses.get().is_some() {
            for slot in slots {
                if let (Some(local), Some(lists)) = (self.local_index(self.pool[slot]), self.uses.get_mut()) {
                    lists.add(local, Slot::new(slot), user);
                }
            }
        }
    }

    #[inline]
    pub(super) fn untrack_uses(&mut self, slots: std::ops::Range<usize>) {
        if self.uses.get().is_some() {
            for slot in slots {
                if let (Some(local), Some(lists)) = (self.local_index(self.pool[slot]), self.uses.get_mut()) {
                    lists.remove(local, Slot::new(slot));
                }
            }
        }
    }
}
