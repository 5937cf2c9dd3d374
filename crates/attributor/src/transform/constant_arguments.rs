//! Finds the parameters for which, after edits, every call passes one constant.

use llume_flow::CallSites;
use llume_ir::{ArgId, Func, GlobalId, Module, Table, Value, parallel};

use crate::propagate::ModuleInfo;

/// The constants of one function, in the order of its parameters.
pub(super) type Arguments = Vec<(ArgId, Value)>;

/// How far the calls of a function are known to agree on a parameter. A constant operand never changes, so a later
/// query resumes at the first call that disagreed.
#[derive(Clone, Copy, Default)]
struct Agreement {
    calls: usize,
    constant: Option<Value>,
}

pub(super) struct ConstantArguments<'a> {
    info: &'a ModuleInfo,
    calls: &'a CallSites,
    /// By function, then parameter. A function has none until a call of it agrees, or is found to be deleted.
    agreements: Table<GlobalId, Vec<Agreement>>,
}

impl<'a> ConstantArguments<'a> {
    /// `calls` must be those of `info.uses`. A function that gains a direct call later is exposed there.
    pub(super) fn new(info: &'a ModuleInfo, calls: &'a CallSites) -> Self {
        Self { info, calls, agreements: Table::default() }
    }

    /// For each of `funcs`, the parameters that are still used, although all calls pass the same constant.
    pub(super) fn of_each(&mut self, module: &Module, funcs: &[Func]) -> Vec<Arguments> {
        let mut jobs =
            Vec::from_iter(funcs.iter().map(|&f| (f, std::mem::take(self.agreements.entry(f.id())))));
        let arguments = parallel::map_mut(&mut jobs, |(f, agreements)| self.of(module, *f, agreements));
        jobs.into_iter().for_each(|(f, agreements)| self.agreements[f.id()] = agreements);
        arguments
    }

    fn of(&self, module: &Module, f: Func, agreements: &mut Vec<Agreement>) -> Arguments {
        if self.info.uses.is_exposed(f.id()) || !f.cx.is_analysable(f.id()) {
            return Vec::new();
        }
        let (info, calls) = (self.info, self.calls.of(f.id()));
        let agreed = |param: ArgId| {
            let mut agreement = agreements.get(param.index()).copied().unwrap_or_default();
            for &(caller, inst) in &calls[agreement.calls..] {
                if let Some(call) =
                    module.func(caller).filter(|it| it.contains(inst)).and_then(|it| it.call(inst))
                {
                    let argument = call.args[param.index()];
                    let agrees = argument.is_constant() && agreement.constant.is_none_or(|it| it == argument);
                    if !agrees || !info.may_replace_param(argument, &call, f, param) {
                        break;
                    }
                    agreement.constant = Some(argument);
                }
                agreement.calls += 1;
            }
            if agreement.calls > 0 {
                agreements.resize(f.args().len(), Agreement::default());
                agreements[param.index()] = agreement;
            }
            Some((param, agreement.constant.filter(|_| agreement.calls == calls.len())?))
        };
        f.args().filter_map(agreed).filter(|&(param, _)| f.is_used(param)).collect()
    }
}
