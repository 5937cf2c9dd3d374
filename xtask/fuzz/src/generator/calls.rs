//! Calls: direct, indirect and recursive.

use super::builder::Builder;
use super::effects::{Effects, Origins};
use super::objects::Ending;
use super::plan::{Parameter, Returns, Role, Signature};
use super::values::{Depth, Guard, Need, Number, Pointer, Target, Trust, Value};

/// About how many instructions one call may run, over all the times that it is reached.
const MAX_COST: u32 = 1500;

/// The arguments of a call, as they are chosen.
struct Arguments {
    text: Vec<String>,
    origins: Vec<Origins>,
    /// How long all the pointers among them live.
    life: Depth,
}

impl Builder<'_> {
    fn own_index(&self) -> usize {
        self.summaries.len()
    }

    /// Whether a callee fits this function's role, and may be called this often.
    fn may_call(&self, index: usize) -> bool {
        let (summary, role) = (&self.summaries[index], self.plan.functions[index].role);
        let fits = match self.signature.role {
            Role::Pure | Role::Reader | Role::Writer => role == Role::Pure || role == self.signature.role,
            Role::Worker | Role::General | Role::Main => true,
        };
        fits && summary.cost * self.iterations <= MAX_COST
    }

    pub(super) fn call_earlier_function(&mut self) {
        let callees: Vec<_> = (0..self.own_index()).filter(|&index| self.may_call(index)).collect();
        match self.dice.pick_recent(&callees) {
            Some(index) => self.call_function(index),
            None => self.compute(),
        }
    }

    pub(super) fn call_function(&mut self, index: usize) {
        let callee = &self.plan.functions[index];
        self.summaries[index].is_called = true;
        self.cost += self.summaries[index].cost * self.iterations;
        let address = match self.dice.below(25) {
            0 => {
                let function =
                    Pointer::unknown(callee.name.clone(), Target::Data(1), Depth::FOREVER, Origins::STACK);
                self.disguise(&Pointer { align: 1, ..function }).name
            }
            _ => callee.name.clone(),
        };
        self.call(callee, &address, &self.summaries[index].effects.clone(), None);
    }

    /// The address of some handler.
    pub(super) fn handler(&mut self) -> String {
        let dice = self.dice;
        let known = self.find(|value| if let Value::Handler(name) = value { Some(name) } else { None });
        let [first, second] = [(); 2].map(|()| &dice.pick(&self.plan.handlers()).name);
        match known {
            Some(known) if dice.chance(70) => known,
            _ if dice.chance(30) => {
                define!(self, "select i1 {}, ptr {first}, ptr {second}", self.condition())
            }
            _ => first.clone(),
        }
    }

    pub(super) fn call_handler(&mut self) {
        let handlers = self.plan.handlers();
        if handlers.is_empty() {
            return self.call_earlier_function();
        }
        if self.signature.is_handler {
            return self.with_fuel(|builder| {
                let address = builder.handler();
                builder.call(handlers[0], &address, &Effects::anything(), None);
            });
        }
        if (0..handlers.len()).all(|index| self.may_call(index)) {
            if self.dice.chance(50) {
                self.load_pointer();
            }
            let (address, mut effects) = (self.handler(), Effects::default());
            for summary in &self.summaries[..handlers.len()] {
                effects.add_call(&summary.effects, &[Origins::argument(0)]);
                self.cost += summary.cost * self.iterations / 2;
            }
            self.call(handlers[0], &address, &effects, None);
        }
    }

    /// Runs `body` only a few times in the whole program, so it may call anything.
    fn with_fuel(&mut self, body: impl FnOnce(&mut Self)) {
        let fuel = self.runtime.require(self.dice, "@fuel");
        let left = define!(self, "load i32, ptr {fuel}");
        let any_left = define!(self, "icmp sgt i32 {left}, 0");
        self.when(&any_left, |builder| {
            emit!(builder, "store i32 {}, ptr {fuel}", define!(builder, "sub i32 {left}, 1"));
            body(builder);
        });
    }

    /// A call that may close a cycle in the call graph.
    pub(super) fn call_any_function(&mut self) {
        let callee = &self.plan.functions[self.dice.below(self.plan.functions.len() as u32 - 1) as usize];
        self.with_fuel(|builder| builder.call(callee, &callee.name, &Effects::anything(), None));
    }

    /// Calls this function again, if it has a parameter that bounds that.
    pub(super) fn recurse(&mut self) {
        let Some(fuel) = self.fuel.take_if(|_| self.iterations <= 3) else { return };
        let deeper = define!(self, "icmp {} i32 {fuel}, 0", self.dice.pick(&["ne", "sgt"]));
        self.when(&deeper, |builder| {
            let less = define!(builder, "sub i32 {fuel}, 1");
            builder.call(builder.signature, &builder.signature.name, &Effects::anything(), Some(&less));
            if builder.dice.chance(30) {
                builder.statement();
            }
        });
        self.cost *= 2 + self.iterations;
    }

    pub(super) fn call_opaque(&mut self) {
        emit!(self, "call void {}()", self.runtime.require(self.dice, "@opaque"));
    }

    fn call(&mut self, callee: &Signature, address: &str, effects: &Effects, fuel: Option<&str>) {
        let count = callee.parameters.len();
        let mut arguments = Arguments {
            text: vec![String::new(); count],
            origins: vec![Origins::STACK; count],
            life: Depth::FOREVER,
        };
        let is_new = |parameter: &Parameter| matches!(parameter, Parameter::Unique(_) | Parameter::Owned(_));
        for (index, parameter) in
            callee.parameters.iter().enumerate().filter(|(_, parameter)| !is_new(parameter))
        {
            self.pass(parameter, index, fuel, &mut arguments);
        }
        if !callee.parameters.iter().any(is_new) {
            return self.finish_call(callee, address, effects, &arguments);
        }
        // These come last, and are hidden from each other, so that nothing else points to them.
        self.scope(|builder| {
            let mut unique = Vec::new();
            for (index, parameter) in callee.parameters.iter().enumerate() {
                let object = builder.hiding(|builder| match *parameter {
                    Parameter::Unique(target) => Some(builder.object(target)),
                    Parameter::Owned(target) => Some(builder.heap_object(target, Ending::GivenAway)),
                    _ => None,
                });
                if let Some(object) = object {
                    arguments.add(index, &object, "");
                    arguments.life = builder.depth;
                    unique.extend(matches!(parameter, Parameter::Unique(_)).then_some(object));
                }
            }
            builder.finish_call(callee, address, effects, &arguments);
            for object in unique {
                builder.load_from(&object);
            }
        });
    }

    fn pass(&mut self, parameter: &Parameter, index: usize, fuel: Option<&str>, arguments: &mut Arguments) {
        let dice = self.dice;
        let here =
            |need: Need| if need.life == Depth::FOREVER { need } else { Need { life: self.depth, ..need } };
        arguments.text[index] = match *parameter {
            Parameter::Number { ty, usual: Some(ref usual), .. } if dice.chance(85) => {
                format!("{ty} {usual}")
            }
            Parameter::Number { ty, trust, .. } => {
                let noundef = dice.maybe(if trust == Trust::Exact { 20 } else { 0 }, " noundef");
                format!("{ty}{noundef}{} {}", self.range_attribute(ty, trust), self.number(ty, trust).name)
            }
            Parameter::Pointer(need) => {
                let pointer = self.argument_pointer(here(need));
                return arguments.add(index, &pointer, &self.pointer_attributes(need, 5));
            }
            Parameter::Guarded(need) => {
                let (flag, pointer) = self.guarded_pointer(here(need));
                let facts = format!(" nonnull align {}", need.align);
                arguments.add(index, &pointer, dice.maybe(20, &facts));
                format!("i1 {flag}, {}", arguments.text[index])
            }
            Parameter::Nullable(need) => {
                let pointer = self.nullable(here(need));
                return arguments.add(index, &pointer, "");
            }
            Parameter::ByValue(target) => {
                let pointer = self.pointer(Need { align: 8, ..Need::to_read(target) });
                return arguments.add(index, &pointer, &format!(" byval([{} x i8]) align 8", target.bytes()));
            }
            Parameter::Wild => {
                format!("ptr{} {}", dice.pick(&["", "", " nonnull", " align 16"]), self.wild_pointer())
            }
            Parameter::Never => format!("i1 {}", if dice.chance(25) { "false".into() } else { self.never() }),
            Parameter::Handler => format!("ptr {}", self.handler()),
            Parameter::Fuel => format!("i32 {}", fuel.unwrap_or(dice.pick(&["0", "1", "2", "2"]))),
            Parameter::Unique(_) | Parameter::Owned(_) => unreachable!("new objects are passed last"),
        };
    }

    fn argument_pointer(&mut self, need: Need) -> Pointer {
        let is_large = matches!(self.signature.role, Role::General | Role::Main);
        if is_large && self.iterations == 1 && self.pointer_in_scope(need).is_none() && self.dice.chance(60) {
            self.object(need.target);
        }
        let whole = self.pointer(need);
        if need.target == Target::Node {
            return whole;
        }
        Some(self.part(&whole, need.target.bytes())).filter(|part| need.is_met_by(part)).unwrap_or(whole)
    }

    /// A pointer that meets `need` or is null.
    fn nullable(&mut self, need: Need) -> Pointer {
        let known = self.find(|value| match value {
            Value::Guarded(Guard::NotNull(_), inner) => match &**inner {
                Value::Pointer(pointer) if need.is_met_by(pointer) => Some(pointer),
                _ => None,
            },
            _ => None,
        });
        let good = self.pointer(need);
        match self.dice.below(4) {
            0 => good.renamed("null".into()),
            1 => good.renamed(define!(self, "select i1 {}, ptr {}, ptr null", self.condition(), good.name)),
            _ => known.unwrap_or(good),
        }
    }

    fn finish_call(&mut self, callee: &Signature, address: &str, effects: &Effects, arguments: &Arguments) {
        let effects = Effects { throws: effects.throws && self.plan.throws, ..*effects };
        self.effects.add_call(&effects, &arguments.origins);
        // Whether a volatile access has effects beyond its own bytes is nothing that a run can find out.
        let promises = [" nounwind", " nofree", " memory(read)", " memory(argmem: readwrite)"];
        let promise = self.dare(self.dice.pick(&promises[..if effects.synchronizes { 2 } else { 4 }]));
        // The result is poison outside it. That is harmless unless the callee is `noundef`, so it is a dare.
        let range = match callee.result {
            Returns::Number(ty, trust) if trust != Trust::MaybeUndef => {
                self.range_attribute(ty, Trust::Exact)
            }
            _ => String::new(),
        };
        let text =
            format!("{range} {} {address}({}){promise}", callee.result.ty(), arguments.text.join(", "));
        let name = self.call_or_invoke(
            text.trim_start(),
            !matches!(callee.result, Returns::Nothing),
            effects.throws,
        );
        match callee.result {
            Returns::Nothing => {}
            Returns::Number(ty, trust) => {
                let trust = if range.is_empty() { trust } else { Trust::MaybePoison };
                self.keep(Number { name, ty, trust }, 85)
            }
            Returns::Pointer(need) => {
                let life = if need.life == Depth::FOREVER { need.life } else { arguments.life };
                let origins = arguments.origins.iter().fold(Origins::LOADED, |all, &origins| all | origins);
                self.adopt(Need { life, ..need }.promise(name, origins));
            }
            Returns::Fresh(target) => {
                let allocation = self.begin(Pointer::unknown(name, target, self.depth, Origins::OTHER), true);
                self.free_at_end_of_scope(&allocation);
                self.load_from(&allocation);
            }
        }
    }
}

impl Arguments {
    fn add(&mut self, index: usize, pointer: &Pointer, attributes: &str) {
        self.text[index] = format!("ptr{attributes} {}", pointer.name);
        self.origins[index] = pointer.origins;
        self.life = self.life.max(pointer.life);
    }
}
