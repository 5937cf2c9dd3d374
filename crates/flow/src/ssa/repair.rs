//! Adds the phis that [`SsaSolver`] asks for.

use llume_ir::{BlockId, Body, Context, InstId, Op, Position, TypeId, Use, Value};

use super::{Reaching, SsaSolver};
use crate::{Cfg, DomTree};

/// A variable that is assigned and read at instructions.
#[derive(Clone, Copy, Debug)]
pub struct Variable<'a> {
    /// Its type.
    pub ty: TypeId,
    /// Its value before any assignment.
    pub initial: Value,
    /// Just after each of these instructions, it takes the value.
    pub defs: &'a [(InstId, Value)],
    /// Its value is wanted just before each of these. See [`point_of_use`].
    pub uses: &'a [InstId],
}

/// Rebuilds SSA form, for one variable after another. The edges must not change meanwhile.
#[derive(Debug)]
pub struct SsaRepair<'a> {
    cfg: &'a Cfg,
    solver: SsaSolver<'a>,
    /// By block and then by place in it.
    defs: Vec<(BlockId, u32, Value)>,
    def_blocks: Vec<BlockId>,
    /// The blocks of the uses that no assignment precedes in their own block, and the numbers of those uses.
    open_blocks: Vec<BlockId>,
    open_uses: Vec<usize>,
    phi_order: Vec<u32>,
    phi_values: Vec<Option<Value>>,
    operands: Vec<Value>,
    phis: Vec<InstId>,
    values: Vec<Value>,
}

impl<'a> SsaRepair<'a> {
    /// Prepares to work on the body that the graphs were made of.
    pub fn new(cfg: &'a Cfg, dom: &'a DomTree) -> Self {
        let (defs, def_blocks, open_blocks, open_uses, phi_order, phi_values, operands, phis, values) =
            Default::default();
        let solver = SsaSolver::new(cfg, dom);
        Self {
            cfg,
            solver,
            defs,
            def_blocks,
            open_blocks,
            open_uses,
            phi_order,
            phi_values,
            operands,
            phis,
            values,
        }
    }

    /// Adds the phis that a variable needs. Returns its value at each use, and the new phis.
    /// In unreachable code the value is poison.
    pub fn rebuild(
        &mut self,
        cx: &Context,
        body: &mut Body,
        variable: Variable<'_>,
    ) -> (&[Value], &[InstId]) {
        let poison = cx.poison(variable.ty);
        self.resolve_within_blocks(body, variable, poison);
        let Self { cfg, defs, phi_order, phi_values, operands, phis, values, .. } = self;
        let form = self.solver.solve(&self.def_blocks, &self.open_blocks);
        let value_of = |phi_values: &[Option<Value>], reaching| match reaching {
            Reaching::Undefined => Some(variable.initial),
            Reaching::Def(def) => Some(defs[def as usize].2),
            Reaching::Phi(phi) => phi_values[phi as usize],
        };

        // A phi that merges only one value, and perhaps itself, is that value.
        phi_order.clear();
        phi_order.extend(0..form.phis().len() as u32);
        phi_order.sort_unstable_by_key(|&phi| cfg.rpo_index(form.phi(phi).0));
        phi_values.clear();
        phi_values.resize(phi_order.len(), None);
        phis.clear();
        phi_order.retain(|&phi| {
            let (block, incoming) = form.phi(phi);
            let inputs = incoming.iter().zip(cfg.preds(block));
            let mut others = inputs
                .filter(|&(&input, &pred)| input != Reaching::Phi(phi) && cfg.is_reachable(pred))
                .map(|(&input, _)| value_of(phi_values, input));
            let only = others.next().flatten().filter(|&first| others.all(|other| other == Some(first)));
            phi_values[phi as usize] = only.or_else(|| {
                phis.push(body.insert(Position::Start(block), Op::Phi, variable.ty, &[]));
                phis.last().map(|&inst| inst.into())
            });
            only.is_none()
        });
        for (&phi, &inst) in phi_order.iter().zip(phis.iter()) {
            let (block, incoming) = form.phi(phi);
            operands.clear();
            for (&input, &pred) in incoming.iter().zip(cfg.preds(block)) {
                let value = value_of(phi_values, input).filter(|_| cfg.is_reachable(pred));
                operands.extend([value.unwrap_or(poison), pred.into()]);
            }
            body.set_operands(inst, operands);
        }
        for (&used, &reaching) in self.open_uses.iter().zip(form.uses()) {
            values[used] = value_of(phi_values, reaching).unwrap_or(poison);
        }
        (values, phis)
    }

    fn resolve_within_blocks(&mut self, body: &Body, variable: Variable<'_>, poison: Value) {
        let point = |inst| (body.block_of(inst), body.sequence_number(inst));
        self.defs.clear();
        self.defs.extend(variable.defs.iter().map(|&(at, value)| (point(at).0, point(at).1, value)));
        self.defs.sort_by_key(|&(block, place, _)| (block, place));
        self.def_blocks.clear();
        self.def_blocks.extend(self.defs.iter().map(|def| def.0));
        self.open_blocks.clear();
        self.open_uses.clear();
        self.values.clear();
        for (number, &used) in variable.uses.iter().enumerate() {
            let (block, place) = point(used);
            let earlier = &self.defs[..self.defs.partition_point(|def| (def.0, def.1) < (block, place))];
            self.values.push(match earlier.last() {
                _ if !self.cfg.is_reachable(block) => poison,
                Some(&(home, _, value)) if home == block => value,
                _ => {
                    self.open_blocks.push(block);
                    self.open_uses.push(number);
                    poison
                }
            });
        }
    }
}

/// The instruction just before which a use reads its value: for a phi, the predecessor's terminator.
pub fn point_of_use(body: &Body, used: Use) -> InstId {
    let from_edge = body.op(used.user).is_phi().then(|| body.terminator(body.block_of_use(used)));
    from_edge.flatten().unwrap_or(used.user)
}
