//! C++'s replaceable `operator new` and `operator delete`, read from their mangled names.

use super::row::*;
use crate::{Alignment, Allocator};

/// What a mangled name says after `new` or `delete`, in the order in which it says it.
struct Form {
    array: bool,
    /// Whether `delete` is told the size. `new` always is.
    sized: bool,
    aligned: bool,
    nothrow: bool,
    hot_cold: bool,
}

enum Abi {
    Itanium,
    Microsoft,
}

/// Describes the operator of this name, if it is one.
pub(super) fn operator(name: &[u8]) -> Option<Row> {
    let mut rest = Cursor(name);
    let (abi, is_new, form) = if rest.eat(&["_Z"]) { itanium(&mut rest) } else { microsoft(&mut rest) }?;
    if !rest.0.is_empty() {
        return None;
    }
    let is_itanium = matches!(abi, Abi::Itanium);
    let family = match (abi, form.array, form.aligned) {
        (Abi::Itanium, false, false) => "_Znwm",
        (Abi::Itanium, false, true) => "_ZnwmSt11align_val_t",
        (Abi::Itanium, true, false) => "_Znam",
        (Abi::Itanium, true, true) => "_ZnamSt11align_val_t",
        (Abi::Microsoft, false, false) => "??2@YAPAXI@Z",
        (Abi::Microsoft, false, true) => "??2@YAPAXIW4align_val_t@std@@@Z",
        (Abi::Microsoft, true, false) => "??_U@YAPAXI@Z",
        (Abi::Microsoft, true, true) => "??_U@YAPAXIW4align_val_t@std@@@Z",
    };
    let (row, flows): (_, &[Flow]) =
        if is_new { (new(family, &form), &[Returns(New)]) } else { (delete(family, &form)?, &[]) };
    Some(if is_itanium { row.flows(flows) } else { row })
}

fn new(family: &'static str, form: &Form) -> Row {
    let params: &[Operand] = match (form.aligned, form.nothrow, form.hot_cold) {
        (false, false, false) => &[SIZE],
        (false, false, true) => &[SIZE, NUM],
        (false, true, false) => &[SIZE, PTR],
        (false, true, true) => &[SIZE, PTR, NUM],
        (true, false, false) => &[SIZE, SIZE],
        (true, false, true) => &[SIZE, SIZE, NUM],
        (true, true, false) => &[SIZE, SIZE, PTR],
        (true, true, true) => &[SIZE, SIZE, PTR, NUM],
    };
    // The default alignment is a setting of the compiler, `-fnew-alignment`, which the IR does not record.
    let alignment = if form.aligned { Alignment::Given(1) } else { Alignment::Unstated };
    let allocator = Allocator::allocating(family).size(0).uninitialized().with_alignment(alignment);
    // When memory runs out it calls the new-handler, which is the program's code.
    if form.nothrow {
        row("", PTR, params, NO_UNWIND).is(allocator)
    } else {
        row("", NON_NULL, params, ANYTHING).is(allocator.never_null())
    }
}

fn delete(family: &'static str, form: &Form) -> Option<Row> {
    let params: &[Operand] = match (form.sized, form.aligned, form.nothrow) {
        (false, false, false) => &[PTR],
        (true, false, false) | (false, true, false) => &[PTR, SIZE],
        (true, true, false) => &[PTR, SIZE, SIZE],
        (false, false, true) => &[PTR, PTR],
        (false, true, true) => &[PTR, SIZE, PTR],
        (true, _, true) => return None,
    };
    Some(row("", VOID, params, NO_UNWIND).is(Allocator::freeing(family, 0)))
}

fn itanium(rest: &mut Cursor) -> Option<(Abi, bool, Form)> {
    let (is_new, array) = rest.choose(&[
        ("nw", (true, false)),
        ("na", (true, true)),
        ("dlPv", (false, false)),
        ("daPv", (false, true)),
    ])?;
    let sized = rest.eat(&["m", "j", "y"]);
    let aligned = rest.eat(&["St11align_val_t"]);
    let nothrow = rest.eat(&["RKSt9nothrow_t"]);
    let hot_cold = is_new && rest.eat(&["12__hot_cold_t"]);
    (sized || !is_new).then_some((Abi::Itanium, is_new, Form { array, sized, aligned, nothrow, hot_cold }))
}

fn microsoft(rest: &mut Cursor) -> Option<(Abi, bool, Form)> {
    let (is_new, array) = rest.choose(&[
        ("??2@YA", (true, false)),
        ("??_U@YA", (true, true)),
        ("??3@YAX", (false, false)),
        ("??_V@YAX", (false, true)),
    ])?;
    let pointer = rest.eat(&["PAX", "PEAX"]);
    let sized = rest.eat(&["I", "_K"]);
    let aligned = rest.eat(&["W4align_val_t@std@@"]);
    // After `align_val_t`, the namespace is a back reference.
    let nothrow =
        rest.eat(&["ABUnothrow_t@std@@", "AEBUnothrow_t@std@@", "ABUnothrow_t@1@", "AEBUnothrow_t@1@"]);
    let form = Form { array, sized, aligned, nothrow, hot_cold: false };
    (pointer && (sized || !is_new) && rest.eat(&["@Z"])).then_some((Abi::Microsoft, is_new, form))
}

struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn eat(&mut self, choices: &[&str]) -> bool {
        choices
            .iter()
            .find_map(|prefix| self.0.strip_prefix(prefix.as_bytes()))
            .map(|rest| self.0 = rest)
            .is_some()
    }

    fn choose<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(prefix, _)| self.eat(&[prefix])).map(|&(_, meaning)| meaning)
    }
}
