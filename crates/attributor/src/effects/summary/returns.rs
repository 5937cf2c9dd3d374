//! Where a function's result comes from, as far as that can be one of its parameters.

use llume_ir::{Derivation, Func, InstId, Value, View};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::Control;

#[derive(Clone, Copy)]
pub(crate) enum Source {
    Param(u32),
    /// The result of one of [`Returns::calls`].
    Call(u32),
    Other,
}

pub(crate) struct ResultOfCall {
    pub number: usize,
    pub args: Box<[Source]>,
}

#[derive(Default)]
pub(crate) struct Returns {
    /// What may be returned, each with the instruction that passes it on.
    pub results: smallvec::SmallVec<[(Source, InstId); 1]>,
    pub calls: Vec<ResultOfCall>,
}

impl Returns {
    pub(crate) fn new(func: Func, control: &Control) -> Self {
        let ty = func.result_type();
        let mut returns = Self::default();
        if !func.args().any(|arg| func.arg_type(arg) == ty) {
            returns.results.extend(control.returns.first().map(|&(_, ret)| (Source::Other, ret)));
            return returns;
        }
        let (mut places, mut found) = (FxHashMap::default(), Vec::new());
        let mut source = |value: Value, found: &mut Vec<(InstId, usize)>| {
            let value = strip(func, value);
            if func.type_of(value) != ty {
                return Source::Other;
            }
            if let Some(arg) = value.as_arg().filter(|&arg| !func.arg_attrs(arg).passes_copy()) {
                return Source::Param(arg.index() as u32);
            }
            let call = value.as_inst().and_then(|inst| Some((inst, control.call_number(func, inst)?)));
            call.map_or(Source::Other, |call| {
                Source::Call(*places.entry(call.0).or_insert_with(|| {
                    found.push(call);
                    found.len() as u32 - 1
                }))
            })
        };
        let mut seen = FxHashSet::default();
        let mut pending: Vec<_> =
            control.returns.iter().map(|&(_, ret)| (func.operands(ret)[0], ret)).collect();
        while let Some((value, user)) = pending.pop() {
            match value.as_inst().map(|inst| (inst, func.view(inst))) {
                // Poison counts like any other value: code generators rely on the very bits coming back.
                _ if !seen.insert(value) => {}
                Some((phi, View::Phi { incoming })) => {
                    pending.extend(
                        incoming
                            .iter()
                            .filter(|input| control.may_leave(input.1))
                            .map(|input| (input.0, phi)),
                    );
                }
                Some((select, View::Select { if_true, if_false, .. })) => {
                    pending.extend([(if_true, select), (if_false, select)])
                }
                _ => match source(value, &mut found) {
                    Source::Other => {
                        return Self {
                            results: smallvec::smallvec![(Source::Other, user)],
                            calls: Vec::new(),
                        };
                    }
                    source => returns.results.push((source, user)),
                },
            }
        }
        while let Some(&(inst, number)) = found.get(returns.calls.len()) {
            let args = func.body.call(inst).map_or(&[][..], |call| call.args);
            returns.calls.push(ResultOfCall {
                number,
                args: args.iter().map(|&arg| source(arg, &mut found)).collect(),
            });
        }
        returns
    }
}

/// A pointer without the casts and zero offsets that leave it as it is.
fn strip(func: Func, value: Value) -> Value {
    let is_zero = |indices: &[Value]| indices.iter().all(|&index| func.cx.is_zero(index));
    let inner = |&value: &Value| match func.derivation(value).filter(|_| value.is_local())? {
        (base, Derivation::Identity) => Some(base),
        (base, Derivation::Gep { indices, .. }) if is_zero(indices) => Some(base),
        _ => None,
    };
    std::iter::successors(Some(value), inner).last().unwrap_or(value)
}
