//! Decodes calls of intrinsics. They get no frame: each becomes the operations that it stands for.

use llume_ir::{AttrPosition, CallView, Constant, GlobalId, InstId, Intrinsic, Value};

use super::Decoder;
use super::attributes::Sets;
use super::instructions::flags_of;
use crate::arithmetic::Flags;
use crate::arithmetic::cast::Cast;
use crate::arithmetic::float::FloatOp;
use crate::arithmetic::integer::{Direction, IntOp, Sign, Wrapping};
use crate::arithmetic::math::MathFunction;
use crate::code::{Bulk, Op, Rare, Reg, Regs, Step};
use crate::contract::ValuePromises;
use crate::types::{Class, Decoded, Leaf, Unsupported};
use crate::word::{Word, mask};

/// A call of an intrinsic, with the registers of its arguments after their attributes have had their effect.
struct Invocation<'a> {
    inst: InstId,
    view: CallView<'a>,
    arguments: Vec<Regs>,
    result: Regs,
}

/// The operation and sign of a name such as `uadd`.
fn wrapping(name: &str) -> Option<(Wrapping, Sign)> {
    let (sign, operation) = name.split_at_checked(1)?;
    let operation = match operation {
        "add" => Wrapping::Add,
        "sub" => Wrapping::Sub,
        "mul" => Wrapping::Mul,
        "shl" => Wrapping::Shl,
        _ => return None,
    };
    Some((operation, sign_of(sign)))
}

fn sign_of(name: &str) -> Sign {
    if name.starts_with('s') { Sign::Signed } else { Sign::Unsigned }
}

fn binary_op(name: &str) -> Option<IntOp> {
    Some(match name {
        "add" => IntOp::Add,
        "mul" => IntOp::Mul,
        "and" => IntOp::And,
        "or" => IntOp::Or,
        "xor" => IntOp::Xor,
        "smin" => IntOp::SMin,
        "smax" => IntOp::SMax,
        "umin" => IntOp::UMin,
        "umax" => IntOp::UMax,
        _ => name.strip_suffix(".sat").and_then(wrapping).map(|(op, sign)| IntOp::Saturating(op, sign))?,
    })
}

fn unary_op(name: &str) -> Option<IntOp> {
    Some(match name {
        "abs" => IntOp::Abs,
        "ctlz" => IntOp::LeadingZeros,
        "cttz" => IntOp::TrailingZeros,
        "ctpop" => IntOp::CountOnes,
        "bswap" => IntOp::SwapBytes,
        "bitreverse" => IntOp::ReverseBits,
        _ => return None,
    })
}

impl Decoder<'_, '_> {
    pub(super) fn intrinsic(
        &mut self,
        inst: InstId,
        callee: GlobalId,
        view: CallView,
        result: Regs,
    ) -> Decoded {
        let (func, cx) = (self.func, self.func.cx);
        let sets = |position| Sets::new(cx, view.site.attrs, callee, position);
        let mut arguments = Vec::with_capacity(view.args.len());
        for (index, &argument) in view.args.iter().enumerate() {
            let (mut value, leaves) = (self.operand(argument)?, self.types().leaves(func.type_of(argument))?);
            if let Some(promises) = sets(AttrPosition::Param(index)).value_promises(&leaves) {
                let from = value.first;
                value = self.temporaries(value.count);
                self.copy(value, from);
                self.check(value, promises);
            }
            arguments.push(value);
        }
        let call = Invocation { inst, view, arguments, result };
        let name =
            func.call(inst).and_then(|call| call.intrinsic()).and_then(Intrinsic::stem).unwrap_or_default();
        let known = self.on_integers(name, &call)?
            || self.on_floats(name, &call)?
            || self.on_vectors(name, &call)?
            || self.on_memory(name, &call)?
            || self.hint(name, &call)?
            || self.x86_intrinsic(cx.global_name(callee), &call.arguments, result);
        if !known {
            return Err(Unsupported(format!("the intrinsic {}", self.constants.program.name(callee))));
        }
        if let Some(promises) =
            sets(AttrPosition::Result).value_promises(&self.types().leaves(func.ty(inst))?)
        {
            self.check(result, promises);
        }
        Ok(())
    }

    fn check(&mut self, value: Regs, promises: ValuePromises) {
        self.emit(Op::Check { value, promises: Box::new(promises) });
    }

    fn on_integers(&mut self, name: &str, call: &Invocation) -> Decoded<bool> {
        let (Some(&first), result) = (call.view.args.first(), call.result) else { return Ok(false) };
        let Ok(width) = self.width(first) else { return Ok(false) };
        let argument = |index: usize, lane| call.arguments[index].first.lane(lane);
        let binary = |op, to, lane| Op::Int {
            op,
            flags: Flags::empty(),
            width,
            to,
            a: argument(0, lane),
            b: argument(1, lane),
        };
        match name {
            _ if let Some(op) = binary_op(name) => self.each_lane(result, |to, lane| binary(op, to, lane)),
            _ if let Some(op) = unary_op(name) => {
                let flags = if call.view.args.get(1) == Some(&Value::TRUE) {
                    Flags::POISON_AT_EDGE
                } else {
                    Flags::empty()
                };
                let b = self.literal(Word::ZERO);
                self.each_lane(result, |to, lane| Op::Int { op, flags, width, to, a: argument(0, lane), b });
            }
            _ if let Some((op, sign)) = name.strip_suffix(".with.overflow").and_then(wrapping) => {
                let plain = binary_op(&name[1..4]).unwrap_or(IntOp::Sub);
                let lanes = result.count / 2;
                self.each_lane(result, |to, lane| match lane.checked_sub(lanes) {
                    None => binary(plain, to, lane),
                    Some(lane) => binary(IntOp::Overflows(op, sign), to, lane),
                });
            }
            "scmp" | "ucmp" => {
                self.each_lane(result, |to, lane| binary(IntOp::ThreeWay(sign_of(name)), to, lane));
                let (cast, flags, width) = (Cast::SignExtend, Flags::empty(), self.width(call.inst)?);
                self.each_lane(result, |to, _| Op::Cast { cast, flags, from_width: 2, width, to, from: to });
            }
            "fshl" | "fshr" => {
                let direction = if name == "fshl" { Direction::Left } else { Direction::Right };
                self.each_lane(result, |to, lane| Rare::Funnel {
                    direction,
                    width,
                    to,
                    operands: [0, 1, 2].map(|index| argument(index, lane)),
                });
            }
            "ptrmask" => self.each_lane(result, |to, lane| Rare::MaskPointer {
                width,
                to,
                pointer: argument(0, lane),
                mask: argument(1, lane),
            }),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn on_floats(&mut self, name: &str, call: &Invocation) -> Decoded<bool> {
        let (func, result) = (self.func, call.result);
        let Some(&first) = call.view.args.first() else { return Ok(false) };
        let Ok(format) = self.types().format(func.type_of(first)) else { return Ok(false) };
        let argument =
            |index: usize, lane| call.arguments[index.min(call.arguments.len() - 1)].lane_or_scalar(lane);
        let flags = flags_of(func.flags(call.inst));
        let exact = |op, to, lane| Rare::Float {
            op,
            flags,
            format,
            to,
            operands: [0, 1, 2].map(|index| argument(index, lane)),
        };
        match name {
            "is.fpclass" => {
                let classes = func.cx.as_u64(call.view.args[1]).unwrap_or(0) as u16;
                self.each_lane(result, |to, lane| Rare::Classify {
                    format,
                    classes,
                    to,
                    from: argument(0, lane),
                });
            }
            "fptosi.sat" | "fptoui.sat" => {
                self.convert(
                    Cast::FloatToIntSaturating(format, sign_of(&name[4..])),
                    call.inst,
                    result,
                    first,
                )?;
            }
            "lrint" | "llrint" | "lround" | "llround" => {
                let Some(MathFunction::Exact(op)) = MathFunction::named(name.trim_start_matches('l')) else {
                    return Ok(false);
                };
                self.each_lane(result, |to, lane| exact(op, to, lane));
                let (cast, width) =
                    (Cast::FloatToIntSaturating(format, Sign::Signed), self.width(call.inst)?);
                self.each_lane(result, |to, _| Op::Cast {
                    cast,
                    flags,
                    from_width: format.width(),
                    width,
                    to,
                    from: to,
                });
            }
            "modf" | "frexp" | "sincos" if format.fits_double() => {
                let (lanes, parts) = (result.count / 2, MathFunction::pair(name));
                self.each_lane(result, |to, lane| {
                    let (function, a) = (parts[(lane / lanes) as usize], argument(0, lane % lanes));
                    Rare::Math { function, format, to, a, b: a }
                });
            }
            _ => match MathFunction::named(name) {
                Some(MathFunction::Exact(op)) => self.each_lane(result, |to, lane| exact(op, to, lane)),
                Some(function) if format.fits_double() => self.each_lane(result, |to, lane| Rare::Math {
                    function,
                    format,
                    to,
                    a: argument(0, lane),
                    b: argument(1, lane),
                }),
                _ => return Ok(false),
            },
        }
        Ok(true)
    }

    fn on_vectors(&mut self, name: &str, call: &Invocation) -> Decoded<bool> {
        let (result, arguments) = (call.result, &call.arguments);
        let position = |index: usize| self.func.cx.as_u64(call.view.args[index]).unwrap_or(0) as u32;
        match name {
            _ if let Some(operation) = name.strip_prefix("vector.reduce.") => self.reduce(operation, call)?,
            "vector.reverse" => {
                self.each_lane(result, |to, lane| Op::Move {
                    to,
                    from: arguments[0].first.lane(result.count - 1 - lane),
                });
            }
            "vector.extract" if position(1).saturating_add(result.count) <= arguments[0].count => {
                self.copy(result, arguments[0].first.lane(position(1)));
            }
            "vector.insert" if position(2).saturating_add(arguments[1].count) <= result.count => {
                let part = Regs { first: result.first.lane(position(2)), count: arguments[1].count };
                self.copy(result, arguments[0].first);
                self.copy(part, arguments[1].first);
            }
            "stepvector" => {
                let width = self.width(call.inst)?;
                for (step, to) in (0..).zip(result.iter()) {
                    let from = self.literal(Word::new(step & mask(width)));
                    self.emit(Op::Move { to, from });
                }
            }
            "masked.load" | "masked.gather" => self.masked(call, None)?,
            "masked.store" | "masked.scatter" => self.masked(call, Some(arguments[0]))?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Folds the lanes in order, after the start value of `fadd` and `fmul`.
    fn reduce(&mut self, operation: &str, call: &Invocation) -> Decoded {
        let (ty, to, flags) =
            (self.func.ty(call.inst), call.result.first, flags_of(self.func.flags(call.inst)));
        let mut lanes = call.arguments.iter().flat_map(|argument| argument.iter());
        self.emit_all(lanes.next().map(|from| Op::Move { to, from }));
        if let Some(op) = binary_op(operation) {
            let width = self.width(call.inst)?;
            self.emit_all(lanes.map(|b| Op::Int { op, flags, width, to, a: to, b }));
            return Ok(());
        }
        let op = match operation {
            "fadd" => FloatOp::Add,
            "fmul" => FloatOp::Mul,
            "fmax" => FloatOp::MaxNumber,
            "fmin" => FloatOp::MinNumber,
            "fmaximum" => FloatOp::Maximum,
            "fminimum" => FloatOp::Minimum,
            _ => return Err(Unsupported(format!("the reduction `{operation}`"))),
        };
        let format = self.types().format(ty)?;
        self.emit_all(lanes.map(|b| Rare::Float { op, flags, format, to, operands: [to, b, b] }));
        Ok(())
    }

    /// A masked load or gather, or with the `stored` vector, a masked store or scatter.
    fn masked(&mut self, call: &Invocation, stored: Option<Regs>) -> Decoded {
        let at = usize::from(stored.is_some());
        let ty =
            if stored.is_some() { self.func.type_of(call.view.args[0]) } else { self.func.ty(call.inst) };
        let (Leaf { class, width, .. }, pointers, mask) =
            (self.types().lane(ty)?, call.arguments[at], call.arguments[at + 1]);
        if self.types().is_bit_packed(ty) {
            return Err(Unsupported::new("masked accesses to lanes that are no whole bytes"));
        }
        if stored.is_none() {
            self.copy(call.result, call.arguments[2].first);
        }
        let (pointer, pointer_width) = (self.temporary(), self.width(call.view.args[at])?);
        for lane in 0..mask.count {
            let start = self.code.steps.len() as u32;
            let index = self.literal(Word::new(if pointers.count == 1 { lane.into() } else { 0 }));
            self.code.steps.push(Step { index, width: 32, scale: (width / 8).into() });
            let (base, steps) = (pointers.lane_or_scalar(lane), start..start + 1);
            self.emit(Rare::SkipUnless { condition: mask.first.lane(lane), count: 2 });
            self.emit(Op::Offset { flags: Flags::empty(), width: pointer_width, to: pointer, base, steps });
            self.emit(match stored {
                Some(from) => Op::Store { width, align: 1, from: from.first.lane(lane), pointer },
                None => Op::Load { class, width, align: 1, to: call.result.first.lane(lane), pointer },
            });
        }
        Ok(())
    }

    fn on_memory(&mut self, name: &str, call: &Invocation) -> Decoded<bool> {
        let (cx, to, values) = (self.func.cx, call.result.first, call.view.args);
        let argument = |index: usize| call.arguments[index].first;
        let size = |index: usize| cx.as_u64(values[index]).unwrap_or(u64::MAX);
        let op = match name {
            "memcpy" | "memcpy.inline" | "memmove" | "memset" | "memset.inline" => {
                let kind = match &name[..6] {
                    "memcpy" => Bulk::Copy,
                    "memset" => Bulk::Fill,
                    _ => Bulk::Move,
                };
                self.emit_all((values[3] == Value::TRUE).then(|| Rare::Volatile { pointer: argument(0) }));
                Rare::Bulk { kind, target: argument(0), source: argument(1), size: argument(2) }
            }
            "lifetime.start" => Rare::LifetimeStart(argument(values.len() - 1)),
            "lifetime.end" => Rare::LifetimeEnd(argument(values.len() - 1)),
            "invariant.start" => {
                self.copy(call.result, argument(1));
                Rare::Invariant { starts: true, pointer: argument(1), size: size(0) }
            }
            "invariant.end" => Rare::Invariant { starts: false, pointer: argument(2), size: size(1) },
            "stacksave" => Rare::StackSave(to),
            "stackrestore" => Rare::StackRestore(argument(0)),
            "va_start" => Rare::VaStart(argument(0)),
            "va_copy" => Rare::VaCopy { target: argument(0), source: argument(1) },
            "load.relative" => return self.load_relative(call).map(|()| true),
            "eh.typeid.for" => Rare::TypeId { to, type_info: argument(0) },
            "trap" | "ubsantrap" | "debugtrap" => Rare::Trap,
            _ => return Ok(false),
        };
        self.emit(op);
        Ok(true)
    }

    /// `base + *(i32 *)(base + offset)`, which leaves the table for another object.
    fn load_relative(&mut self, call: &Invocation) -> Decoded {
        let (to, base, entry) = (call.result.first, call.arguments[0].first, self.temporary());
        let (flags, width, start) = (Flags::empty(), self.width(call.inst)?, self.code.steps.len() as u32);
        let offset = Step { index: call.arguments[1].first, width: self.width(call.view.args[1])?, scale: 1 };
        self.code.steps.extend([offset, Step { index: entry, width: 32, scale: 1 }]);
        self.emit(Op::Offset { flags, width, to, base, steps: start..start + 1 });
        self.emit(Op::Load { class: Class::Integer, width: 32, align: 1, to: entry, pointer: to });
        self.emit(Op::Offset { flags, width, to, base, steps: start + 1..start + 2 });
        self.emit(Rare::IntToPointer { width, to, from: to });
        Ok(())
    }

    /// The intrinsics that only tell the optimizer something, or ask it.
    fn hint(&mut self, name: &str, call: &Invocation) -> Decoded<bool> {
        let result = call.result;
        match name {
            "assume" => {
                self.emit(Rare::Assume(call.arguments[0].first));
                for (tag, operands) in call.view.bundles() {
                    let operands =
                        operands.iter().map(|&operand| self.operand(operand)).collect::<Decoded<Vec<_>>>()?;
                    self.assume(self.func.cx.name(tag), &operands);
                }
            }
            "experimental.noalias.scope.decl" => {
                if let Some(Constant::Metadata(list)) = self.func.cx.as_constant(call.view.args[0]) {
                    let scopes: Vec<_> = self.listed_nodes(list.as_node()).collect();
                    self.emit_all(scopes.into_iter().map(Rare::DeclareScope));
                }
            }
            "expect"
            | "expect.with.probability"
            | "annotation"
            | "ptr.annotation"
            | "ssa.copy"
            | "arithmetic.fence"
            | "launder.invariant.group"
            | "strip.invariant.group"
            | "threadlocal.address"
            | "preserve.static.offset" => {
                self.copy(result, call.arguments[0].first);
            }
            "is.constant" | "objectsize" => {
                // Neither has to know, and an unknown size is the greatest unless the least is asked for.
                let unknown = if call.view.args.get(1) == Some(&Value::FALSE) {
                    mask(self.width(call.inst)?)
                } else {
                    0
                };
                let from = self.literal(Word::new(unknown));
                self.copy(result, from);
            }
            "donothing"
            | "sideeffect"
            | "va_end"
            | "prefetch"
            | "var.annotation"
            | "fake.use"
            | "pseudoprobe"
            | "dbg.assign"
            | "dbg.declare"
            | "dbg.label"
            | "dbg.value"
            | "codeview.annotation" => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn assume(&mut self, tag: &[u8], operands: &[Regs]) {
        let registers: Vec<Reg> = operands.iter().map(|operand| operand.first).collect();
        match (tag, &registers[..]) {
            (b"nonnull" | b"noundef", &[from]) => {
                let value = self.temporaries(operands[0].count);
                self.copy(value, from);
                self.check(
                    value,
                    ValuePromises { noundef: true, nonnull: tag == b"nonnull", ..Default::default() },
                );
            }
            (b"align", &[pointer, align, ref offset @ ..]) => {
                let offset = offset.first().copied().unwrap_or_else(|| self.literal(Word::ZERO));
                self.emit(Rare::AssumeAligned { pointer, align, offset });
            }
            (b"dereferenceable", &[pointer, size]) => {
                self.emit(Rare::AssumeDereferenceable { pointer, size })
            }
            (b"separate_storage", &[a, b]) => self.emit(Rare::AssumeSeparate(a, b)),
            _ => {}
        }
    }
}
