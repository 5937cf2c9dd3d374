//! Whole functions: parameters, results and attributes.

use super::Audience;
use super::builder::{Builder, Holds, Summary};
use super::dice::Dice;
use super::effects::Origins;
use super::objects::Ending;
use super::plan::{Linkage, Parameter, Plan, Returns, Role, Signature};
use super::runtime::Runtime;
use super::values::{Depth, Guard, I64, Need, Number, ObjectId, Pointer, Target, Trust, Type, Value};

/// The variable that sums up what a function has seen, so that a wrong value shows.
pub(super) const CHECKSUM: usize = 0;

/// It rules out `readonly` and the like.
const WRITABLE: &str = " writable";

pub(super) fn generate(
    dice: &Dice,
    plan: &Plan,
    runtime: &mut Runtime,
    summaries: &mut [Summary],
    signature: &Signature,
) -> (String, Summary) {
    let mut builder = Builder::new(dice, plan, runtime, summaries, signature);
    builder.calls_setjmp =
        plan.jumps && matches!(signature.role, Role::General | Role::Main) && dice.chance(60);
    builder.has_no_stack = builder.calls_setjmp || dice.chance(15);
    builder.budget = match signature.role {
        Role::Pure => dice.between(0, 3),
        Role::Reader | Role::Writer => dice.between(1, 3),
        Role::Main => dice.between(0, 10),
        Role::Worker | Role::General => dice.between(2, 14),
    };
    builder.declare(Holds::Number(Type::Int(plan.width), Trust::Exact), Some("0"), true);
    let parameters: Vec<_> = (0..signature.parameters.len()).map(|index| builder.receive(index)).collect();
    if let Returns::Fresh(target) = signature.result {
        builder.fresh_result = Some(builder.heap_object(target, Ending::Returned));
    }
    if signature.role == Role::Main {
        builder.main_body();
    }
    while builder.budget > 0 {
        builder.statement();
    }
    builder.recurse();
    builder.return_from_function();
    let summary = Summary { effects: builder.effects, cost: builder.cost, is_called: false };
    (builder.definition(&parameters), summary)
}

impl Builder<'_> {
    /// Brings a parameter into scope, and gives its type with the attributes that its contract implies.
    fn receive(&mut self, index: usize) -> String {
        let dice = self.dice;
        let (name, origins) = (format!("%a{index}"), Origins::argument(index));
        let object = Some(ObjectId(u32::MAX - index as u32));
        let (value, text) = match self.signature.parameters[index] {
            Parameter::Number { ty, trust, .. } => {
                let noundef = dice.maybe(if trust == Trust::Exact { 40 } else { 0 }, " noundef");
                let range = self.range_attribute(ty, trust);
                (Value::Number(Number { name, ty, trust }), format!("{ty}{noundef}{range}"))
            }
            Parameter::Pointer(need) => {
                let facts = format!("ptr{}{}", self.pointer_attributes(need, 15), dice.dare(" noalias"));
                (Value::Pointer(need.promise(name, origins)), facts)
            }
            Parameter::Guarded(need) => {
                let inner = Box::new(Value::Pointer(need.promise(name, origins)));
                // Where the guard fails these only make poison, which is not used.
                let facts = format!("{}{}", dice.maybe(15, " nonnull"), dice.maybe(15, " align 1"));
                (
                    Value::Guarded(Guard::Flag(format!("%fine{index}")), inner),
                    format!("i1 %fine{index}, ptr{facts}"),
                )
            }
            Parameter::Nullable(need) => {
                let bytes = format!(" dereferenceable_or_null({}) align {}", need.target.bytes(), need.align);
                let inner = Box::new(Value::Pointer(need.promise(name.clone(), origins)));
                (Value::Guarded(Guard::NotNull(name), inner), format!("ptr{}", dice.maybe(40, &bytes)))
            }
            Parameter::Unique(target) if dice.chance(30) => {
                // As a front end passes the place for a result.
                self.effects.writes |= origins;
                let (need, lost) =
                    (Need { target, ..Need::node(Depth::CALLER) }, dice.maybe(60, " dead_on_unwind"));
                let facts =
                    format!("ptr noalias{WRITABLE}{lost} dereferenceable({}) align 8", target.bytes());
                (Value::Pointer(need.promise(name, origins)), facts)
            }
            Parameter::Unique(target) => {
                let need = Need { target, ..Need::node(Depth::CALLER) };
                let facts = format!("ptr{}{}", dice.maybe(80, " noalias"), self.pointer_attributes(need, 40));
                (Value::Pointer(need.promise(name, origins)), facts)
            }
            Parameter::ByValue(target) => {
                self.effects.reads |= origins;
                let pointer = Pointer { object, ..Pointer::unknown(name, target, Depth::FUNCTION, origins) };
                (Value::Pointer(pointer), format!("ptr byval([{} x i8]) align 8", target.bytes()))
            }
            Parameter::Owned(target) => {
                let pointer = Pointer::unknown(name, target, Depth::FUNCTION, origins);
                self.free_at_end_of_scope(&pointer);
                (Value::Pointer(pointer), "ptr".into())
            }
            Parameter::Wild => (Value::Wild(name), "ptr".into()),
            Parameter::Never => (Value::Never(name), format!("i1{}", dice.maybe(50, " noundef"))),
            Parameter::Handler => (Value::Handler(name), "ptr".into()),
            Parameter::Fuel => {
                self.fuel = Some(name.clone());
                (Value::Number(Number::exact(name, Type::Int(32))), "i32".into())
            }
        };
        self.add(value);
        text
    }

    /// Each attribute that follows from `need` in `percent` of all cases, and dares beyond them.
    pub(super) fn pointer_attributes(&self, need: Need, percent: u32) -> String {
        let dice = self.dice;
        let mut text = format!("{}{}", dice.maybe(percent, " noundef"), dice.maybe(percent, " nonnull"));
        let (bytes, align) = (need.target.bytes(), need.align);
        text += &match dice.chance(percent * 2) {
            true => format!(" dereferenceable({bytes})"),
            false => self.dare(&format!(" dereferenceable({})", bytes * 2)),
        };
        // More alignment is no dare: it could hold by the luck of an address.
        text += dice.maybe(percent * 2, &format!(" align {align}"));
        text
    }

    /// A `range`: a dare if the value must be exact, and otherwise one more source of poison.
    pub(super) fn range_attribute(&self, ty: Type, trust: Trust) -> String {
        let text =
            format!(" range({ty} {}, {})", self.dice.pick(&[0, 0, 1, -8]), self.dice.pick(&[4, 10, 100]));
        match trust {
            _ if ty.bits() < 8 => String::new(),
            Trust::Exact => self.dare(&text),
            Trust::MaybePoison => self.dice.maybe(25, &text).into(),
            Trust::MaybeUndef => String::new(),
        }
    }

    /// Calls whatever nobody has called, and prints what can be seen of the result.
    fn main_body(&mut self) {
        self.start_partner();
        for global in self.plan.globals.iter().filter(|global| global.is_shared) {
            self.effects.touch_hidden();
            emit!(
                self,
                "call void {}(ptr {})",
                self.runtime.require(self.dice, "@share"),
                global.pointer.name
            );
        }
        for _ in 0..self.dice.between(0, 2) {
            self.make_object();
        }
        self.catching(|builder| {
            while builder.budget > 0 {
                builder.statement();
            }
        });
        for index in (0..self.summaries.len()).rev() {
            let times = u32::from(!self.summaries[index].is_called) + u32::from(self.dice.chance(35));
            for _ in 0..times {
                self.catching(|builder| builder.call_function(index));
            }
        }
        self.print_memory();
        // An abort would lose what a native run has printed.
        if self.plan.audience == Audience::Interpreter && self.dice.chance(4) {
            self.throw_uncaught();
        }
    }

    /// Prints the checksum, with some of the memory that is in reach.
    pub(super) fn print_memory(&mut self) {
        let globals = self.plan.globals.iter().map(|global| global.pointer.clone());
        let own = self.all(|value| match value {
            Value::Pointer(pointer) if pointer.name.starts_with('%') => Some(pointer.clone()),
            _ => None,
        });
        for pointer in globals.chain(own.into_iter().take(3)) {
            if let Target::Data(bytes) = pointer.target.numbers()
                && pointer.writable
                && self.dice.chance(60)
            {
                let ty = Type::Int(8 << bytes.min(16).ilog2());
                let value = self.load(&pointer, ty);
                // Nobody watches a native run.
                if self.plan.audience == Audience::Llvm && value.trust == Trust::Exact {
                    let wide = self.resize(&value, I64);
                    self.print(&wide);
                } else {
                    self.show(&value);
                }
            }
        }
        self.print_checksum();
    }

    fn print_checksum(&mut self) {
        let sum = Number::exact(self.read(CHECKSUM), Type::Int(self.plan.width));
        let wide = self.resize(&sum, I64);
        self.print(&wide);
    }

    pub(super) fn return_from_function(&mut self) {
        let sum_is_returned = matches!(self.signature.result, Returns::Number(_, Trust::Exact));
        if !sum_is_returned && self.signature.role == Role::General {
            self.print_checksum();
        }
        let result = match self.signature.result {
            Returns::Nothing => String::new(),
            Returns::Number(..) if self.signature.role == Role::Main => "0".into(),
            Returns::Number(ty, Trust::Exact) if self.dice.chance(80) => {
                let sum = Number::exact(self.read(CHECKSUM), Type::Int(self.plan.width));
                self.resize(&sum, ty).name
            }
            Returns::Number(ty, trust) => self.number(ty, trust).name,
            Returns::Pointer(need) => {
                let pointer = self.pointer(need);
                self.effects.returns |= pointer.origins;
                pointer.name
            }
            Returns::Fresh(_) => self.fresh_result.clone().expect("it is allocated on entry").name,
        };
        self.run_cleanups(0);
        emit!(self, "ret {} {result}", self.signature.result.ty());
    }

    fn definition(&self, parameters: &[String]) -> String {
        let (dice, signature) = (self.dice, self.signature);
        // A body that may be replaced stands in for a declaration, of which only the attributes are known.
        let stated = match signature.linkage {
            Linkage::Internal => dice.pick(&[0, 0, 0, 50]),
            Linkage::External => dice.pick(&[0, 0, 30, 95]),
            Linkage::Weak => dice.pick(&[0, 70, 95, 95, 100]),
            Linkage::LinkOnceOdr => dice.pick(&[0, 95]),
        };
        let linkage = signature.linkage.prefix();
        let parameter = |(index, head): (usize, &String)| match signature.parameters[index] {
            Parameter::Pointer(_) | Parameter::Guarded(_) | Parameter::Nullable(_) | Parameter::Unique(_)
                if !head.contains(WRITABLE) =>
            {
                let attributes = self.effects.argument_attributes(index, dice, stated, self.plan.audience);
                format!("{head}{attributes} %a{index}")
            }
            _ => format!("{head} %a{index}"),
        };
        let parameters: Vec<_> = parameters.iter().enumerate().map(parameter).collect();
        let promised = match signature.result {
            Returns::Nothing => String::new(),
            Returns::Number(ty, trust) => {
                let noundef = dice.maybe(if trust == Trust::Exact { 30 } else { 0 }, " noundef");
                format!("{noundef}{}", self.range_attribute(ty, trust))
            }
            Returns::Pointer(need) => self.pointer_attributes(need, stated / 4),
            Returns::Fresh(_) => dice.maybe(stated, " noalias").into(),
        };
        format!(
            "define {linkage}{promised} {} {}({}){}{}{}{} {{\n{}}}\n\n",
            signature.result.ty(),
            signature.name,
            parameters.join(", "),
            self.effects.function_attributes(dice, stated),
            dice.maybe(2, dice.pick(&[" noinline optnone", " null_pointer_is_valid"])),
            if self.needs_personality { " personality ptr @__gxx_personality_v0" } else { "" },
            self.debug_info.as_ref().map(|info| format!(" !dbg {}", info.subprogram)).unwrap_or_default(),
            self.body(),
        )
    }
}
