//! From the points-to set of a called pointer to the functions that the call may run.

use std::collections::BTreeMap;

use llume_ir::TypeId;
use rustc_hash::FxHashMap;

use super::Builder;
use super::signatures::{ArgumentSizes, CallShape};
use super::words::assign;
use crate::solver::{Contents, Groups, Node, SetId};
use crate::{CallTargets, Callees, ObjectId};

/// Code that a call may run, and that the module has no name for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ForeignCode {
    /// Code of the system that keeps no pointer: `what` or the destructor of an exception that the C++ library
    /// threw, or what the kernel has at a fixed address.
    System,
    Unknown,
}

impl Builder<'_> {
    fn foreign_code(&self, set: SetId, shape: CallShape) -> Option<ForeignCode> {
        let (sets, objects) = (self.solver.sets(), self.solver.objects());
        let groups = Groups::of(sets.members(set));
        // Outside code can make any memory that it reaches executable.
        let may_be_code =
            |object: ObjectId| objects[object].has_escaped && objects[object].contents != Contents::Code;
        let merged_may_be_code = sets.lists(self.solver.graph().set(Node::MERGED), ObjectId::ANY_ESCAPED);
        let lists_code = || sets.members(set).iter().any(|member| may_be_code(member.object));
        if groups.escaped || groups.escaped_functions || groups.merged && merged_may_be_code || lists_code() {
            return Some(ForeignCode::Unknown);
        }
        let implies_environment = groups.merged && objects[ObjectId::ENVIRONMENT].is_merged;
        let lists_environment = sets.lists(set, ObjectId::ENVIRONMENT);
        let takes_only_this = shape.arguments(self.cx) == [TypeId::PTR]
            && matches!(shape.result(self.cx), TypeId::PTR | TypeId::VOID);
        if (lists_environment || implies_environment) && takes_only_this && self.uses_cxx_runtime {
            return Some(ForeignCode::System);
        }
        // The modelled functions of a library hand out no other code, so only a fixed address could be some.
        // Among pointers to data, that is the trace of an integer which shares their memory.
        let is_code = |object| object == ObjectId::ENVIRONMENT || objects[object].contents == Contents::Code;
        let is_fixed_address =
            lists_environment && sets.members(set).iter().all(|member| is_code(member.object));
        (is_fixed_address && shape.calling_conv.is_some()).then_some(ForeignCode::System)
    }

    /// At a fixpoint, adds the constraints for calls that turn out to reach foreign code. Tells if there were any.
    pub(super) fn bind_foreign_code(&mut self) -> bool {
        let mut known = FxHashMap::default();
        let mut has_added = false;
        for id in self.indirect.calls.ids() {
            let (callee, record) = &self.indirect.calls[id];
            let (set, shape) = (self.solver.graph().set(*callee), record.shape);
            let Some(code) = *known.entry((set, shape)).or_insert_with(|| self.foreign_code(set, shape))
            else {
                continue;
            };
            let stand_in =
                if code == ForeignCode::Unknown { ObjectId::ANY_ESCAPED } else { ObjectId::ENVIRONMENT };
            if self.indirect.bound.insert((id, stand_in)) {
                let record = record.clone();
                self.solver.blame(record.place);
                match code {
                    ForeignCode::Unknown => self.call_unknown(&record),
                    ForeignCode::System => assign(&mut self.solver, &[self.environment], &record.result),
                }
                has_added = true;
            }
        }
        has_added
    }

    fn callees(&mut self, set: SetId, shape: CallShape, sizes: &ArgumentSizes) -> Callees {
        let members = self.solver.sets().members(set);
        let groups = Groups::of(members);
        let merged =
            if groups.merged || groups.merged_functions { &self.indirect.merged_functions[..] } else { &[] };
        let objects = members.iter().map(|member| member.object).chain(merged.iter().copied());
        let mut functions: Vec<_> = objects.filter_map(|object| self.function_of(object)).collect();
        functions.sort_unstable();
        functions.dedup();
        functions.retain(|&function| self.may_run(shape, function) && sizes.satisfy(self.cx, function));
        Callees { functions: functions.into(), is_closed: self.foreign_code(set, shape).is_none() }
    }

    pub(super) fn call_targets(&mut self) -> CallTargets {
        let mut known = FxHashMap::default();
        let mut targets = CallTargets { calls: BTreeMap::new(), called_from_outside: Vec::new() };
        for id in self.indirect.calls.ids() {
            let (callee, record) = &self.indirect.calls[id];
            let site = record.site();
            let sizes = site.and_then(|it| {
                Some(ArgumentSizes::of(self.module.func(it.function)?, it.inst, self.builtins))
            });
            let key = (self.solver.graph().set(*callee), record.shape, sizes.unwrap_or_default());
            let callees: &Callees =
                known.entry(key).or_insert_with_key(|key| self.callees(key.0, key.1, &key.2));
            match site {
                // Each copy of a wrapper has its own record of the call.
                Some(site) => {
                    _ = targets
                        .calls
                        .entry(site)
                        .and_modify(|it| it.join(callees))
                        .or_insert_with(|| callees.clone())
                }
                None => targets.called_from_outside.extend(callees.functions.iter()),
            }
        }
        let only = |&(site, callee)| (site, Callees { functions: [callee].into(), is_closed: true });
        targets.calls.extend(self.calls_of_aliases.iter().map(only));
        let escaped = self.solver.objects().iter().filter(|(_, state)| state.has_escaped);
        targets.called_from_outside.extend(escaped.filter_map(|(object, _)| self.function_of(object)));
        targets.called_from_outside.retain(|&function| self.module.func(function).is_some());
        targets.called_from_outside.sort_unstable();
        targets.called_from_outside.dedup();
        targets
    }
}
