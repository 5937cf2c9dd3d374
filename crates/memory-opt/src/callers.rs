//! The functions all of whose calls are known.

use llume_ir::{CallKind, Constant, Context, Func, GlobalId, InstId, Module, Table, Value};
use rustc_hash::FxHashSet;

/// A call by name: the function that it is in, and the instruction.
pub(crate) type Site = (GlobalId, InstId);

/// The calls of each internal function that is used for nothing but being called.
pub(crate) struct Callers(Table<GlobalId, Option<Vec<Site>>>);

#[derive(Default)]
struct Mentions {
    calls: Vec<(GlobalId, InstId)>,
    constants: Vec<Value>,
}

impl Callers {
    pub(crate) fn new(module: &Module) -> Self {
        let cx = module.context();
        let mut sites = Table::filled(cx.global_capacity(), None);
        for f in module.funcs() {
            let global = f.global();
            if global.linkage.is_local() && global.section.is_none() && !f.has_addressed_blocks() {
                sites[f.id()] = Some(Vec::new());
            }
        }
        let mut pending: Vec<Value> = cx.globals().flat_map(|(_, global)| global.operands()).collect();
        for (caller, mentions) in module.map_funcs(mentions).iter() {
            let Some(mentions) = mentions else { continue };
            pending.extend(&mentions.constants);
            for &(callee, inst) in &mentions.calls {
                sites[callee].iter_mut().for_each(|sites| sites.push((caller, inst)));
            }
        }
        let mut seen = FxHashSet::default();
        while let Some(constant) = pending.pop() {
            match constant.as_global() {
                Some(global) => sites[global] = None,
                None if seen.insert(constant) => {
                    pending.extend(cx.as_constant(constant).into_iter().flat_map(Constant::operands));
                }
                None => {}
            }
        }
        Self(sites)
    }

    /// Every call of a function, in the module's order, unless it may have others.
    pub(crate) fn of(&self, function: GlobalId) -> Option<&[Site]> {
        self.0.get(function)?.as_deref()
    }
}

fn may_name_global(cx: &Context, value: Value) -> bool {
    value.as_global().is_some() || cx.as_constant(value).is_some_and(|it| it.operands().next().is_some())
}

fn mentions(f: Func<'_>) -> Mentions {
    let mut mentions = Mentions::default();
    for inst in f.all_insts() {
        let call = f.call(inst).filter(|call| call.site.kind != CallKind::CallBr);
        let callee = call.and_then(|call| call.direct_callee());
        mentions.calls.extend(callee.map(|callee| (callee, inst)));
        let others = &f.operands(inst)[usize::from(callee.is_some())..];
        mentions.constants.extend(others.iter().filter(|&&value| may_name_global(f.cx, value)));
    }
    mentions
}
