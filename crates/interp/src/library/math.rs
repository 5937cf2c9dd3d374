//! `<math.h>`. No function sets `errno`.

use rustc_apfloat::Round;

use super::Model;
use crate::arithmetic::float::{self, FloatOp, Format};
use crate::arithmetic::integer::Sign;
use crate::arithmetic::math::MathFunction;
use crate::machine::{Machine, Run};
use crate::types::Class;
use crate::word::Word;

pub(super) fn find(name: &str) -> Option<Model> {
    let by_name = |name| match name {
        "frexp" => Some(Model::Plain(|machine| split(machine, "frexp"))),
        "modf" => Some(Model::Plain(|machine| split(machine, "modf"))),
        "lround" | "llround" => Some(Model::Plain(|machine| to_long(machine, Round::NearestTiesToAway))),
        "lrint" | "llrint" => Some(Model::Plain(|machine| to_long(machine, Round::NearestTiesToEven))),
        _ => MathFunction::named(name).map(Model::Math),
    };
    by_name(name).or_else(|| name.strip_suffix(['f', 'l']).and_then(by_name))
}

impl MathFunction {
    pub(super) fn call(self, machine: &mut Machine) -> Run<Word> {
        let format = format_of_call(machine, matches!(self, Self::Exact(_)))?;
        let last = machine.frame().contract().leaves.len() - 1;
        let [a, b, c] = [0, 1, 2].map(|index| machine.stack.registers[machine.stack.base + last.min(index)]);
        let bits = match self {
            Self::Exact(op) => float::compute(op, format, [a.bits, b.bits, c.bits]),
            _ => self.apply(format, a.bits, b.bits),
        };
        Ok(Word::spoiled_by(bits, format.width(), &[&a, &b, &c]))
    }
}

fn format_of_call(machine: &mut Machine, is_exact: bool) -> Run<Format> {
    match machine.frame().contract().leaves.first().map(|leaf| leaf.class) {
        Some(Class::Float(format)) if is_exact || format.fits_double() => Ok(format),
        _ => Err(machine
            .unsupported(format!("{} for this type", machine.program.name(machine.frame().function())))),
    }
}

/// Returns the first of two results, and stores the second.
fn split(machine: &mut Machine, name: &str) -> Run<Word> {
    let (format, value, place) =
        (format_of_call(machine, false)?, machine.argument(0)?.bits, machine.argument(1)?);
    let [first, second] = MathFunction::pair(name);
    let width = if matches!(second, MathFunction::ToInt(_)) { 32 } else { format.width() };
    machine.store(&place, width, 1, &Word::new(second.apply(format, value, value)))?;
    Ok(Word::new(first.apply(format, value, value)))
}

fn to_long(machine: &mut Machine, round: Round) -> Run<Word> {
    let (format, value) = (format_of_call(machine, true)?, machine.argument(0)?.bits);
    let integral = float::compute(FloatOp::ToIntegral(round), format, [value; 3]);
    Ok(Word::new(float::to_int(format, Sign::Signed, 64, integral).0))
}
