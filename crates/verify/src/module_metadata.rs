//! Named metadata, module flags, and the nodes that anything but debug info refers to.

use llume_ir::debug_schema::DiKind;
use llume_ir::{Context, MdId, Metadata, Name, Place};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::checker::Checker;
use crate::debug_nodes;
use crate::fault::{Check, Faults};

pub(crate) fn check(checker: &Checker<'_>, faults: &mut Faults) {
    let cx = checker.cx;
    for named in cx.named_metadata() {
        let name = cx.name(named.name);
        if name.starts_with(b"llvm.dbg.") || name == b"llvm.gcov" {
            continue;
        }
        let mut flags = Flags::default();
        for &node in &named.nodes {
            let own = match name {
                b"llvm.module.flags" => flags.add(cx, node),
                b"llvm.ident" | b"llvm.commandline"
                    if !matches!(cx.node(node).operands(), [Metadata::String(_)]) =>
                {
                    Err(format!("each node of !{} must be one string", name.escape_ascii()).into())
                }
                _ => Ok(()),
            };
            if faults.note(Place::Metadata(node), own)
                && let Err((place, message)) = walk(checker, node, Locations::Allowed)
            {
                faults.note(Place::Metadata(place), Err(message));
            }
        }
        for (node, key, value) in flags.requirements {
            let is_met = flags.values.get(&key) == Some(&value);
            let key = cx.name(key).escape_ascii();
            faults.note(
                Place::Metadata(node),
                if is_met {
                    Ok(())
                } else {
                    Err(format!("the flag \"{key}\" lacks its required value").into())
                },
            );
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Locations {
    Allowed,
    Forbidden,
}

/// Checks the nodes that an attachment reaches.
pub(crate) fn check_reachable(checker: &Checker<'_>, root: MdId) -> Check {
    walk(checker, root, Locations::Forbidden).map_err(|(_, message)| message)
}

fn walk(checker: &Checker<'_>, root: MdId, locations: Locations) -> Result<(), (MdId, Box<str>)> {
    let cx = checker.cx;
    if checker.good_nodes.has(root.index()) {
        return Ok(());
    }
    let (mut seen, mut next, mut has_location) = (FxHashSet::from_iter([root]), 0, false);
    let mut reached = vec![root];
    while let Some(&id) = reached.get(next) {
        next += 1;
        debug_nodes::check(cx, id).map_err(|message| (id, message))?;
        for operand in cx.node(id).children() {
            has_location |= cx.node(operand).kind() == Some(DiKind::Location);
            if has_location && locations == Locations::Forbidden {
                return Err((id, "a DILocation cannot be inside this kind of metadata".into()));
            }
            if !checker.good_nodes.has(operand.index()) && seen.insert(operand) {
                reached.push(operand);
            }
        }
    }
    // Named metadata is checked last and on one thread, so what it marks hides nothing from attachments.
    reached.iter().for_each(|id| checker.good_nodes.add(id.index()));
    Ok(())
}

#[derive(Default)]
struct Flags {
    values: FxHashMap<Name, Metadata>,
    requirements: Vec<(MdId, Name, Metadata)>,
}

/// How the linker merges a flag.
mod behavior {
    pub(super) const REQUIRE: u64 = 3;
    pub(super) const APPEND: u64 = 5;
    pub(super) const APPEND_UNIQUE: u64 = 6;
    pub(super) const MAX: u64 = 7;
    pub(super) const MIN: u64 = 8;
}

impl Flags {
    fn add(&mut self, cx: &Context, flag: MdId) -> Check {
        let &[_, Metadata::String(key), value] = cx.node(flag).operands() else {
            fail!("a module flag must be a behavior, a string and a value")
        };
        let merging =
            cx.node_int(flag, 0).and_then(|int| int.to_u64()).filter(|it| (1..=behavior::MIN).contains(it));
        let Some(merging) = merging else {
            fail!("the behavior of a module flag must be an integer from 1 to 8")
        };
        let (name, number) = (cx.name(key).escape_ascii(), cx.node_int(flag, 2));
        let list = value.as_node().map(|list| cx.node(list).operands());
        match merging {
            behavior::REQUIRE => {
                let Some(&[Metadata::String(other), wanted]) = list else {
                    fail!("a requirement must be a flag's name and a value")
                };
                self.requirements.push((flag, other, wanted));
                return Ok(());
            }
            behavior::APPEND | behavior::APPEND_UNIQUE => {
                require!(list.is_some(), "the flag \"{name}\" must be a node, to be appended to")
            }
            behavior::MAX => require!(number.is_some(), "the flag \"{name}\" must be a constant integer"),
            behavior::MIN => require!(
                number.is_some_and(|it| !it.is_negative()),
                "the flag \"{name}\" must be a constant integer that is not negative"
            ),
            _ => {}
        }
        require!(self.values.insert(key, value).is_none(), "the flag \"{name}\" comes twice");
        match cx.name(key) {
            b"wchar_size" | b"SemanticInterposition" => {
                require!(number.is_some(), "the flag \"{name}\" must be a constant integer")
            }
            b"Linker Options" => require!(
                cx.named_metadata().iter().any(|named| cx.name(named.name) == b"llvm.linker.options"),
                "the flag \"Linker Options\" has been replaced by !llvm.linker.options"
            ),
            b"CG Profile" => {
                for edge in list.unwrap_or_default() {
                    let is_function = |end: Metadata| {
                        end == Metadata::Null || end.as_value().is_some_and(|it| cx.is_ptr(cx.type_of(it)))
                    };
                    let is_edge = edge.as_node().is_some_and(|edge| {
                        matches!(*cx.node(edge).operands(), [from, to, _] if is_function(from) && is_function(to)) && cx.node_int(edge, 2).is_some()
                    });
                    require!(is_edge, "each edge of \"CG Profile\" must be two functions and a count");
                }
            }
            _ => {}
        }
        Ok(())
    }
}
