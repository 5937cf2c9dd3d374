//! Values that are good only where a guard holds, and code that never runs.
//!
//! These are the near misses of speculation and of deducing from all paths.

use super::builder::Builder;
use super::effects::Origins;
use super::plan::Role;
use super::values::{Depth, Guard, Need, Number, Pointer, Target, Trust, Type, Value};

impl Builder<'_> {
    /// A flag, and a pointer that meets `need` if the flag is set.
    pub(super) fn guarded_pointer(&mut self, need: Need) -> (String, Pointer) {
        let known = self.all(|value| match value {
            Value::Guarded(Guard::Flag(flag), inner) => match &**inner {
                Value::Pointer(pointer) if need.is_met_by(pointer) => Some((flag.clone(), pointer.clone())),
                _ => None,
            },
            _ => None,
        });
        if let Some(known) = self.dice.pick_recent(&known).filter(|_| self.dice.chance(70)) {
            return known;
        }
        let good = Pointer { scope: String::new(), ..self.pointer(need) };
        match self.dice.below(4) {
            0 => ("true".into(), good),
            1 => ("false".into(), good.renamed(self.wild_pointer())),
            _ => {
                let (flag, bad) = (self.condition(), self.wild_pointer());
                let name = define!(self, "select i1 {flag}, ptr {}, ptr {bad}", good.name);
                (flag, good.renamed(name))
            }
        }
    }

    pub(super) fn make_guarded(&mut self) {
        let (guard, value) = self.guarded_value();
        self.add(Value::Guarded(guard, Box::new(value)));
    }

    fn guarded_value(&mut self) -> (Guard, Value) {
        let (dice, ty) = (self.dice, self.plan.int_type(self.dice));
        let (flag, value) = match dice.below(7) {
            0 => {
                let name = define!(self, "and {}, 3", self.variable(ty));
                (define!(self, "icmp ne {ty} {name}, 0"), Value::Divisor(Number::exact(name, ty)))
            }
            1 => {
                // Never zero, but poison where the guard fails.
                let (flag, source) = (self.condition(), self.variable(ty));
                let small =
                    define!(self, "select i1 {flag}, {ty} {}, {ty} -1", define!(self, "and {source}, 7"));
                (flag, Value::Divisor(Number::exact(define!(self, "add nuw {ty} {small}, 1"), ty)))
            }
            2 => {
                let (flag, good, bad) =
                    (self.condition(), self.variable(ty), self.number(ty, Trust::MaybeUndef));
                let name = define!(self, "select i1 {flag}, {good}, {bad}");
                (flag, Value::Number(Number::exact(name, ty)))
            }
            3 => {
                // An index that is in bounds only under the guard.
                let base = self.pointer(Need::to_read(Target::Data(8)));
                let index = define!(self, "and {}, {}", self.variable(ty), dice.pick(&[3, 7, 63]));
                let flags = dice.maybe(60, " inbounds");
                let name = define!(self, "getelementptr{flags} i32, ptr {}, {ty} {index}", base.name);
                let cell =
                    Pointer { target: Target::Data(4), align: base.align.min(4), ..base.renamed(name) };
                (define!(self, "icmp ult {ty} {index}, 2"), Value::Pointer(cell))
            }
            _ => {
                let (flag, pointer) = self.guarded_pointer(self.plan.need(dice));
                (flag, Value::Pointer(pointer))
            }
        };
        (Guard::Flag(flag), value)
    }

    /// Checks a guard in one of many ways, and uses what it guards.
    pub(super) fn use_guarded(&mut self) {
        let dice = self.dice;
        let known = self.all(|value| match value {
            Value::Guarded(guard, inner) => Some((guard.clone(), (**inner).clone())),
            _ => None,
        });
        let (guard, value) = dice.pick_recent(&known).unwrap_or_else(|| self.guarded_value());
        let mut flag = match guard {
            Guard::Flag(flag) => flag,
            Guard::NotNull(name) => {
                self.effects.compares |= Origins::ARGUMENTS;
                define!(self, "icmp ne ptr {name}, null")
            }
        };
        if dice.chance(20) {
            flag = match dice.chance(50) {
                true => define!(self, "and i1 {flag}, {}", self.condition()),
                false => define!(self, "select i1 {flag}, i1 {}, i1 false", self.condition()),
            };
        }
        let may_stop = self.signature.role == Role::General && self.landing_pad.is_none();
        match dice.below(12) {
            0 | 1 => {
                let count = Number::exact(define!(self, "select i1 {flag}, i32 2, i32 0"), Type::Int(32));
                return self.repeat(&count, true, |builder| builder.use_good(value));
            }
            2 | 3 => {
                let count = Number::exact("2".into(), Type::Int(32));
                return self
                    .repeat(&count, false, |builder| builder.when(&flag, |builder| builder.use_good(value)));
            }
            4 => self.leave_when(&flag, false, Self::leave),
            5 | 6 if self.may_throw() => self.throw_unless(&flag),
            7 if may_stop => self.stop_unless(&flag),
            _ => return self.when(&flag, |builder| builder.use_good(value)),
        }
        self.use_good(value);
    }

    fn use_good(&mut self, value: Value) {
        match &value {
            Value::Pointer(pointer) => self.touch(pointer),
            Value::Divisor(divisor) => self.divide_by(divisor),
            Value::Number(number) => self.observe(number),
            _ => {}
        }
        self.add(value);
        if self.dice.chance(40) {
            self.statement();
        }
    }

    /// A flag that is false, though no analysis can tell.
    pub(super) fn never(&mut self) -> String {
        self.find(|value| if let Value::Never(name) = value { Some(name) } else { None }).unwrap_or_else(
            || {
                self.effects.reads |= Origins::OTHER;
                let byte = define!(self, "load i8, ptr {}", self.runtime.require(self.dice, "@never"));
                let name = define!(self, "icmp ne i8 {byte}, 0");
                self.add(Value::Never(name.clone()));
                name
            },
        )
    }

    /// Code that would be undefined if it ran: false promises, wrong type tags, wild accesses.
    pub(super) fn dead_code(&mut self) {
        let dice = self.dice;
        let mut never = if dice.chance(15) { "false".into() } else { self.never() };
        if dice.chance(40) {
            never = define!(self, "and i1 {never}, {}", self.condition());
        }
        let constants: Vec<_> = self.plan.globals.iter().filter(|global| !global.pointer.writable).collect();
        let name = match dice.pick_recent(&constants) {
            Some(constant) if dice.chance(50) => constant.pointer.name.clone(),
            _ if dice.chance(50) => self.any_pointer(false).name,
            _ => self.wild_pointer(),
        };
        let any = self.number(self.plan.int_type(dice), Trust::MaybePoison);
        let was_dead = std::mem::replace(&mut self.is_dead, true);
        self.when(&never, |builder| {
            let life = Depth(builder.depth.0);
            let wild = Pointer::unknown(name, builder.plan.target(dice), life, Origins::LOADED);
            builder.use_good(if dice.chance(70) { Value::Pointer(wild) } else { Value::Divisor(any) });
            builder.statement();
        });
        self.is_dead = was_dead;
    }
}
