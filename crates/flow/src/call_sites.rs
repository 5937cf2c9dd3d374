//! The calls of each function.

use llume_ir::{GlobalId, Id, InstId};

use crate::GlobalUses;

/// An instruction, such as a call, with its function.
pub type Site = (GlobalId, InstId);

/// The calls by name of each function, as they were in one [`GlobalUses`].
#[derive(Clone, Debug)]
pub struct CallSites {
    /// Where each global's calls start, and where the last one's end.
    starts: Vec<u32>,
    calls: Vec<Site>,
}

impl CallSites {
    /// Sorts all calls by callee, in linear time.
    pub fn new(uses: &GlobalUses) -> Self {
        let mut total = 0;
        let ends = uses.call_counts().into_iter().chain([0]).map(|count| {
            total += count as u32;
            total
        });
        let mut starts: Vec<u32> = ends.collect();
        let mut calls = vec![(GlobalId::new(0), InstId::new(0)); total as usize];
        for (caller, body) in uses.bodies().rev() {
            for &(callee, inst) in body.calls().iter().rev() {
                starts[callee.index()] -= 1;
                calls[starts[callee.index()] as usize] = (caller, inst);
            }
        }
        Self { starts, calls }
    }

    /// Each call of `callee` in the order of the module, as the caller and the instruction there.
    pub fn of(&self, callee: GlobalId) -> &[Site] {
        match self.starts.get(callee.index()..callee.index() + 2) {
            Some(&[start, end]) => &self.calls[start as usize..end as usize],
            _ => &[],
        }
    }
}
