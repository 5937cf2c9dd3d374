//! Who uses each instruction and argument. The lists are built when first asked for, so reading,
//! checking and printing never pay for them, and from then on every edit keeps them right.

use super::Body;
use crate::{BlockId, InstId, PackedOption, Table, Value};

crate::define_id! {
    /// A position in the body's pool of operands.
    struct OperandId;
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
    user: PackedOption<InstId>,
    previous: Option<OperandId>,
    next: Option<OperandId>,
}

#[derive(Clone)]
pub(super) struct UseLists {
    /// By local index.
    heads: Vec<Option<OperandId>>,
    links: Table<OperandId, Link>,
}

impl UseLists {
    fn build(body: &Body) -> Self {
        let mut links = vec![Link::default(); body.pool.len()];
        let mut heads: Vec<Option<OperandId>> = vec![None; body.local_capacity()];
        let (pool, arguments) = (&body.pool[..], body.arg_types.len());
        for (user, inst) in body.insts.iter().rev().filter(|&(user, _)| body.contains(user)) {
            for operand in inst.operand_range().rev() {
                let Some(local) = pool[operand].local_index(arguments) else { continue };
                if local >= heads.len() {
                    heads.resize(local + 1, None);
                }
                let id = Some(OperandId::new(operand));
                let next = std::mem::replace(&mut heads[local], id);
                links[operand] = Link { user: user.into(), previous: None, next };
                if let Some(next) = next {
                    links[next.index()].previous = id;
                }
            }
        }
        Self { heads, links: links.into() }
    }

    #[inline]
    fn add(&mut self, local: usize, operand: OperandId, user: InstId) {
        if local >= self.heads.len() {
            self.heads.resize(local + 1, None);
        }
        let next = self.heads[local].replace(operand);
        *self.links.entry(operand) = Link { user: user.into(), previous: None, next };
        if let Some(next) = next {
            self.links[next].previous = Some(operand);
        }
    }

    fn remove(&mut self, local: usize, operand: OperandId) {
        let Link { user, previous, next } = std::mem::take(self.links.entry(operand));
        if user == PackedOption::NONE {
            return;
        }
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
        std::iter::successors(head, |&operand| lists.links[operand].next).filter_map(|operand| {
            let user = lists.links[operand].user.get()?;
            Some(Use { user, operand: operand.index() - self.insts[user].start as usize })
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
    pub(super) fn track_uses(&mut self, user: InstId, operands: std::ops::Range<usize>) {
        if self.uses.get().is_some() {
            for operand in operands {
                if let (Some(local), Some(lists)) =
                    (self.local_index(self.pool[operand]), self.uses.get_mut())
                {
                    lists.add(local, OperandId::new(operand), user);
                }
            }
        }
    }

    #[inline]
    pub(super) fn untrack_uses(&mut self, operands: std::ops::Range<usize>) {
        if self.uses.get().is_some() {
            for operand in operands {
                if let (Some(local), Some(lists)) =
                    (self.local_index(self.pool[operand]), self.uses.get_mut())
                {
                    lists.remove(local, OperandId::new(operand));
                }
            }
        }
    }
}
