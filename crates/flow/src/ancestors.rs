//! Searching the path to a tree's root in logarithmic time, with one extra link a node.

/// A node's links towards the root. The root links to itself.
///
/// `jump` skips ahead in a skew-binary pattern, so any ancestor is a logarithmic number of links away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Links {
    pub(crate) parent: u32,
    pub(crate) jump: u32,
    pub(crate) depth: u32,
}

impl Links {
    pub(crate) fn root(node: u32) -> Self {
        Self { parent: node, jump: node, depth: 0 }
    }

    /// The links of a new child of `parent`.
    pub(crate) fn below(parent: u32, links: impl Fn(u32) -> Links) -> Self {
        let near = links(parent);
        let middle = links(near.jump);
        let even = near.depth - middle.depth == middle.depth - links(middle.jump).depth;
        Self { parent, jump: if even { middle.jump } else { parent }, depth: near.depth + 1 }
    }
}

/// The ancestor nearest the root such that `holds` is true from `node` up to it.
///
/// `holds` must be true of `node` and, once false on the way up, stay false.
pub(crate) fn highest(
    mut node: u32,
    links: impl Fn(u32) -> Links,
    mut holds: impl FnMut(u32) -> bool,
) -> u32 {
    loop {
        let Links { parent, jump, depth } = links(node);
        if depth == 0 {
            return node;
        } else if holds(jump) {
            node = jump;
        } else if parent != jump && holds(parent) {
            node = parent;
        } else {
            return node;
        }
    }
}

/// The nearest ancestor of `node`, itself included, of which `holds` is true.
///
/// `holds` must be true of the root and, once true on the way up, stay true.
pub(crate) fn nearest(node: u32, links: impl Fn(u32) -> Links, holds: impl Fn(u32) -> bool) -> u32 {
    if holds(node) { node } else { links(highest(node, &links, |other| !holds(other))).parent }
}
