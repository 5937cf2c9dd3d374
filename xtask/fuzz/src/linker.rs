//! Plays the linker: the passes see other weak definitions than the ones that then run.

use llume_ir::{Body, Builder, GlobalId, Linkage, Module, TypeId, Value};

/// What the passes see in place of a weak definition.
#[derive(Clone, Copy)]
pub(crate) enum StandIn {
    /// A definition that is all zeros.
    Decoy,
    Declaration,
}

/// The definitions that have been taken out of a module.
#[derive(Default)]
pub(crate) struct Hidden {
    bodies: Vec<(Body, Option<Value>)>,
    initializers: Vec<(GlobalId, Value)>,
}

/// Whether another module could hold a definition that names `root`.
fn is_visible(module: &Module, root: Value) -> bool {
    let (cx, mut work) = (module.context(), vec![root]);
    while let Some(value) = work.pop() {
        if value
            .as_global()
            .is_some_and(|id| !matches!(cx.global(id).linkage, Linkage::External | Linkage::Weak))
        {
            return false;
        }
        work.extend(cx.as_constant(value).into_iter().flat_map(|constant| constant.operands()));
    }
    true
}

pub(crate) fn hide(module: &mut Module, stand_in: StandIn) -> Hidden {
    let mut hidden = Hidden::default();
    let weak = module.context().globals().filter(|(_, global)| global.linkage == Linkage::Weak);
    for id in weak.map(|(id, _)| id).collect::<Vec<_>>() {
        let mut named: Vec<_> = module.context().global(id).operands().collect();
        named.extend(
            module.body(id).iter().flat_map(|body| body.all_insts().flat_map(|inst| body.operands(inst))),
        );
        if !named.iter().all(|&value| is_visible(module, value)) {
            continue;
        }
        let result = module.func(id).map(|func| func.result_type());
        let body = module.take_body(id);
        let zero = module.context().const_zero(result.filter(|&ty| ty != TypeId::VOID).unwrap_or(TypeId::I8));
        let ty = module.context().global(id).value_type;
        let decoy = body.is_none().then(|| module.context().const_zero(ty));
        let global = module.context_mut().global_mut(id);
        if let StandIn::Declaration = stand_in {
            global.linkage = Linkage::External;
        }
        if let Some(variable) = global.as_variable_mut() {
            let shown = decoy.filter(|_| matches!(stand_in, StandIn::Decoy));
            hidden
                .initializers
                .extend(std::mem::replace(&mut variable.initializer, shown).map(|real| (id, real)));
        } else if let (Some(function), Some(body)) = (global.as_function_mut(), body) {
            hidden.bodies.push((body, function.personality.take()));
            if let StandIn::Decoy = stand_in {
                let mut decoy = Body::new(module.context(), id);
                Builder::in_new_block(module.context(), &mut decoy)
                    .ret((result != Some(TypeId::VOID)).then_some(zero));
                module.set_body(decoy);
            }
        }
    }
    hidden
}

impl Hidden {
    /// Puts the real definitions back. The attributes that the passes have added stay.
    pub(crate) fn link(self, module: &mut Module) {
        for (body, personality) in self.bodies {
            let global = module.context_mut().global_mut(body.function());
            if let Some(function) = global.as_function_mut() {
                function.personality = personality;
            }
            global.linkage = Linkage::Weak;
            module.set_body(body);
        }
        for (id, initializer) in self.initializers {
            let global = module.context_mut().global_mut(id);
            if let Some(variable) = global.as_variable_mut() {
                variable.initializer = Some(initializer);
            }
            global.linkage = Linkage::Weak;
        }
    }
}
