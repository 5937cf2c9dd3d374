//! Debug info: its nodes, and how locations and records fit the function that holds them.

use llume_ir::debug_schema::{DiField, DiKind};
use llume_ir::{
    Context, DebugOperand, DebugRecord, DebugRecordKind, Func, InstId, MdId, MdKind, Module, Op, Place,
};
use rustc_hash::FxHashMap;

use crate::debug_nodes::{self, kind_of};
use crate::fault::{Check, Faults};

pub(crate) fn check(module: &Module) -> Faults {
    let cx = module.context();
    let mut info = DebugInfo {
        cx,
        faults: Faults::default(),
        is_reached: vec![false; cx.node_capacity()],
        subprograms: FxHashMap::default(),
        outermost: FxHashMap::default(),
    };
    for named in cx.named_metadata().iter().filter(|named| cx.name(named.name) == b"llvm.dbg.cu") {
        for &unit in &named.nodes {
            let check = info.expect("each node of !llvm.dbg.cu", unit, DiKind::CompileUnit);
            info.faults.note(Place::Metadata(unit), check);
        }
    }
    let mut owners = FxHashMap::default();
    for (id, global) in cx.globals() {
        let mut attached = global.metadata.iter().filter(|it| it.0 == MdKind::DBG).map(|it| it.1);
        let mut check = || {
            if global.as_function().is_none() {
                return attached.try_for_each(|node| {
                    info.expect("!dbg on a variable", node, DiKind::GlobalVariableExpression)
                });
            }
            let Some(subprogram) = attached.next() else { return Ok(()) };
            info.expect("!dbg on a function", subprogram, DiKind::Subprogram)?;
            require!(attached.next().is_none(), "a function can have only one !dbg");
            require!(
                cx.node(subprogram).distinct != global.is_declaration(),
                "the subprogram of a definition must be distinct, and that of a declaration must not"
            );
            require!(
                global.is_declaration() || owners.insert(subprogram, id).is_none(),
                "two functions have the same subprogram"
            );
            Ok(())
        };
        let check = check();
        if info.faults.note(Place::Global(id), check)
            && let Some(func) = module.func(id)
        {
            let own = func.global().debug_info();
            for inst in func.all_insts() {
                let check = info.check_instruction(module, func, inst, own);
                info.faults.note(func.place(inst), check);
            }
        }
    }
    info.faults
}

struct DebugInfo<'a> {
    cx: &'a Context,
    faults: Faults,
    is_reached: Vec<bool>,
    /// For each scope, the subprogram around it.
    subprograms: FxHashMap<MdId, MdId>,
    /// For each location, the one that it was in the end inlined at.
    outermost: FxHashMap<MdId, MdId>,
}

/// The end of the chain of `field`s from `start`, which is remembered for all nodes on the way.
fn follow(
    cx: &Context,
    ends: &mut FxHashMap<MdId, MdId>,
    start: MdId,
    next: impl Fn(MdId) -> Option<MdId>,
) -> MdId {
    let (mut path, mut end) = (Vec::new(), start);
    while let Some(further) = next(end).filter(|_| path.len() <= cx.node_capacity()) {
        if let Some(&known) = ends.get(&end) {
            end = known;
            break;
        }
        path.push(std::mem::replace(&mut end, further));
    }
    ends.extend(path.into_iter().map(|node| (node, end)));
    end
}

impl DebugInfo<'_> {
    /// Requires a kind of node, and checks all that it reaches.
    fn expect(&mut self, what: &str, root: MdId, kind: DiKind) -> Check {
        require!(kind_of(self.cx.node(root)) == Some(kind), "{what} must be a {}", kind.name());
        if self.is_reached[root.index()] {
            return Ok(());
        }
        let mut work = vec![root];
        while let Some(id) = work.pop() {
            if !std::mem::replace(&mut self.is_reached[id.index()], true) {
                self.faults.note(Place::Metadata(id), debug_nodes::check(self.cx, id));
                work.extend(self.cx.node(id).children());
            }
        }
        Ok(())
    }

    /// The subprogram around a location, variable or label.
    fn subprogram_around(&mut self, node: MdId) -> MdId {
        let cx = self.cx;
        let outer = |id| {
            Some(cx.node(id))
                .filter(|it| it.kind() != Some(DiKind::Subprogram))?
                .field(DiField::Scope)
                .as_node()
        };
        follow(cx, &mut self.subprograms, outer(node).unwrap_or(node), outer)
    }

    fn check_location(&mut self, location: MdId, own: Option<MdId>) -> Check {
        self.expect("a location", location, DiKind::Location)?;
        let cx = self.cx;
        let call = |id| cx.node(id).field(DiField::InlinedAt).as_node();
        let outermost =
            call(location).map_or(location, |call_site| follow(cx, &mut self.outermost, call_site, call));
        require!(
            own.is_none_or(|own| own == self.subprogram_around(outermost)),
            "the location is in another function's subprogram"
        );
        Ok(())
    }

    fn check_instruction(
        &mut self,
        module: &Module,
        func: Func<'_>,
        inst: InstId,
        own: Option<MdId>,
    ) -> Check {
        if let Some(location) = func.debug_location(inst) {
            self.check_location(location, own)?;
        } else if own.is_some()
            && let Some(callee) = func.call(inst).and_then(|call| module.func(call.direct_callee()?))
        {
            let can_be_inlined =
                callee.global().debug_info().is_some() && !self.cx.is_interposable(callee.id());
            require!(!can_be_inlined, "a call between two functions with debug info needs a location");
        }
        if let Some(id) = func.metadata(inst, MdKind::DI_ASSIGN_ID) {
            self.expect("!DIAssignID", id, DiKind::AssignId)?;
            require!(
                matches!(func.op(inst), Op::Alloca(_) | Op::Store(_) | Op::Call(_)),
                "!DIAssignID does not apply to this instruction"
            );
        }
        func.debug_records(inst).try_for_each(|record| {
            require!(!func.op(inst).is_phi(), "a debug record cannot come before a phi");
            self.check_record(func, record, own)
        })
    }

    fn check_record(&mut self, func: Func<'_>, record: &DebugRecord, own: Option<MdId>) -> Check {
        let (cx, name) = (self.cx, record.kind.name());
        let kind = if record.kind == DebugRecordKind::Label { DiKind::Label } else { DiKind::LocalVariable };
        self.expect("what a debug record describes", record.variable, kind)?;
        self.check_location(record.location, own)?;
        require!(
            self.subprogram_around(record.variable) == self.subprogram_around(record.location),
            "#{name} describes something of another subprogram than its location's"
        );
        for expression in
            record.expression.into_iter().chain(record.assign.as_ref().map(|it| it.address_expression))
        {
            self.expect("the expression of a debug record", expression, DiKind::Expression)?;
        }
        if let Some(assign) = &record.assign {
            self.expect("the link of #dbg_assign", assign.id, DiKind::AssignId)?;
        }
        match record.operand {
            Some(DebugOperand::Value(value)) if record.kind == DebugRecordKind::Declare => {
                let ty = func.type_of(func.debug_value(cx, value));
                require!(cx.is_ptr(ty) || cx.int_width(ty).is_some(), "#dbg_declare needs an address");
            }
            Some(DebugOperand::Node(node)) => {
                require!(
                    cx.node(node).operands().is_empty() && cx.node(node).kind().is_none(),
                    "#{name} needs a value, or an empty node"
                );
            }
            _ => {}
        }
        Ok(())
    }
}
