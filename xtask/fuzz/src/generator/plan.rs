//! What is settled before any body is written: globals, signatures and the mix of statements.

use super::Audience;
use super::dice::Dice;
use super::effects::Origins;
use super::partner::Partner;
use super::statement::Mix;
use super::values::{BOOL, Depth, I64, Need, ObjectId, Pointer, Target, Trust, Type};

pub(super) struct Plan {
    pub(super) globals: Vec<Global>,
    /// Callees first and `main` last. Calls in the other direction use up `@fuel`.
    pub(super) functions: Vec<Signature>,
    pub(super) mix: Mix,
    /// The width that most accesses have, so that they often match.
    pub(super) width: u32,
    pub(super) spare: Spare,
    pub(super) type_tags: bool,
    pub(super) debug_info: bool,
    pub(super) loans: bool,
    pub(super) throws: bool,
    pub(super) jumps: bool,
    pub(super) computed_gotos: bool,
    pub(super) partner: Option<Partner>,
    pub(super) audience: Audience,
}

/// What the last field of each node holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spare {
    Nothing,
    NodeOrNull,
    Handler,
}

pub(super) struct Global {
    pub(super) pointer: Pointer,
    pub(super) definition: String,
    /// Other modules, and so their threads, can name it.
    pub(super) is_shared: bool,
}

pub(super) struct Signature {
    pub(super) name: String,
    pub(super) linkage: Linkage,
    pub(super) role: Role,
    pub(super) parameters: Vec<Parameter>,
    pub(super) result: Returns,
    pub(super) is_handler: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Linkage {
    Internal,
    External,
    Weak,
    LinkOnceOdr,
}

impl Linkage {
    /// For a helper function.
    pub(super) fn any(dice: &Dice) -> Self {
        dice.pick(&[Self::Internal, Self::Internal, Self::External, Self::Weak])
    }

    /// As it stands after `define`.
    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Internal => "internal ",
            Self::External => "",
            Self::Weak => "weak ",
            Self::LinkOnceOdr => "linkonce_odr ",
        }
    }
}

/// What a function tends to do. Small, one-sided functions are the ones with strong attributes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Pure,
    Reader,
    Writer,
    /// Reads and writes, but mostly what it is given.
    Worker,
    General,
    Main,
}

#[derive(Clone)]
pub(super) enum Parameter {
    /// Most callers pass `usual`, if there is one.
    Number {
        ty: Type,
        trust: Trust,
        usual: Option<String>,
    },
    Pointer(Need),
    /// A flag, and a pointer that is good if the flag is set.
    Guarded(Need),
    Nullable(Need),
    /// An object that nothing else points to.
    Unique(Target),
    ByValue(Target),
    /// An allocation that the callee frees.
    Owned(Target),
    Wild,
    Never,
    Handler,
    /// How much deeper the function may call itself.
    Fuel,
}

#[derive(Clone, Copy)]
pub(super) enum Returns {
    Nothing,
    Number(Type, Trust),
    /// With [`Depth::CALLER`], it lives as long as all the arguments do.
    Pointer(Need),
    /// An allocation from `malloc` that the caller may free.
    Fresh(Target),
}

impl Returns {
    pub(super) fn ty(self) -> String {
        match self {
            Self::Nothing => "void".into(),
            Self::Number(ty, _) => ty.to_string(),
            Self::Pointer(_) | Self::Fresh(_) => "ptr".into(),
        }
    }
}

impl Plan {
    pub(super) fn new(dice: &Dice, audience: Audience) -> Self {
        let partner = dice.chance(20).then(|| Partner::new(dice, audience));
        let mut plan = Self {
            globals: Vec::new(),
            functions: Vec::new(),
            mix: Mix::new(dice, partner.is_some()),
            partner,
            audience,
            width: dice.pick(&[8, 16, 32, 32, 32, 64, 64]),
            spare: dice.pick(&[Spare::Nothing, Spare::Nothing, Spare::NodeOrNull, Spare::Handler]),
            type_tags: dice.chance(25),
            // The debug info is too sparse for LLVM's DWARF writer.
            debug_info: dice.chance(5) && audience == Audience::Interpreter,
            loans: dice.chance(35),
            throws: dice.chance(30),
            jumps: dice.chance(8),
            computed_gotos: dice.chance(5),
        };
        if plan.spare == Spare::Handler || dice.chance(15) {
            for _ in 0..dice.between(1, 3) {
                plan.add_handler(dice);
            }
        }
        let count = dice.between(1, 5);
        for index in 0..count {
            let general = dice.chance(20 + 70 * (index + 1) / count);
            let narrow = dice.pick(&[Role::Pure, Role::Reader, Role::Writer, Role::Writer, Role::Worker]);
            plan.add_function(dice, if general { dice.pick(&[Role::General, Role::Worker]) } else { narrow });
        }
        plan.functions.push(Signature {
            name: "@main".into(),
            linkage: Linkage::External,
            role: Role::Main,
            parameters: Vec::new(),
            result: Returns::Number(Type::Int(32), Trust::Exact),
            is_handler: false,
        });
        // Every need can be met by one of the first three.
        for target in [Target::Node, Target::Data(32), Target::Junk(16)] {
            plan.add_global(dice, target, true);
        }
        for _ in 0..dice.below(4) {
            let target = plan.target(dice);
            plan.add_global(dice, target, target == Target::Node || dice.chance(80));
        }
        if dice.chance(15) {
            plan.add_alias(dice);
        }
        plan
    }

    /// A second name for one of the globals.
    fn add_alias(&mut self, dice: &Dice) {
        let named = &self.globals[dice.below(self.globals.len() as u32) as usize];
        // The passes may see a declaration in place of a weak one, and that can have no alias.
        if !named.definition.contains("= weak") {
            let definition =
                format!("@twin = {}alias i8, ptr {}", dice.maybe(60, "internal "), named.pointer.name);
            self.globals.push(Global {
                pointer: named.pointer.renamed("@twin".into()),
                definition,
                is_shared: false,
            });
        }
    }

    pub(super) fn handlers(&self) -> Vec<&Signature> {
        self.functions.iter().filter(|function| function.is_handler).collect()
    }

    pub(super) fn int_type(&self, dice: &Dice) -> Type {
        Type::Int(if dice.chance(70) { self.width } else { dice.pick(&[8, 16, 32, 64]) })
    }

    pub(super) fn target(&self, dice: &Dice) -> Target {
        let bytes = (self.width / 8 * dice.pick(&[1, 1, 2, 4])).min(32);
        match dice.below(10) {
            0..=2 => Target::Node,
            3 => Target::Junk(bytes.min(16)),
            _ => Target::Data(bytes),
        }
    }

    pub(super) fn need(&self, dice: &Dice) -> Need {
        let target = self.target(dice);
        let is_node = target == Target::Node;
        Need {
            target,
            align: if is_node { 8 } else { dice.pick(&[1, self.width / 8, self.width / 8]) },
            life: if is_node && dice.chance(30) { Depth::FOREVER } else { Depth::CALLER },
            writable: is_node || dice.chance(85),
            lendable: is_node && self.loans && dice.chance(60),
        }
    }

    fn add_handler(&mut self, dice: &Dice) {
        let number = Parameter::Number { ty: I64, trust: Trust::Exact, usual: None };
        self.functions.push(Signature {
            name: format!("@handler{}", self.functions.len()),
            linkage: dice.pick(&[Linkage::Internal, Linkage::Internal, Linkage::External, Linkage::Weak]),
            role: dice.pick(&[Role::Pure, Role::Reader, Role::Writer, Role::Worker, Role::General]),
            parameters: vec![Parameter::Pointer(Need::node(Depth::CALLER)), number],
            result: Returns::Number(I64, Trust::Exact),
            is_handler: true,
        });
    }

    fn add_function(&mut self, dice: &Dice, role: Role) {
        let is_large = matches!(role, Role::General | Role::Worker);
        let mut parameters: Vec<_> =
            (0..dice.between(0, 3)).map(|_| self.parameter(dice, is_large)).collect();
        if role != Role::General {
            parameters.insert(0, Parameter::Pointer(self.need(dice)));
        }
        if dice.chance(60) {
            parameters.push(Parameter::Number {
                ty: Type::Int(self.width),
                trust: Trust::Exact,
                usual: None,
            });
        }
        if dice.chance(20) {
            // Twins, which recursive calls can swap and callers can alias.
            parameters.extend(parameters.first().cloned());
        }
        if dice.chance(if is_large { 20 } else { 8 }) {
            parameters.push(Parameter::Fuel);
        }
        let result = match dice.below(12) {
            _ if role == Role::Writer && dice.chance(70) => Returns::Nothing,
            0 => Returns::Nothing,
            1 => Returns::Number(self.int_type(dice), dice.pick(&[Trust::MaybePoison, Trust::MaybeUndef])),
            2 | 3 => Returns::Pointer(match parameters.first() {
                Some(&Parameter::Pointer(need)) => need,
                _ => self.need(dice),
            }),
            4 if is_large => Returns::Fresh(self.target(dice)),
            5 => Returns::Number(dice.pick(&[BOOL, self.int_type(dice)]), Trust::Exact),
            _ => Returns::Number(Type::Int(self.width), Trust::Exact),
        };
        let linkage = match dice.below(if is_large { 10 } else { 16 }) {
            0..=4 => Linkage::Internal,
            5..=8 => Linkage::External,
            10 => Linkage::LinkOnceOdr,
            _ => Linkage::Weak,
        };
        let name = format!("@f{}", self.functions.len());
        self.functions.push(Signature { name, linkage, role, parameters, result, is_handler: false });
    }

    fn parameter(&self, dice: &Dice, is_large: bool) -> Parameter {
        match dice.below(26) {
            0..=6 => Parameter::Pointer(self.need(dice)),
            7 | 8 => Parameter::Guarded(self.need(dice)),
            9 => Parameter::Nullable(self.need(dice)),
            10 | 11 => Parameter::Unique(self.target(dice)),
            12 => Parameter::ByValue(self.target(dice)),
            13 if is_large => Parameter::Owned(self.target(dice)),
            14 => Parameter::Wild,
            15 | 16 => Parameter::Never,
            17 if !self.handlers().is_empty() => Parameter::Handler,
            kind => {
                let ty = if kind == 18 { BOOL } else { self.int_type(dice) };
                let trust = if dice.chance(80) { Trust::Exact } else { Trust::MaybePoison };
                let trust = if dice.chance(5) { Trust::MaybeUndef } else { trust };
                Parameter::Number { ty, trust, usual: dice.chance(35).then(|| constant(dice, ty)) }
            }
        }
    }

    fn add_global(&mut self, dice: &Dice, target: Target, writable: bool) {
        let index = self.globals.len();
        let contents = match target {
            Target::Node => {
                let nodes = self.globals.iter().filter(|global| global.pointer.target == Target::Node);
                let mut names: Vec<_> = nodes.map(|global| global.pointer.name.clone()).collect();
                names.push(format!("@g{index}"));
                let spare = match self.spare {
                    Spare::Handler => dice.pick(&self.handlers()).name.clone(),
                    Spare::NodeOrNull if dice.chance(50) => dice.pick(&names),
                    _ => "null".into(),
                };
                let (data, link) = (constant(dice, I64), dice.pick(&names));
                format!("{{ i64, ptr, ptr }} {{ i64 {data}, ptr {link}, ptr {spare} }}")
            }
            Target::Data(bytes) if dice.chance(25) => format!("[{bytes} x i8] zeroinitializer"),
            Target::Junk(bytes) if dice.chance(50) => format!("[{bytes} x i8] undef"),
            Target::Data(bytes) | Target::Junk(bytes) => {
                let ty = Type::Int(self.int_type(dice).bits().min(bytes * 8));
                let element = |_| match target {
                    Target::Junk(_) if dice.chance(30) => format!("{ty} {}", dice.pick(&["undef", "poison"])),
                    _ => format!("{ty} {}", constant(dice, ty)),
                };
                let elements: Vec<_> = (0..bytes / ty.bytes()).map(element).collect();
                match elements.as_slice() {
                    [only] => only.clone(),
                    _ => format!("[{} x {ty}] [{}]", elements.len(), elements.join(", ")),
                }
            }
        };
        let linkage = dice.pick(&["internal ", "internal ", "private ", "", "", "weak "]);
        let kind = if writable { "global" } else { "constant" };
        let align =
            if index < 3 || target == Target::Node { dice.pick(&[8, 16]) } else { dice.pick(&[1, 8, 8]) };
        let unknown = Pointer::unknown(format!("@g{index}"), target, Depth::FOREVER, Origins::OTHER);
        self.globals.push(Global {
            definition: format!("@g{index} = {linkage}{kind} {contents}, align {align}"),
            is_shared: writable && matches!(linkage, "" | "weak "),
            pointer: Pointer { align, writable, object: Some(ObjectId(index as u32)), ..unknown },
        });
    }
}

/// A constant of an integer or vector type: mostly small, often at an edge.
pub(super) fn constant(dice: &Dice, ty: Type) -> String {
    let bits = ty.bits();
    if let Type::Vector { lanes, .. } = ty {
        let lane = |_| format!("i{bits} {}", constant(dice, Type::Int(bits)));
        if dice.chance(60) {
            return format!("splat ({})", lane(0));
        }
        return format!("<{}>", (0..lanes).map(lane).collect::<Vec<_>>().join(", "));
    }
    if bits == 1 {
        return dice.pick(&["true", "false"]).into();
    }
    let power = 1i128 << dice.below(bits);
    let value = match dice.below(16) {
        0 | 1 => 0,
        2 | 3 => 1,
        4 => -1,
        5 => power,
        6 => power.wrapping_sub(1),
        7 => (1i128 << (bits - 1)).wrapping_sub(dice.below(2).into()),
        8 => dice.bits().into(),
        9 => -i128::from(dice.below(9)),
        10 => i128::from(bits - dice.below(2)),
        _ => dice.between(2, 9).into(),
    };
    (value << (128 - bits) >> (128 - bits)).to_string()
}
