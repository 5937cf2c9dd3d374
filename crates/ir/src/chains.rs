//! Chains of causes that share their steps, so that many long ones take linear time and memory together.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::{Reason, Step};

/// A chain of more steps than this is shortened, to so many at each end.
const LONGEST: usize = 24;
const AT_EACH_END: usize = 10;

static OMITTED: Reason =
    Reason { name: "steps-omitted", text: "of further steps, which are left out here", help: None };

impl Step {
    /// Replaces the middle of a long chain by one step that says so.
    pub fn shorten(chain: &mut Vec<Step>) {
        if chain.len() > LONGEST {
            let gap = Step::new(chain[AT_EACH_END].place, &OMITTED);
            chain.splice(AT_EACH_END..chain.len() - AT_EACH_END, [gap]);
        }
    }
}

/// The chains through a graph of causes in which each node leads to at most one other. Each node is followed once.
#[derive(Debug)]
pub struct SharedChains<Node>(Mutex<Graph<Node>>);

#[derive(Debug)]
struct Graph<Node> {
    links: Vec<Link>,
    /// The first link of each node's chain, and the node at which the chain ends.
    chains: FxHashMap<Node, (Option<usize>, Node)>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    step: Step,
    next: Option<usize>,
    length: usize,
    /// The first of the last [`AT_EACH_END`] links.
    ending: usize,
}

impl<Node> Default for SharedChains<Node> {
    fn default() -> Self {
        Self(Mutex::new(Graph { links: Vec::new(), chains: FxHashMap::default() }))
    }
}

impl<Node: Copy + Eq + Hash> SharedChains<Node> {
    /// The [shortened](Step::shorten) chain from `start`, and the node at which it ends.
    ///
    /// `follow` gives a node's step, if it is worth telling, and the next node. It must always give the same.
    pub fn chain(
        &self,
        start: Node,
        mut follow: impl FnMut(Node) -> (Option<Step>, Option<Node>),
    ) -> (Vec<Step>, Node) {
        let Graph { links, chains } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut path, mut node) = (Vec::new(), start);
        let (mut first, last) = loop {
            if let Some(&known) = chains.get(&node) {
                break known;
            }
            // A cycle would end here.
            chains.insert(node, (None, node));
            let (step, next) = follow(node);
            path.push((node, step));
            let Some(next) = next else { break (None, node) };
            node = next;
        };
        for (node, step) in path.into_iter().rev() {
            if let Some(step) = step {
                let rest = first.map(|next| links[next]);
                let length = 1 + rest.map_or(0, |rest| rest.length);
                let ending = rest.filter(|_| length > AT_EACH_END).map_or(links.len(), |rest| rest.ending);
                links.push(Link { step, next: first, length, ending });
                first = Some(links.len() - 1);
            }
            chains.insert(node, (first, last));
        }
        let steps =
            |from| std::iter::successors(from, |&link: &usize| links[link].next).map(|link| links[link].step);
        let mut chain: Vec<Step> = steps(first).take(LONGEST).collect();
        chain
            .extend(steps(first.filter(|&link| links[link].length > LONGEST).map(|link| links[link].ending)));
        Step::shorten(&mut chain);
        (chain, last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GlobalId, Place};

    #[test]
    fn each_node_is_followed_once_and_long_chains_keep_both_ends() {
        static CALLS: Reason = Reason { name: "calls", text: "", help: None };
        let step = |node| Step::new(Place::Global(GlobalId::new(node)), &CALLS);
        let (chains, mut visits) = (SharedChains::default(), 0);
        for start in (0..100).map(|turn| turn * 37 % 100) {
            let (chain, last) = chains.chain(start, |node: usize| {
                visits += 1;
                (node.is_multiple_of(2).then(|| step(node)), node.checked_sub(1))
            });
            let mut expected: Vec<Step> = (0..=start).rev().filter(|node| node % 2 == 0).map(step).collect();
            Step::shorten(&mut expected);
            assert!((&chain, last) == (&expected, 0) && chain.len() <= LONGEST);
        }
        assert_eq!(visits, 100);
    }
}
