//! Damaged files get an error or a module, and never a panic or a hang.
//!
//! `LLUME_BITCODE_FUZZ=1000000` runs that many cases in place of the few thousand that every test run does.

use std::fs;
use std::panic::catch_unwind;

use fastrand::Rng;
use llume_bitcode::{read, to_vec};
use llume_text::to_string;

use super::files;

/// LLVM's files, and the same modules as this crate writes them.
fn samples() -> Vec<Vec<u8>> {
    let of_llvm = files("tests/files", "bc").into_iter().map(|path| fs::read(path).unwrap());
    of_llvm.flat_map(|bytes| [to_vec(&read(&bytes).unwrap()), bytes]).collect()
}

#[test]
fn every_truncation_is_an_error_inside_the_file() {
    let bytes = to_vec(&read(include_bytes!("../files/program.22.bc")).unwrap());
    for length in 4..bytes.len() {
        let error = read(&bytes[..length]).unwrap_err();
        assert!(error.offset <= length && error.message.contains("truncated"), "{length}: {error}");
    }
}

fn damage(bytes: &mut [u8], rng: &mut Rng) {
    let at = rng.usize(4..bytes.len() - 8);
    match rng.u8(..10) {
        // One bit mostly changes one operand, and leaves the records after it readable.
        0..=6 => bytes[at] ^= 1 << rng.u8(..8),
        7 => bytes[at] = rng.u8(..),
        8 => bytes[at..at + rng.usize(1..8)].fill(if rng.bool() { 0 } else { 0xff }),
        _ => bytes.copy_within(at..at + 4, rng.usize(4..at + 1)),
    }
}

/// Tells whether the bytes are a well-formed module.
fn survive(bytes: &[u8]) -> bool {
    let module = match read(bytes) {
        Ok(module) => module,
        Err(error) => {
            assert!(error.offset <= bytes.len(), "{error}");
            return false;
        }
    };
    let (text, written) = (to_string(&module), to_vec(&module));
    let is_valid = llume_verify::verify(&module).is_ok();
    if is_valid {
        assert_eq!(to_string(&read(written).unwrap()).lines().count(), text.lines().count());
    }
    is_valid
}

#[test]
fn damaged_files_are_survived() {
    let cases: u64 = std::env::var("LLUME_BITCODE_FUZZ").map_or(4000, |cases| cases.parse().unwrap());
    let (samples, mut valid, mut failed) = (samples(), 0, Vec::new());
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let mut bytes = samples[rng.usize(..samples.len())].clone();
        (0..rng.u8(1..3)).for_each(|_| damage(&mut bytes, &mut rng));
        match catch_unwind(|| survive(&bytes)) {
            Ok(is_valid) => valid += u64::from(is_valid),
            Err(_) => failed.push(seed),
        }
    }
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    assert!(
        (cases / 20..cases * 19 / 20).contains(&valid),
        "{valid} of {cases} are valid: the damage is ill chosen"
    );
}
