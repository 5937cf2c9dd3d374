//! Intrinsics that are declared in an old form or not at all. [`llume_ir::upgrade`] knows what they become.

use std::borrow::Cow;

use llume_ir::upgrade::{Declarations, Modern, Upgrade};
use llume_ir::{Context, GlobalId, Module, TypeId};
use rustc_hash::FxHashMap;

use super::cursor::Ident;
use super::fault::{Fault, Parsed};

/// The name that a call has for its callee, and its signature.
type Call<'s> = (Cow<'s, [u8]>, TypeId);

/// Where calls go that name no global.
#[derive(Default)]
pub(super) struct Redirects<'s> {
    calls: FxHashMap<Call<'s>, (GlobalId, Upgrade)>,
    first: FxHashMap<Cow<'s, [u8]>, GlobalId>,
    declarations: Declarations,
}

impl<'s> Redirects<'s> {
    /// Declares `modern` unless it is there, and sends the calls to `name` with `signature` to it.
    pub(super) fn add(
        &mut self,
        cx: &mut Context,
        (name, signature): Call<'s>,
        modern: Modern,
        offset: usize,
    ) -> Parsed {
        let target = self
            .declarations
            .declare(cx, &modern, signature)
            .map_err(|message| Fault::new(offset, message))?;
        self.first.entry(name.clone()).or_insert(target);
        self.calls.insert((name, signature), (target, modern.upgrade()));
        Ok(())
    }

    /// Takes out the declarations that no call has come to use.
    pub(super) fn drop_unused(&self, module: &mut Module) {
        self.declarations.drop_unused(module);
    }

    /// The callee for a call, by the name and the signature that the call has.
    pub(super) fn callee(&self, call: &Call<'s>) -> Option<(GlobalId, Upgrade)> {
        self.calls.get(call).copied()
    }

    /// The intrinsic that a name stands for outside a call.
    pub(super) fn any(&self, ident: &Ident<'_>) -> Option<GlobalId> {
        if let Ident::Name(name) = ident { self.first.get(&**name).copied() } else { None }
    }
}
