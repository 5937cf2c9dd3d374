//! The items that give types names.

use llume_ir::{Context, NamedStructId, Table, Type, TypeId};

use super::MAX_NESTING;
use super::cursor::{Cursor, Ident};
use super::fault::{Parsed, fail};
use super::outline::ItemKind;
use super::stages::Reader;

/// A name for a type that is no struct is replaced by the type, which must not get out of hand that way.
const MAX_ALIAS_PARTS: usize = MAX_NESTING;

impl Reader<'_> {
    /// Structs may be used before they are defined, and other names only after.
    pub(super) fn named_types(&mut self) -> Parsed {
        let mut offsets = Table::<NamedStructId, usize>::default();
        let (mut structs, mut aliases) = (Vec::new(), Vec::new());
        for &item in self.outline.items(ItemKind::Type) {
            let (ident, cursor, is_struct) = self.parse_at(item.start(), |parser| {
                let ident = parser.ident()?;
                parser.expect(b'=')?;
                parser.expect_word("type")?;
                parser.stay_within(item)?;
                Ok((ident, parser.pos, parser.at_struct() || parser.at_word("opaque")))
            })?;
            if !is_struct {
                aliases.push((item, ident, cursor));
                continue;
            }
            let cx = self.module.context_mut();
            let name = match &ident {
                Ident::Name(name) if !name.is_empty() => Some(cx.intern_name(name)),
                _ => None,
            };
            let id = cx.add_named_struct(name);
            offsets.push(item.start());
            structs.push((item, id, cursor));
            if self.scope.types.insert(ident, cx.named_struct(id).ty).is_some() {
                return Err(self.redefinition(item.start()));
            }
        }
        for (item, ident, cursor) in aliases {
            let ty =
                self.parse_at(cursor, |parser| parser.ty().and_then(|ty| parser.finish(item).map(|()| ty)))?;
            if !has_few_parts(self.module.context(), ty) {
                fail!(
                    cursor,
                    "a name for a type that is no struct stands for at most {MAX_ALIAS_PARTS} types"
                );
            }
            if self.scope.types.insert(ident, ty).is_some() {
                return Err(self.redefinition(item.start()));
            }
        }
        for (item, id, cursor) in structs {
            let body = self.parse_at(cursor, |parser| {
                let body = if parser.eat_word("opaque") { None } else { Some(parser.struct_body()?) };
                parser.finish(item).map(|()| body)
            })?;
            if let Some(body) = body {
                self.module.context_mut().set_struct_body(id, body);
            }
        }
        match struct_that_holds_itself(self.module.context()) {
            Some(id) => {
                let name = Cursor::at(self.text, 0).token_at(offsets[id]);
                fail!(offsets[id], "the struct '{name}' holds itself")
            }
            None => Ok(()),
        }
    }
}

fn has_few_parts(cx: &Context, ty: TypeId) -> bool {
    let mut pending = vec![ty];
    for _ in 0..=MAX_ALIAS_PARTS {
        let Some(ty) = pending.pop() else { return true };
        if !matches!(cx.ty(ty), Type::Named(_)) {
            pending.extend(cx.contained_types(ty));
        }
    }
    false
}

fn struct_that_holds_itself(cx: &Context) -> Option<NamedStructId> {
    #[derive(Clone, Copy)]
    enum State {
        New,
        Open,
        Closed,
    }
    enum Step {
        Enter(TypeId),
        Leave(TypeId),
    }
    let mut states = Table::<TypeId, _>::filled(cx.type_capacity(), State::New);
    let mut steps: Vec<_> = cx.named_structs().map(|(_, named)| Step::Enter(named.ty)).collect();
    steps.reverse();
    while let Some(step) = steps.pop() {
        match step {
            Step::Leave(ty) => states[ty] = State::Closed,
            Step::Enter(ty) => match (states[ty], cx.ty(ty)) {
                (State::Closed, _) => {}
                (State::Open, Type::Named(id)) => return Some(*id),
                // A literal type that is open again leads to the named one that closes the cycle.
                _ => {
                    states[ty] = State::Open;
                    steps.push(Step::Leave(ty));
                    steps.extend(cx.contained_types(ty).map(Step::Enter));
                }
            },
        }
    }
    None
}
