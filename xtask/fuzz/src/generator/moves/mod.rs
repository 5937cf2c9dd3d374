//! Programs that move values about as front ends for Rust and C++ do: through temporaries, `sret` results, arguments that
//! are passed by pointer, and boxes. They aim at the passes that remove copies, stores and allocations.
//!
//! Memory holds only words of data, which may be undef or poison. The data is shown and never branched on, so a program is
//! defined as long as each access is within a live *place*, and only an exclusive place is passed as `noalias`.

mod boxes;
mod fast_paths;
mod statements;
mod tables;
mod writer;

use self::writer::{Place, Writer};
use super::dice::Dice;
use super::plan::Plan;
use super::runtime::Runtime;

/// How a function gets a pointer.
#[derive(Clone, Copy, PartialEq)]
enum Passing {
    Result,
    Moved,
    Unique,
    Shared,
    Borrowed,
    ByValue,
}

impl Passing {
    fn is_noalias(self) -> bool {
        matches!(self, Self::Result | Self::Moved | Self::Unique)
    }

    fn attributes(self, dice: &Dice, words: u32) -> String {
        let sized = format!("align 8 dereferenceable({})", 8 * words);
        match self {
            Self::Result => format!("noalias writable{} {sized}", dice.maybe(80, " dead_on_unwind")),
            Self::Moved => format!("noalias dead_on_return {sized}"),
            Self::Unique => format!("noalias {sized}"),
            Self::Shared => String::new(),
            Self::Borrowed => dice.maybe(70, "readonly").into(),
            Self::ByValue => format!("byval([{words} x i64]) align 8"),
        }
    }
}

struct Callee {
    name: String,
    parameters: Vec<(Passing, u32)>,
    /// About how many instructions a call runs.
    cost: u32,
}

/// The functions of a program. The runtime gets what they need.
pub(super) fn generate(dice: &Dice, plan: &Plan, runtime: &mut Runtime) -> String {
    let (mut text, mut callees) = (String::new(), Vec::new());
    let weights = statements::weights(dice);
    for index in 0..dice.between(1, 5) {
        use Passing::{Borrowed, ByValue, Moved, Result, Shared, Unique};
        let parameter = |_| {
            (
                dice.pick(&[Result, Result, Result, Moved, Unique, Shared, Borrowed, Borrowed, ByValue]),
                dice.between(1, 4),
            )
        };
        let parameters: Vec<(Passing, u32)> = (0..dice.between(1, 3)).map(parameter).collect();
        let mut writer = Writer::new(dice, plan, runtime, &callees, &weights, dice.pick(&[2, 4, 10, 20]));
        let mut header = Vec::new();
        for (position, &(passing, words)) in parameters.iter().enumerate() {
            let pointer = format!("%p{position}");
            let attributes = passing.attributes(dice, words);
            // `writable` counts as a write on entry, which unwinding then makes poison. The interpreter sees only
            // the writes that are spelled out.
            for index in (0..words).filter(|_| attributes.contains("dead_on_unwind")) {
                let word = define!(writer, "getelementptr inbounds i64, ptr {pointer}, i64 {index}");
                let old = define!(writer, "load i64, ptr {word}");
                emit!(writer, "store i64 {old}, ptr {word}");
            }
            header.push(format!("ptr {attributes} {pointer}"));
            let is_exclusive = passing.is_noalias() || passing == Passing::ByValue;
            writer.places.push(Place {
                is_exclusive,
                is_writable: passing != Borrowed,
                ..Place::new(pointer, words)
            });
        }
        writer.scope(Writer::body);
        let name = format!("@moves{index}");
        let linkage = dice.pick(&["internal", "internal", "internal", "internal", "", "weak"]);
        let cost = writer.cost;
        text += &writer.finish(&format!("{linkage} void {name}({})", header.join(", ")), "ret void");
        callees.push(Callee { name, parameters, cost });
    }
    let mut writer = Writer::new(dice, plan, runtime, &callees, &weights, 30);
    writer.main();
    text + &writer.finish("i32 @main()", "ret i32 0")
}
