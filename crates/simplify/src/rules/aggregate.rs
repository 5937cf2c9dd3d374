//! Elements that are taken out where they were put in, and put back where they were.

use llume_ir::{Value, View};

use super::{Simplifier, Site};

impl<'a> Simplifier<'a> {
    fn view(&self, value: Value) -> Option<View<'a>> {
        Some(self.f.body.view(self.resolve(value).as_inst()?))
    }

    pub(super) fn rearrangement(&mut self, site: Site, view: View<'_>) -> Option<Value> {
        let cx = self.cx;
        match view {
            View::ExtractValue { aggregate, indices } => self.field(aggregate, cx.indices(indices)),
            View::ExtractElement { vector, index } => self.lane(site, vector, index),
            View::InsertValue { aggregate, element, indices } => {
                let source = match self.view(element) {
                    Some(View::ExtractValue { aggregate, indices: taken }) if taken == indices => {
                        Some(aggregate)
                    }
                    _ => None,
                };
                self.put_back(site, aggregate, element, source)
            }
            View::InsertElement { vector, element, index } => {
                let source = match self.view(element) {
                    Some(View::ExtractElement { vector, index: taken }) if self.resolve(taken) == index => {
                        Some(vector)
                    }
                    _ => None,
                };
                self.put_back(site, vector, element, source)
            }
            View::ShuffleVector { mask, .. } if cx.is_undef_or_poison(mask) => Some(cx.poison(site.ty)),
            View::ShuffleVector { lhs, rhs, mask } => {
                let lanes = cx
                    .element_count(site.ty)
                    .filter(|&lanes| self.f.type_of(lhs) == site.ty && self.spend(lanes as usize))?;
                let copies = |first| {
                    (0..lanes).all(|lane| {
                        cx.const_element(mask, lane)
                            .is_some_and(|pick| cx.as_u64(pick).is_none_or(|pick| pick == first + lane))
                    })
                };
                if copies(0) { Some(lhs) } else { copies(lanes).then_some(rhs) }
            }
            _ => None,
        }
    }

    /// `whole` with `element` put in, which came from the same place of `source`.
    fn put_back(&mut self, site: Site, whole: Value, element: Value, source: Option<Value>) -> Option<Value> {
        let cx = self.cx;
        let source =
            source.map(|source| self.resolve(source)).filter(|&source| self.f.type_of(source) == site.ty);
        // Poison may become anything, and undef anything but poison.
        let mut may_become =
            |old, new| cx.is_poison(old) || (cx.is_undef(old) && self.is_never_poison(site, new));
        if source == Some(whole) || may_become(element, whole) {
            return Some(whole);
        }
        source.filter(|&source| may_become(whole, source))
    }

    fn field(&mut self, mut whole: Value, mut path: &[u32]) -> Option<Value> {
        let cx = self.cx;
        while !path.is_empty() {
            whole = self.resolve(whole);
            if whole.is_constant() {
                return path.iter().try_fold(whole, |outer, &index| cx.const_element(outer, index.into()));
            }
            let View::InsertValue { aggregate, element, indices } =
                self.view(whole).filter(|_| self.spend(1))?
            else {
                return None;
            };
            let written = cx.indices(indices);
            match path.strip_prefix(written) {
                Some(rest) => (whole, path) = (element, rest),
                None if written.starts_with(path) => return None,
                None => whole = aggregate,
            }
        }
        Some(whole)
    }

    fn lane(&mut self, site: Site, mut vector: Value, mut wanted: Value) -> Option<Value> {
        let cx = self.cx;
        if cx
            .as_u64(wanted)
            .zip(cx.element_count(self.f.type_of(vector)))
            .is_some_and(|(lane, lanes)| lane >= lanes)
        {
            return Some(cx.poison(site.ty));
        }
        while self.spend(1) {
            vector = self.resolve(vector);
            if vector.is_constant() {
                return cx
                    .as_u64(wanted)
                    .and_then(|lane| cx.const_element(vector, lane))
                    .or_else(|| self.as_splat(vector));
            }
            match self.view(vector)? {
                View::InsertElement { vector: rest, element, index } => {
                    let index = self.resolve(index);
                    if index == wanted || cx.as_u64(index)? == cx.as_u64(wanted)? {
                        return Some(element);
                    }
                    vector = rest;
                }
                View::ShuffleVector { lhs, mask, .. } if cx.is_zero(mask) => {
                    (vector, wanted) = (lhs, cx.const_element(mask, 0)?)
                }
                View::ShuffleVector { lhs, rhs, mask } => {
                    let (pick, lanes) =
                        (cx.const_element(mask, cx.as_u64(wanted)?)?, cx.element_count(self.f.type_of(lhs))?);
                    let lane = cx.as_u64(pick)?;
                    (vector, wanted) = (
                        if lane < lanes { lhs } else { rhs },
                        cx.const_i64(cx.type_of(pick), (lane % lanes) as i64),
                    );
                }
                _ => return None,
            }
        }
        None
    }
}
