//! What `!tbaa`, `!alias.scope` and `!noalias` say about two accesses, cached by their nodes.

use llume_flow::Flow;
use llume_ir::{Attr, BlockId, Constant, Context, Intrinsic, MdId, Metadata};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{Proof, Tags, Trips, tbaa};

#[derive(Default)]
pub(crate) struct TagCache {
    types: FxHashMap<(MdId, MdId), bool>,
    scopes: FxHashMap<(MdId, MdId, Trips), bool>,
    /// Where each scope begins anew.
    declarations: Option<FxHashMap<MdId, SmallVec<[BlockId; 1]>>>,
}

impl TagCache {
    pub(crate) fn separate(&mut self, flow: &Flow, a: &Tags, b: &Tags, trips: Trips) -> Option<Proof> {
        if a.tbaa.zip(b.tbaa).is_some_and(|(a, b)| self.types_are_apart(flow, a, b)) {
            return Some(Proof::Types);
        }
        let mut lists = [a.scopes.zip(b.noalias), b.scopes.zip(a.noalias)].into_iter().flatten();
        lists
            .any(|(scopes, noalias)| self.scopes_are_apart(flow, scopes, noalias, trips))
            .then_some(Proof::Scopes)
    }

    pub(crate) fn types_are_apart(&mut self, flow: &Flow, a: MdId, b: MdId) -> bool {
        let func = flow.func();
        // The type sanitizer is there to find the accesses that break these rules.
        let decide = || !func.attrs().has(Attr::SanitizeType) && tbaa::are_apart(func.cx, a, b);
        a != b && *self.types.entry((a, b)).or_insert_with(decide)
    }

    /// Whether, in some domain, all of `scopes` are among `noalias`.
    fn scopes_are_apart(&mut self, flow: &Flow, scopes: MdId, noalias: MdId, trips: Trips) -> bool {
        if let Some(&known) = self.scopes.get(&(scopes, noalias, trips)) {
            return known;
        }
        let cx = flow.func().cx;
        let excluded: FxHashSet<MdId> = members(cx, noalias).collect();
        let mut covered = FxHashMap::default();
        for scope in members(cx, scopes) {
            let Some(domain) = cx.node(scope).operands().get(1).and_then(|domain| domain.as_node()) else {
                continue;
            };
            *covered.entry(domain).or_insert(true) &=
                excluded.contains(&scope) && self.lasts(flow, scope, trips);
        }
        let apart = covered.values().any(|&all| all);
        self.scopes.insert((scopes, noalias, trips), apart);
        apart
    }

    /// Whether a scope is the same one for both accesses.
    fn lasts(&mut self, flow: &Flow, scope: MdId, trips: Trips) -> bool {
        let begins_anew = |&block: &BlockId| match trips {
            Trips::Same => false,
            Trips::Of(id) | Trips::Invariant(id) => flow.loops().contains(id, block),
            Trips::Any => flow.on_cycle(block),
        };
        if trips == Trips::Same {
            return true;
        }
        let blocks = self.declarations.get_or_insert_with(|| find_declarations(flow)).get(&scope);
        // Of two declarations of one scope, each may stand for another copy of the inlined code.
        blocks.is_none_or(|blocks| {
            !blocks.iter().any(begins_anew) && (blocks.len() == 1 || trips != Trips::Any)
        })
    }
}

fn members(cx: &Context, list: MdId) -> impl Iterator<Item = MdId> {
    cx.node(list).operands().iter().filter_map(|scope| scope.as_node())
}

fn find_declarations(flow: &Flow) -> FxHashMap<MdId, SmallVec<[BlockId; 1]>> {
    let func = flow.func();
    let mut declarations = FxHashMap::<_, SmallVec<_>>::default();
    for inst in func.all_insts() {
        if let Some(call) =
            func.call(inst).filter(|call| call.intrinsic() == Some(Intrinsic::NoaliasScopeDecl))
            && let Some(&Constant::Metadata(Metadata::Node(list))) =
                call.args.first().and_then(|&it| func.cx.as_constant(it))
        {
            members(func.cx, list)
                .for_each(|scope| declarations.entry(scope).or_default().push(func.block_of(inst)));
        }
    }
    declarations
}
