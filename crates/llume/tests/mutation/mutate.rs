//! Random edits of IR, most of which keep it close enough to valid to get past the first error.

use fastrand::Rng;

/// Tokens at the edges of what the reader takes, with `|` between them.
const TOKENS: &str = "0|1|-1|255|4294967295|4294967296|9223372036854775807|-9223372036854775808|\
    18446744073709551616|0x7FF8000000000000|1.0|undef|poison|null|none|true|zeroinitializer|void|label|token|\
    metadata|ptr|ptr addrspace(1)|i1|i7|i64|i129|half|x86_fp80|{}|[0 x i8]|[4294967295 x i64]|<1 x i1>|\
    <vscale x 2 x ptr>|%0|%4000000000|@0|!0|!{}|!DIExpression()|#0|distinct|volatile|atomic|musttail|inbounds|\
    ...|\"\"|\"|\\|(|)|{|}|[|]|<|>|,|=|*|!|;|/*|:|\n|\0";

/// Applies one edit to `text`. `donor` is another file, to take lines and tokens from.
pub(crate) fn mutate(rng: &mut Rng, text: &mut Vec<u8>, donor: &[u8]) {
    if text.is_empty() || donor.is_empty() {
        return;
    }
    let mut at = rng.usize(..text.len());
    if rng.u8(..8) > 0 {
        // Values and numbers can change without breaking the grammar.
        let is_value = |&at: &usize| text[at] == b'%' || text[at].is_ascii_digit();
        let tries = rng.usize(..20);
        at = (0..tries).map(|_| rng.usize(..text.len())).find(is_value).unwrap_or(at);
    }
    let (token, line) = (around(text, at, is_in_token), around(text, at, is_in_line));
    let any_of =
        |rng: &mut Rng, text: &[u8], belongs| text[around(text, rng.usize(..text.len()), belongs)].to_vec();
    let (target, replacement) = match rng.u8(..23) {
        // A token for a nearby one of its kind: a value for a value, a type for a type.
        0..9 => {
            let kind = |byte: u8| if byte.is_ascii_digit() { b'0' } else { byte };
            let near = &text[at.saturating_sub(600)..text.len().min(at + 600)];
            let mut similar = (0..60).map(|_| any_of(rng, near, is_in_token));
            let similar = similar
                .find(|other| kind(other[0]) == kind(text[token.start]) && *other != text[token.clone()]);
            (token.clone(), similar.unwrap_or_default())
        }
        9..12 => (token, rng.choice(Vec::from_iter(TOKENS.split('|'))).unwrap_or_default().into()),
        12 => (token, any_of(rng, donor, is_in_token)),
        13 => (token.start..token.start, [any_of(rng, donor, is_in_token), b" ".into()].concat()),
        14 => (token, Vec::new()),
        15 => (line, Vec::new()),
        20..23 => {
            let moved: Vec<u8> = text.drain(line.clone()).chain([b'\n']).collect();
            let near = rng.usize(line.start.saturating_sub(200)..=text.len().min(line.start + 200));
            let start = text[..near].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            (start..start, moved)
        }
        16 => (line.start..line.start, [any_of(rng, text, is_in_line), b"\n".into()].concat()),
        17 => (line.start..line.start, [any_of(rng, donor, is_in_line), b"\n".into()].concat()),
        18 => (at..at + 1, vec![rng.u8(..)]),
        _ => (at..text.len(), Vec::new()),
    };
    text.splice(target, replacement);
}

fn is_in_token(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"%@!#$._-".contains(&byte)
}

fn is_in_line(byte: u8) -> bool {
    byte != b'\n'
}

/// The run of bytes around `at` that belong together, or else that one byte.
fn around(text: &[u8], at: usize, belongs: fn(u8) -> bool) -> std::ops::Range<usize> {
    if !belongs(text[at]) {
        return at..at + 1;
    }
    let before = text[..at].iter().rev().take_while(|&&byte| belongs(byte)).count();
    at - before..at + text[at..].iter().take_while(|&&byte| belongs(byte)).count()
}
