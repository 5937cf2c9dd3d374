//! Reads the promises of an instruction from its metadata.

use std::rc::Rc;

use llume_ir::{Components, InstId, MdId, MdKind};

use super::Decoder;
use super::attributes::uncaptured;
use crate::code::Scopes;
use crate::contract::ValuePromises;
use crate::memory::Bans;

impl Decoder<'_, '_> {
    pub(super) fn promises_in_metadata(&self, inst: InstId) -> Option<ValuePromises> {
        let cx = self.func.cx;
        let mut promises = ValuePromises::default();
        for &(kind, node) in cx.attachments(self.func.attachments(inst)) {
            let number = |position| cx.node_int(node, position).and_then(|int| int.to_u128());
            let bytes = || number(0).unwrap_or(0) as u64;
            match kind {
                MdKind::NOUNDEF => promises.noundef = true,
                MdKind::NONNULL => promises.nonnull = true,
                MdKind::ALIGN => promises.align = bytes(),
                MdKind::DEREFERENCEABLE => promises.dereferenceable = bytes(),
                MdKind::DEREFERENCEABLE_OR_NULL => promises.dereferenceable_or_null = bytes(),
                MdKind::RANGE => {
                    let pairs = (0..).map_while(|pair| number(2 * pair).zip(number(2 * pair + 1)));
                    promises.ranges.push(pairs.collect());
                }
                _ => {}
            }
        }
        promises.unless_empty()
    }

    pub(super) fn listed_nodes(&self, list: Option<MdId>) -> impl Iterator<Item = MdId> {
        list.into_iter()
            .flat_map(|list| self.func.cx.node(list).operands())
            .filter_map(|entry| entry.as_node())
    }

    pub(super) fn scopes(&self, inst: InstId) -> Option<Rc<Scopes>> {
        self.func.attachments(inst)?;
        let listed = |kind| self.listed_nodes(self.func.metadata(inst, kind));
        let domain = |scope| self.func.cx.node(scope).operands().get(1).and_then(|domain| domain.as_node());
        let mut members: Vec<_> = listed(MdKind::ALIAS_SCOPE).map(|scope| (domain(scope), scope)).collect();
        members.sort_by_key(|(domain, _)| domain.map(MdId::index));
        let domains = members.chunk_by(|a, b| a.0 == b.0);
        let scopes = Scopes {
            member_of: domains.map(|domain| domain.iter().map(|member| member.1).collect()).collect(),
            apart_from: listed(MdKind::NOALIAS).collect(),
        };
        (!scopes.member_of.is_empty() || !scopes.apart_from.is_empty()).then(|| Rc::new(scopes))
    }

    /// What `!captures` forbids for the pointer that a `store` stores.
    pub(super) fn bans_on_stored(&self, inst: InstId) -> Option<Bans> {
        let cx = self.func.cx;
        let names = cx.node(self.func.metadata(inst, MdKind::CAPTURES)?).operands().iter();
        let captured = names.map(|name| match name.as_string().map(|name| cx.name(name)) {
            Some(b"address") => Components::ADDRESS,
            Some(b"address_is_null") => Components::ADDRESS_IS_NULL,
            Some(b"read_provenance") => Components::READ_PROVENANCE,
            Some(b"provenance") => Components::PROVENANCE,
            _ => Components::ALL,
        });
        Some(uncaptured(captured.collect()))
    }
}
