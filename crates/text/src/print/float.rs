//! Floating-point constants: in decimal if LLVM's six digits give the value back, else as bits.

use llume_ir::FloatKind;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Single};

use super::writer::Writer;

impl Writer<'_> {
    pub(super) fn float(&mut self, kind: FloatKind, bits: u128) -> &mut Self {
        match kind {
            FloatKind::Half => self.put("0xH").hex(bits, 4),
            FloatKind::BFloat => self.put("0xR").hex(bits, 4),
            FloatKind::X86Fp80 => self.put("0xK").hex(bits, 20),
            FloatKind::Fp128 => self.put("0xL").hex(bits.rotate_left(64), 32),
            FloatKind::PpcFp128 => self.put("0xM").hex(bits.rotate_left(64), 32),
            FloatKind::Float => self.decimal_or_bits(Single::from_bits(bits), widen(bits as u32)),
            _ => self.decimal_or_bits(Double::from_bits(bits), bits as u64),
        }
    }

    fn decimal_or_bits(&mut self, number: impl Float, bits: u64) -> &mut Self {
        let reads_back = |text: &String| text.parse().map(f64::to_bits) == Ok(bits);
        // LLVM's digits are not always the nearest, so the library that copies its rounding has the last
        // word. It is slow, and need not be asked if even the nearest six digits do not do.
        let nearest = number.is_finite().then(|| format!("{:.5e}", f64::from_bits(bits))).filter(reads_back);
        match nearest.map(|_| format!("{number:#width$.6}", width = 0)).filter(reads_back) {
            Some(text) => self.put(&text),
            None => self.put("0x").hex(bits.into(), (bits | 1).ilog2() / 4 + 1),
        }
    }
}

/// The bits of the `double` with the value of a `float`. A NaN keeps its payload, and stays signalling.
fn widen(bits: u32) -> u64 {
    let float = f32::from_bits(bits);
    if !float.is_nan() {
        return f64::from(float).to_bits();
    }
    u64::from(bits >> 31) << 63 | 0x7ff << 52 | u64::from(bits & 0x7f_ffff) << 29
}
