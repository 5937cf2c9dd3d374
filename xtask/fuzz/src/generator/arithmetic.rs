//! Numbers: where they come from, what is computed from them, and how they are observed.

use super::builder::Builder;
use super::effects::Origins;
use super::function::CHECKSUM;
use super::plan::{Role, constant};
use super::values::{BOOL, I64, Need, Number, Pointer, Target, Trust, Type, Value};

const PREDICATES: &[&str] = &["eq", "ne", "eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];

impl Builder<'_> {
    /// A number that can be trusted at least as far as `trust`.
    pub(super) fn number(&mut self, ty: Type, trust: Trust) -> Number {
        let dice = self.dice;
        if trust > Trust::Exact && dice.chance(8) {
            let name = if trust == Trust::MaybeUndef && dice.chance(70) { "undef" } else { "poison" };
            return Number { name: name.into(), ty, trust };
        }
        if trust > Trust::Exact && ty != BOOL && dice.chance(10) {
            // Poison in many runs, which no analysis can tell.
            let source = self.variable(ty);
            return Number { name: define!(self, "lshr exact {source}, 1"), ty, trust: Trust::MaybePoison };
        }
        let any_width = dice.chance(15);
        let found = self.find(|value| match value {
            Value::Number(number) if number.trust <= trust => {
                (number.ty == ty || any_width && number.trust < Trust::MaybeUndef).then_some(number)
            }
            _ => None,
        });
        match found {
            Some(number) if dice.chance(80) => self.resize(&number, ty),
            None if matches!(self.signature.role, Role::General | Role::Main) && dice.chance(60) => {
                self.input(ty)
            }
            _ => Number::exact(constant(dice, ty), ty),
        }
    }

    pub(super) fn exact(&mut self, ty: Type) -> Number {
        self.number(ty, Trust::Exact)
    }

    /// An exact number that is, if possible, no constant.
    pub(super) fn variable(&mut self, ty: Type) -> Number {
        let first_try = self.exact(ty);
        if first_try.name.starts_with('%') || self.dice.chance(8) {
            return first_try;
        }
        let found = self.find(|value| match value {
            Value::Number(number) if number.trust == Trust::Exact && number.name.starts_with('%') => {
                Some(number)
            }
            _ => None,
        });
        match found {
            Some(number) => self.resize(&number, ty),
            None if matches!(self.signature.role, Role::Pure | Role::Writer) => first_try,
            None => self.input(ty),
        }
    }

    /// A number that no analysis knows.
    fn input(&mut self, ty: Type) -> Number {
        let (input, ty_read) = (self.runtime.require(self.dice, "@input"), if ty == BOOL { I64 } else { ty });
        self.effects.reads |= Origins::OTHER;
        let offset = self.dice.pick(&[0, 8]).min(16 - ty_read.bytes());
        let address = format!("getelementptr (i8, ptr {input}, i64 {offset})");
        let noundef = self.dice.maybe(50, ", !noundef !0");
        let loaded = Number::exact(define!(self, "load {ty_read}, ptr {address}, align 1{noundef}"), ty_read);
        self.add(Value::Number(loaded.clone()));
        self.resize(&loaded, ty)
    }

    pub(super) fn resize(&mut self, number: &Number, ty: Type) -> Number {
        let cast = match number.ty.bits().cmp(&ty.bits()) {
            std::cmp::Ordering::Equal => return number.clone(),
            std::cmp::Ordering::Greater => format!("trunc{}", self.dare(self.dice.pick(&[" nuw", " nsw"]))),
            std::cmp::Ordering::Less if self.dice.chance(50) => "sext".into(),
            std::cmp::Ordering::Less => format!("zext{}", self.dare(" nneg")),
        };
        Number { name: define!(self, "{cast} {number} to {ty}"), ty, trust: number.trust }
    }

    /// An exact flag.
    pub(super) fn condition(&mut self) -> String {
        let known = self.find(|value| match value {
            Value::Number(number) if number.ty == BOOL && number.trust == Trust::Exact => Some(number),
            _ => None,
        });
        if let Some(known) = known.filter(|_| self.dice.chance(35)) {
            return known.name;
        }
        let ty = self.plan.int_type(self.dice);
        let (left, right) = (self.variable(ty), self.operand(ty, Trust::Exact));
        let name = if self.dice.chance(25) {
            define!(self, "trunc {left} to i1")
        } else {
            define!(
                self,
                "icmp{} {} {left}, {}",
                self.dare(" samesign"),
                self.dice.pick(PREDICATES),
                right.name
            )
        };
        self.add(Value::Number(Number::exact(name.clone(), BOOL)));
        name
    }

    /// A second operand, which is often a constant.
    fn operand(&mut self, ty: Type, trust: Trust) -> Number {
        if self.dice.chance(50) { Number::exact(constant(self.dice, ty), ty) } else { self.number(ty, trust) }
    }

    /// Makes `number` count towards what the program does, as far as it can be trusted.
    pub(super) fn observe(&mut self, number: &Number) {
        if number.trust > Trust::Exact {
            if !matches!(self.signature.role, Role::Pure | Role::Reader | Role::Writer) {
                self.show(number);
            }
            return;
        }
        let ty = Type::Int(self.plan.width);
        let (number, old) = (self.resize(number, ty), self.read(CHECKSUM));
        let new = match self.dice.below(4) {
            _ if old == "0" => number.name,
            0 => define!(self, "add {ty} {}, {}", define!(self, "mul {ty} {old}, 3"), number.name),
            1 => define!(self, "sub {number}, {old}"),
            _ => define!(self, "add {number}, {old}"),
        };
        self.assign(CHECKSUM, &new);
    }

    /// Brings `number` into scope, and observes it in `percent` of all cases.
    pub(super) fn keep(&mut self, number: Number, percent: u32) {
        if self.dice.chance(percent) {
            self.observe(&number);
        }
        self.describe_value(&number);
        self.add(Value::Number(number));
    }

    pub(super) fn show(&mut self, number: &Number) {
        self.effects.touch_hidden();
        emit!(self, "call void {}({number})", self.runtime.show(self.dice, number.ty));
    }

    pub(super) fn print(&mut self, number: &Number) {
        self.effects.touch_hidden();
        emit!(self, "call void {}({number})", self.runtime.require(self.dice, "@print"));
    }

    pub(super) fn print_something(&mut self) {
        let number = self.exact(I64);
        self.print(&number);
    }

    pub(super) fn compute(&mut self) {
        self.compute_with(Trust::Exact);
    }

    pub(super) fn compute_doubtful(&mut self) {
        self.compute_with(Trust::MaybePoison);
    }

    /// A choice of which one side may be undef, and the other something worse.
    pub(super) fn select_doubtful(&mut self) {
        let (ty, trust) = (self.plan.int_type(self.dice), Trust::MaybeUndef);
        let mut arms = [self.number(ty, Trust::MaybePoison).name, self.number(ty, trust).name];
        if self.dice.chance(50) {
            arms[1] = "undef".into();
        }
        arms.rotate_left(self.dice.below(2) as usize);
        let name = define!(self, "select i1 {}, {ty} {}, {ty} {}", self.condition(), arms[0], arms[1]);
        self.keep(Number { name, ty, trust }, 90);
    }

    fn compute_with(&mut self, trust: Trust) {
        let ty = self.plan.int_type(self.dice);
        let mut result = if trust == Trust::Exact { self.variable(ty) } else { self.number(ty, trust) };
        for _ in 0..self.dice.between(1, 3) {
            let other = self.operand(ty, trust);
            result = self.combine(&result, &other, trust);
        }
        if self.dice.chance(30) {
            let (flag, bound) = (self.flag(&[" samesign"], trust), self.operand(ty, trust));
            let name = define!(self, "icmp{flag} {} {result}, {}", self.dice.pick(PREDICATES), bound.name);
            result = Number { name, ty: BOOL, trust };
        }
        self.keep(result, 60);
    }

    /// Combines a new value with two old ones in turn, which reassociation can bring together.
    pub(super) fn bury_invariants(&mut self) {
        let (dice, trust) = (self.dice, self.dice.pick(&[Trust::Exact, Trust::MaybePoison]));
        let numbers = self.all(|value| match value {
            Value::Number(number) if number.trust <= trust && number.ty != BOOL => Some(number.clone()),
            _ => None,
        });
        let Some(new) = numbers.last() else { return self.compute() };
        let ty = new.ty;
        let old: Vec<_> = numbers.iter().filter(|number| number.ty == ty).take(2).collect();
        let [a, b] =
            [(); 2].map(|()| if dice.chance(60) { dice.pick(&old).name.clone() } else { constant(dice, ty) });
        if trust == Trust::Exact && dice.chance(40) {
            // Either step may go down, and then leaves the object if it is taken first.
            let base = self.pointer(Need::to_read(Target::Data(8)));
            let (first, second) = (define!(self, "and {new}, 3"), define!(self, "and {ty} {a}, 3"));
            let (first, second) = match dice.chance(50) {
                true => (first, second),
                false => (define!(self, "add {ty} {first}, 4"), define!(self, "sub {ty} 0, {second}")),
            };
            let [inner, outer] = [(); 2].map(|()| dice.maybe(80, " inbounds"));
            let step = define!(self, "getelementptr{inner} i8, ptr {}, {ty} {first}", base.name);
            let name = define!(self, "getelementptr{outer} i8, ptr {step}, {ty} {second}");
            return self.touch(&Pointer { target: Target::Data(1), align: 1, ..base.renamed(name) });
        }
        let (predicate, wraps) = (dice.pick(&PREDICATES[4..]), [" nsw", " nuw", " nuw nsw"]);
        let (name, ty) = match dice.below(4) {
            0 => {
                let [x, y] = [a, b].map(|bound| {
                    define!(self, "icmp{} {predicate} {new}, {bound}", self.flag(&[" samesign"], trust))
                });
                let name = match dice.below(4) {
                    0 => define!(self, "select i1 {x}, i1 {y}, i1 false"),
                    1 => define!(self, "select i1 {x}, i1 true, i1 {y}"),
                    _ => define!(self, "{} i1 {x}, {y}", dice.pick(&["and", "or"])),
                };
                (name, BOOL)
            }
            1 => {
                let (left, right) = if dice.chance(70) { (&new.name, &a) } else { (&a, &new.name) };
                let moved = define!(
                    self,
                    "{}{} {ty} {left}, {right}",
                    dice.pick(&["add", "sub"]),
                    self.flag(&wraps, trust)
                );
                (
                    define!(self, "icmp{} {predicate} {ty} {moved}, {b}", self.flag(&[" samesign"], trust)),
                    BOOL,
                )
            }
            _ => {
                let (operation, flags) = dice.pick(&[
                    ("add", &wraps[..]),
                    ("mul", &wraps),
                    ("or", &[" disjoint"]),
                    ("and", &[""]),
                    ("xor", &[""]),
                ]);
                let first = define!(self, "{operation}{} {new}, {a}", self.flag(flags, trust));
                (define!(self, "{operation}{} {ty} {first}, {b}", self.flag(flags, trust)), ty)
            }
        };
        let result = Number { name, ty, trust };
        self.observe(&result);
    }

    /// One of `flags`: a dare if the result must be exact.
    fn flag(&self, flags: &[&str], trust: Trust) -> String {
        let flag = self.dice.pick(flags);
        if trust == Trust::Exact { self.dare(flag) } else { self.dice.maybe(45, flag).into() }
    }

    /// Some operation on two integers or vectors of one type, with a result of that type.
    fn combine(&mut self, left: &Number, right: &Number, trust: Trust) -> Number {
        let dice = self.dice;
        let (left, right) = if dice.chance(25) { (right, left) } else { (left, right) };
        let (ty, bits, other) = (left.ty, left.ty.bits(), &right.name);
        let of_width = |bits| match ty {
            Type::Vector { lanes, .. } => Type::Vector { lanes, bits },
            _ => Type::Int(bits),
        };
        let splat = |value: i64| match ty {
            Type::Vector { .. } => format!("splat (i{bits} {value})"),
            _ => value.to_string(),
        };
        let wraps = [" nsw", " nsw", " nuw", " nuw nsw"];
        let name = match dice.below(if bits == 1 { 12 } else { 21 }) {
            0..=4 => {
                let operation = dice.pick(&["add", "add", "sub", "sub", "mul"]);
                define!(self, "{operation}{} {left}, {other}", self.flag(&wraps, trust))
            }
            5..=7 => define!(self, "{} {left}, {other}", dice.pick(&["and", "xor"])),
            8 | 9 => define!(self, "or{} {left}, {other}", self.flag(&[" disjoint"], trust)),
            10 | 11 => {
                let (predicate, flag) = (dice.pick(PREDICATES), self.flag(&[" samesign"], trust));
                let test = match bits {
                    1 if dice.chance(70) => left.name.clone(),
                    _ => define!(self, "icmp{flag} {predicate} {left}, {other}"),
                };
                let arms = [left.name.clone(), other.clone(), constant(dice, ty)];
                define!(
                    self,
                    "select {} {test}, {ty} {}, {ty} {}",
                    of_width(1),
                    dice.pick(&arms),
                    dice.pick(&arms)
                )
            }
            12..=14 => {
                let amount = match dice.below(3) {
                    0 if trust > Trust::Exact => other.clone(),
                    1 => define!(
                        self,
                        "and {right}, {}",
                        splat(dice.pick(&[1, i64::from(1u32 << bits.ilog2()) - 1]))
                    ),
                    _ => splat(dice.pick(&[0, 1, 2, dice.below(bits), bits - 1]).min(bits - 1).into()),
                };
                let (operation, flags) =
                    dice.pick(&[("shl", &wraps[..]), ("lshr", &[" exact"]), ("ashr", &[" exact"])]);
                define!(self, "{operation}{} {left}, {amount}", self.flag(flags, trust))
            }
            15 => {
                let divisor = splat(dice.pick(&[1, 2, 3, 4, 7, -2]));
                match dice.pick(&["udiv", "sdiv", "urem", "srem"]) {
                    operation @ ("urem" | "srem") => define!(self, "{operation} {left}, {divisor}"),
                    operation => {
                        define!(self, "{operation}{} {left}, {divisor}", self.flag(&[" exact"], trust))
                    }
                }
            }
            16 => {
                let narrow = of_width(dice.pick(&[1, bits / 2, bits - 1]));
                let cut = define!(self, "trunc{} {left} to {narrow}", self.flag(&wraps, trust));
                let cast = if dice.chance(50) {
                    "sext".into()
                } else {
                    format!("zext{}", self.flag(&[" nneg"], trust))
                };
                define!(self, "{cast} {narrow} {cut} to {ty}")
            }
            17 => {
                let (predicate, flag) = (dice.pick(PREDICATES), self.flag(&[" samesign"], trust));
                let test = define!(self, "icmp{flag} {predicate} {left}, {other}");
                define!(self, "{} {} {test} to {ty}", dice.pick(&["zext", "sext"]), of_width(1))
            }
            _ => self.intrinsic_operation(left, right, trust),
        };
        Number { name, ty, trust }
    }

    fn intrinsic_operation(&mut self, left: &Number, right: &Number, trust: Trust) -> String {
        let (dice, ty) = (self.dice, left.ty);
        let makes_poison = trust > Trust::Exact && dice.chance(50);
        let mut result = ty.to_string();
        let (name, parameters, arguments) = match dice.below(9) {
            0 => (
                dice.pick(&["abs", "ctlz", "cttz"]),
                format!("{ty}, i1"),
                format!("{left}, i1 {makes_poison}"),
            ),
            1 if ty.bits().is_multiple_of(16) => ("bswap", ty.to_string(), left.to_string()),
            1 | 2 => (dice.pick(&["ctpop", "bitreverse"]), ty.to_string(), left.to_string()),
            3 => {
                let arguments = format!("{left}, {right}, {ty} {}", constant(dice, ty));
                (dice.pick(&["fshl", "fshr"]), format!("{ty}, {ty}, {ty}"), arguments)
            }
            4 if matches!(ty, Type::Int(_)) => {
                result = format!("{{ {ty}, i1 }}");
                let names = ["sadd", "uadd", "ssub", "usub", "smul", "umul"];
                let name = format!("llvm.{}.with.overflow.{ty}", dice.pick(&names));
                let callee = self.runtime.intrinsic(&result, &name, &format!("{ty}, {ty}"));
                let pair = define!(self, "call {callee}({left}, {right})");
                let (value, overflows) = (
                    define!(self, "extractvalue {result} {pair}, 0"),
                    define!(self, "extractvalue {result} {pair}, 1"),
                );
                return define!(self, "select i1 {overflows}, {right}, {ty} {value}");
            }
            _ => {
                let names = ["umin", "umax", "smin", "smax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"];
                (dice.pick(&names), format!("{ty}, {ty}"), format!("{left}, {right}"))
            }
        };
        let callee = self.runtime.intrinsic(&result, &format!("llvm.{name}.{}", ty.suffix()), &parameters);
        define!(self, "call {callee}({arguments})")
    }

    /// A few operations over very few leaves, which is where identities apply.
    pub(super) fn algebra(&mut self) {
        let dice = self.dice;
        let ty = dice.pick(&[BOOL, Type::Int(4), Type::Int(8), Type::Int(128), self.plan.int_type(dice)]);
        let source = self.plan.int_type(dice);
        let mut terms = Vec::new();
        for _ in 0..2 {
            let leaf = self.number(source, Trust::MaybePoison);
            terms.push(self.resize(&leaf, ty));
        }
        terms.push(Number::exact(constant(dice, ty), ty));
        for _ in 0..dice.between(2, 4) {
            let (left, right) = (dice.pick(&terms[terms.len() - 2..]), dice.pick(&terms));
            let trust = dice.pick(&[Trust::Exact, Trust::MaybePoison]);
            terms.push(self.combine(&left, &right, trust));
        }
        let (last, other) = (terms[terms.len() - 1].clone(), dice.pick(&terms));
        self.show(&last);
        let test = define!(self, "icmp {} {last}, {}", dice.pick(PREDICATES), other.name);
        self.keep(Number { name: test, ty: BOOL, trust: Trust::MaybePoison }, 100);
    }

    pub(super) fn vector_arithmetic(&mut self) {
        let dice = self.dice;
        let (lanes, trust) = (dice.pick(&[2, 4]), dice.pick(&[Trust::Exact, Trust::MaybePoison]));
        let (ty, lane) = (Type::Vector { lanes, bits: 64 / lanes }, Type::Int(64 / lanes));
        let (whole, part) = (self.number(I64, trust), self.number(lane, trust));
        let left = Number { name: define!(self, "bitcast {whole} to {ty}"), ty, trust };
        let base = if trust > Trust::Exact && dice.chance(40) { "poison".into() } else { constant(dice, ty) };
        let mut right = Number { name: base, ty, trust };
        if dice.chance(60) {
            right.name = define!(self, "insertelement {right}, {part}, i32 {}", dice.below(lanes));
        }
        let mut result = self.combine(&left, &right, trust);
        if dice.chance(40) {
            let mask: Vec<_> = (0..lanes).map(|_| format!("i32 {}", dice.below(2 * lanes))).collect();
            result.name =
                define!(self, "shufflevector {result}, {right}, <{lanes} x i32> <{}>", mask.join(", "));
        }
        let index = dice.below(lanes + u32::from(trust > Trust::Exact));
        let name = define!(self, "extractelement {result}, i32 {index}");
        self.keep(Number { name, ty: lane, trust }, 90);
    }

    /// The bits of a NaN are not determined, so a float result is only compared or converted.
    pub(super) fn float_arithmetic(&mut self) {
        let dice = self.dice;
        let (ty, trust) =
            (dice.pick(&[Type::Float, Type::Double]), dice.pick(&[Trust::Exact, Trust::MaybePoison]));
        let int = Type::Int(ty.bits());
        let special = ["0.0", "-0.0", "1.0", "-1.0", "2.5", "0x7FF0000000000000", "0x7FF8000000000000"];
        let source = self.number(int, trust);
        let first = define!(self, "{} {source} to {ty}", dice.pick(&["sitofp", "uitofp", "bitcast"]));
        let mut terms = vec![dice.pick(&special).to_string(), dice.pick(&special).to_string(), first];
        for _ in 0..dice.between(1, 3) {
            let (left, right) = (dice.pick(&terms[terms.len() - 2..]), dice.pick(&terms));
            let flag = self.flag(&[" nnan", " ninf"], trust);
            terms.push(match dice.pick(&["fadd", "fsub", "fmul", "fdiv", "fneg", "select"]) {
                "fneg" => define!(self, "fneg{flag} {ty} {left}"),
                "select" => define!(self, "select{flag} i1 {}, {ty} {left}, {ty} {right}", self.condition()),
                operation => define!(self, "{operation}{flag} {ty} {left}, {right}"),
            });
        }
        let (last, other) = (&terms[terms.len() - 1], dice.pick(&terms));
        let result = if trust > Trust::Exact && dice.chance(30) {
            Number {
                name: define!(self, "{} {ty} {last} to {int}", dice.pick(&["fptosi", "fptoui"])),
                ty: int,
                trust,
            }
        } else {
            // The reciprocal tells the two zeros apart.
            let last = if dice.chance(30) { define!(self, "fdiv {ty} 1.0, {last}") } else { last.clone() };
            let predicate =
                dice.pick(&["oeq", "one", "olt", "oge", "ord", "uno", "ueq", "une", "ult", "uge"]);
            let name = define!(self, "fcmp{} {predicate} {ty} {last}, {other}", self.flag(&[" nnan"], trust));
            Number { name, ty: BOOL, trust }
        };
        self.keep(result, 90);
    }

    pub(super) fn divide(&mut self) {
        let known = self.find(|value| if let Value::Divisor(divisor) = value { Some(divisor) } else { None });
        let divisor = known.unwrap_or_else(|| {
            let source = self.variable(self.plan.int_type(self.dice));
            let (ty, small) = (source.ty, define!(self, "and {source}, 14"));
            let name = define!(self, "{} {ty} {small}, 1", self.dice.pick(&["or", "add", "add nuw"]));
            let divisor = Number::exact(name, ty);
            self.add(Value::Divisor(divisor.clone()));
            divisor
        });
        self.divide_by(&divisor);
    }

    pub(super) fn divide_by(&mut self, divisor: &Number) {
        let (dividend, operation) =
            (self.exact(divisor.ty), self.dice.pick(&["udiv", "sdiv", "urem", "srem"]));
        let name = define!(self, "{operation} {dividend}, {}", divisor.name);
        self.keep(Number::exact(name, divisor.ty), 90);
    }

    /// What a doubtful number freezes to is not determined. It must be defined, and the same at each use.
    pub(super) fn freeze(&mut self) {
        let any = self.find(|value| if let Value::Number(number) = value { Some(number) } else { None });
        let source = match any {
            Some(number) if self.dice.chance(80) => number,
            _ => self.number(self.plan.int_type(self.dice), Trust::MaybeUndef),
        };
        let frozen = Number::exact(define!(self, "freeze {source}"), source.ty);
        if source.trust == Trust::Exact {
            return self.keep(frozen, 80);
        }
        self.effects.touch_hidden();
        emit!(self, "call void {}({frozen})", self.runtime.insist(frozen.ty));
        if source.trust == Trust::MaybePoison && self.dice.chance(30) {
            let same = define!(self, "icmp eq {frozen}, {}", source.name);
            self.show(&Number { name: same, ty: BOOL, trust: Trust::MaybePoison });
        }
    }

    pub(super) fn assume(&mut self) {
        let callee = self.runtime.intrinsic("void", "llvm.assume", "i1");
        let pointer =
            self.find(|value| if let Value::Pointer(pointer) = value { Some(pointer) } else { None });
        if let Some(pointer) = pointer.filter(|_| self.dice.chance(60)) {
            let name = &pointer.name;
            let fact = match self.dice.below(4) {
                0 => format!("\"align\"(ptr {name}, i64 {})", pointer.align),
                1 => format!("\"dereferenceable\"(ptr {name}, i64 {})", pointer.target.bytes()),
                2 => format!("\"nonnull\"(ptr {name})"),
                _ => {
                    self.effects.compares |= pointer.origins;
                    return emit!(self, "call {callee}(i1 {})", define!(self, "icmp ne ptr {name}, null"));
                }
            };
            return emit!(self, "call {callee}(i1 true) [ {fact} ]");
        }
        // True on this path only.
        let condition = self.condition();
        self.when(&condition, |builder| {
            builder.statement();
            emit!(builder, "call {callee}(i1 {condition})");
        });
    }
}
