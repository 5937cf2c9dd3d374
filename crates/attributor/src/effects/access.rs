//! `readnone`, `readonly`, `writeonly` and `nofree` on parameters: what is done through each pointer
//! node and the pointers based on it.
//!
//! The node of unknown pointers also gathers what callees do through theirs. A parameter whose
//! provenance escapes may be any of those, so it gets all that they get.

use llume_ir::{Attr, GlobalId, MemoryKind, Place, Step};

use super::captures::by_callees;
use super::summary::pointers::{Action, GLOBAL, Origin, PointerUse, Pointers, UNKNOWN, param_node};
use super::summary::touch::Touch;
use super::{Captured, NoSync, ResultSource, Sources};
use crate::control::Flag;
use crate::program::{Call, Promises, Summaries};
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

impl Lattice for Touch {
    const BEST: Self = Self::empty();

    fn meet(self, other: Self) -> Self {
        self | other
    }

    fn join(self, other: Self) -> Self {
        self & other
    }
}

pub(crate) struct Access(pub Summaries<Pointers>);

impl Attribute for Access {
    type State = Touch;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        self.0.get(function).map_or(0, |pointers| pointers.origins.len())
    }

    fn known(&self, program: &Program, at: Position) -> Touch {
        match self.0[at.function].origins[at.index as usize] {
            Origin::Param(param) => {
                let attrs = program.param_attrs(at.function, param as usize);
                let access = attrs.pointer_access();
                Touch::from(access).freeing(access.writes() && !attrs.has(Attr::NoFree))
            }
            _ => Touch::all(),
        }
    }

    fn assumed(&self, program: &Program, at: Position) -> Option<Touch> {
        match self.0[at.function].origins[at.index as usize] {
            // Nobody asks what happens to a local.
            Origin::Alloca => None,
            Origin::Param(param)
                if program.builtins.frees_parameter(program.cx(), at.function, param as usize) =>
            {
                Some(Touch::all() - Touch::READ)
            }
            _ => Some(Touch::BEST),
        }
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        let pointers = &self.0[function];
        pointers.uses.len() + program.calls(function).len() + pointers.sources.len()
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let (pointers, calls) = (&self.0[update.function()], program.calls(update.function()));
        if let Some(used) = pointers.uses.get(rule) {
            return apply_use(used, calls, update);
        }
        let rule = rule - pointers.uses.len();
        match calls.get(rule) {
            Some(call) => apply_call(call, update),
            // Results first: they add to the unknown pointers, which add to the parameters.
            None => {
                let node = pointers.sources[pointers.sources.len() - 1 - (rule - calls.len())];
                apply_source(node, pointers.origins[node as usize], calls, update);
            }
        }
    }
}

fn apply_use(used: &PointerUse, calls: &[Call], update: &mut Update<Access>) {
    let function = update.function();
    let at = (function, used.node);
    if update.is_settled(at) {
        return;
    }
    let flow = |update: &mut Update<Access>, into: u32, components| {
        let allowed = Touch::allowed_by(components);
        if !allowed.is_empty() {
            let touch = update.read::<Access>((function, into)) & allowed;
            update.pass_on(at, touch, update.at(used.inst, &reasons::FLOWS_ON));
        }
    };
    match used.action {
        Action::Touch(touch, reason) => update.lower(at, touch, update.at(used.inst, reason)),
        Action::Capture(..) => {}
        Action::Flow(into, components) => flow(update, into, components),
        Action::Pass(pass) => {
            let call = &calls[pass.call as usize];
            for &callee in call.callees() {
                let touch = update.read::<Access>((callee, param_node(pass.param as usize))) & pass.touch;
                update.pass_on(at, touch, update.at(used.inst, &reasons::PASSED));
            }
            if let Some(result) = pass.result {
                let returned = by_callees(&pass, call, |from| update.read::<Captured>(from)).returned;
                flow(update, result, returned);
            }
        }
    }
}

fn apply_call(call: &Call, update: &mut Update<Access>) {
    let may_synchronize = call.may_synchronize && !NoSync::is_assumed_of(call, update);
    let mut allowed =
        Touch::of_unknown_pointers(call, may_synchronize, !call.promises.contains(Promises::NO_FREE));
    allowed.set(Touch::WRITE_ERRNO, call.memory.get(MemoryKind::Errno).writes());
    let at = (update.function(), UNKNOWN);
    for &callee in call.analysed_callees() {
        if !update.is_settled(at) {
            let touch = update.read::<Access>((callee, UNKNOWN)) & allowed;
            update.pass_on(at, touch, update.at(call.inst, &reasons::CALLEE_ACCESSES));
        }
    }
}

fn apply_source(node: u32, origin: Origin, calls: &[Call], update: &mut Update<Access>) {
    let function = update.function();
    match origin {
        Origin::Param(param) if !update.is_settled((function, node)) => {
            let allowed = Touch::allowed_by(update.read::<Captured>((function, node)).other);
            if !allowed.is_empty() {
                let mut touch = update.read::<Access>((function, UNKNOWN)) & allowed;
                if touch.contains(Touch::WRITE_ERRNO) {
                    touch = (touch - Touch::WRITE_ERRNO) | Touch::WRITE;
                }
                // The escape is the cause that can be removed.
                update.read::<Captured>((function, node));
                let place = Place::Arg(function, llume_ir::ArgId::new(param as usize));
                update.pass_on((function, node), touch, Step::new(place, &reasons::ESCAPES));
            }
        }
        Origin::Result(number) => {
            let call = &calls[number as usize];
            let sources = ResultSource::of_call(call, update);
            for (source, shared) in [(Sources::UNKNOWN, UNKNOWN), (Sources::GLOBAL, GLOBAL)] {
                if sources.contains(source) && !update.is_settled((function, shared)) {
                    let touch = update.read::<Access>((function, node));
                    update.pass_on(
                        (function, shared),
                        touch,
                        update.at(call.inst, &reasons::RESULT_ACCESSED),
                    );
                }
            }
        }
        _ => {}
    }
}
