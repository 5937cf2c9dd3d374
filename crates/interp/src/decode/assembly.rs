//! The few uses of inline assembly and of x86 intrinsics whose meaning needs no processor.

use llume_ir::{CallView, InlineAsm};

use super::Decoder;
use crate::arithmetic::Flags;
use crate::arithmetic::integer::{Comparison, Relation, Sign};
use crate::code::{Op, Rare, Regs};
use crate::types::{Decoded, Unsupported};
use crate::word::Word;

/// A statement that changes no register and no memory.
fn is_idle(statement: &str) -> bool {
    let is_comment = statement.starts_with('#') || statement.starts_with("/*") && statement.ends_with("*/");
    is_comment
        || matches!(statement.split_whitespace().next(), None | Some("nop" | "pause" | ".p2align" | ".align"))
}

impl Decoder<'_, '_> {
    pub(super) fn assembly(&mut self, asm: &InlineAsm, call: CallView, result: Regs) -> Decoded {
        let text = String::from_utf8_lossy(&asm.text);
        let statements = || text.split(['\n', ';']).map(str::trim).filter(|statement| !is_idle(statement));
        // Around `cpuid`, a register that the compiler reserves is moved aside and back.
        let is_move =
            |statement: &str| ["mov", "xchg", "push", "pop"].iter().any(|name| statement.starts_with(name));
        match (statements().next(), call.args) {
            (None, _) if result.count == 0 => {}
            // An output that is tied to the only input hides a value from the optimizer.
            (None, &[value]) if asm.constraints.split(|&byte| byte == b',').any(|part| part == b"0") => {
                let value = self.operand(value)?;
                self.copy(Regs { count: value.count.min(result.count), ..result }, value.first);
            }
            // The processor has no optional feature.
            (Some(_), _) if statements().filter(|statement| !is_move(statement)).eq(["cpuid"]) => {
                let from = self.literal(Word::ZERO);
                self.each_lane(result, |to, _| Op::Move { to, from });
            }
            _ => return Err(Unsupported::new("inline assembly")),
        }
        Ok(())
    }

    /// Gives whether the intrinsic is known.
    pub(super) fn x86_intrinsic(&mut self, name: &[u8], arguments: &[Regs], result: Regs) -> bool {
        match (name, arguments) {
            (b"llvm.x86.sse2.pause", _) => {}
            (b"llvm.x86.sse2.pmovmskb.128", &[bytes @ Regs { count: 16, .. }]) => {
                let (signs, b) = (self.temporaries(32), self.literal(Word::ZERO));
                let comparison =
                    Comparison { relation: Relation::LESS, sign: Sign::Signed, flags: Flags::empty() };
                self.each_lane(signs, |to, lane| {
                    let a = if lane < bytes.count { bytes.first.lane(lane) } else { b };
                    Op::Compare { comparison, width: 8, to, a, b }
                });
                self.emit(Rare::Repack { to: result, width: 32, from: signs, from_width: 1 });
            }
            _ => return false,
        }
        true
    }
}
