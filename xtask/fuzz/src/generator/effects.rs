//! What a function may do, tracked as it is written, so that it can be given true attributes.

use std::ops::{BitOr, BitOrAssign};

use super::Audience;
use super::dice::Dice;

/// The memory that a pointer may be based on. The function's own stack counts as none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Origins(u32);

impl Origins {
    pub(super) const STACK: Self = Self(0);
    /// Globals and the heap.
    pub(super) const OTHER: Self = Self(1 << 30);
    /// Those, and every argument that is captured.
    pub(super) const LOADED: Self = Self(1 << 31);
    pub(super) const ARGUMENTS: Self = Self((1 << 30) - 1);

    pub(super) fn argument(index: usize) -> Self {
        Self(1 << index)
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn is_beyond_arguments(self) -> bool {
        self.meets(Self::OTHER | Self::LOADED)
    }

    /// The same memory as a caller sees it, given what it passed.
    fn for_caller(self, passed: &[Self]) -> Self {
        let arguments = passed.iter().enumerate().filter(|&(index, _)| self.meets(Self::argument(index)));
        arguments.fold(Self(self.0 & !Self::ARGUMENTS.0), |all, (_, &origins)| all | origins)
    }
}

impl BitOr for Origins {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Origins {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Effects {
    pub(super) reads: Origins,
    pub(super) writes: Origins,
    pub(super) captures: Origins,
    pub(super) compares: Origins,
    pub(super) returns: Origins,
    pub(super) reads_hidden: bool,
    pub(super) writes_hidden: bool,
    pub(super) frees: bool,
    pub(super) synchronizes: bool,
    pub(super) throws: bool,
    pub(super) may_not_return: bool,
    pub(super) recurses: bool,
}

impl Effects {
    /// For a function that is not written yet.
    pub(super) fn anything() -> Self {
        let all = Origins(u32::MAX);
        Self {
            reads: all,
            writes: all,
            captures: all,
            compares: all,
            returns: all,
            reads_hidden: true,
            writes_hidden: true,
            frees: true,
            synchronizes: true,
            throws: true,
            may_not_return: true,
            recurses: true,
        }
    }

    pub(super) fn touch_hidden(&mut self) {
        self.reads_hidden = true;
        self.writes_hidden = true;
    }

    /// Code that may do anything but throw or call this function, and that is `given` a pointer.
    pub(super) fn add_unknown_code(&mut self, given: Origins) {
        let touched = given | Origins::OTHER | Origins::LOADED;
        self.reads |= touched;
        self.writes |= touched;
        self.captures |= given;
        self.touch_hidden();
        (self.frees, self.synchronizes, self.may_not_return) = (true, true, true);
    }

    pub(super) fn add_call(&mut self, callee: &Self, passed: &[Origins]) {
        self.reads |= callee.reads.for_caller(passed);
        self.writes |= callee.writes.for_caller(passed);
        self.captures |= callee.captures.for_caller(passed);
        self.compares |= callee.compares.for_caller(passed);
        self.reads_hidden |= callee.reads_hidden;
        self.writes_hidden |= callee.writes_hidden;
        self.frees |= callee.frees;
        self.synchronizes |= callee.synchronizes;
        self.throws |= callee.throws;
        self.may_not_return |= callee.may_not_return;
        self.recurses |= callee.recurses;
    }

    /// `accessed`, with the arguments that a loaded pointer may be a copy of.
    fn widened(&self, accessed: Origins) -> Origins {
        if accessed.meets(Origins::LOADED) { accessed | self.captures } else { accessed }
    }

    /// Each true function attribute in `percent` of all cases. The interpreter can judge some of the
    /// others, so those are dares.
    pub(super) fn function_attributes(&self, dice: &Dice, percent: u32) -> String {
        let mut text = String::new();
        for (name, holds, can_be_judged) in [
            (" nounwind", !self.throws, true),
            (" nofree", !self.frees, true),
            (" norecurse", !self.recurses, true),
            (" nosync", !self.synchronizes, false),
            (" willreturn", !self.may_not_return, false),
            (" mustprogress", !self.may_not_return && dice.chance(30), false),
        ] {
            if holds {
                text += dice.maybe(percent, name);
            } else if can_be_judged {
                text += &dice.dare(name);
            }
        }
        if dice.chance(percent) && !self.synchronizes {
            let (reads, writes) = (self.widened(self.reads), self.widened(self.writes));
            let other = access(reads.is_beyond_arguments(), writes.is_beyond_arguments());
            let arguments = access(reads.meets(Origins::ARGUMENTS), writes.meets(Origins::ARGUMENTS));
            let hidden = access(self.reads_hidden, self.writes_hidden);
            text += &format!(" memory({other}, argmem: {arguments}, inaccessiblemem: {hidden})");
        }
        text
    }

    /// The same for a pointer argument.
    pub(super) fn argument_attributes(
        &self,
        index: usize,
        dice: &Dice,
        percent: u32,
        audience: Audience,
    ) -> String {
        let argument = Origins::argument(index);
        let returned = self.widened(self.returns).meets(argument);
        let mut text = match (self.captures.meets(argument), self.compares.meets(argument), returned) {
            (true, ..) => dice.dare(" captures(none)"),
            (_, false, false) => dice.maybe(percent, " captures(none)").into(),
            (_, true, false) => dice.maybe(percent, " captures(address)").into(),
            (_, false, true) => dice.maybe(percent, " captures(ret: address, provenance)").into(),
            (_, true, true) => dice.maybe(percent, " captures(address, ret: address, provenance)").into(),
        };
        text += &match (self.widened(self.reads).meets(argument), self.widened(self.writes).meets(argument)) {
            (false, false) => dice.maybe(percent, " readnone").into(),
            (true, false) => dice.maybe(percent, " readonly").into(),
            (false, true) => dice.maybe(percent, " writeonly").into(),
            // A false `writeonly` only gives undef, so that dare would not be found out.
            (true, true) => {
                // Nor would a write by way of an integer be found out, and LLVM would act on the attribute.
                let may_go_unseen = audience == Audience::Llvm && self.captures.meets(argument);
                Some(dice.dare(" readonly")).filter(|_| !may_go_unseen).unwrap_or_default()
            }
        };
        if !self.frees || !(self.captures.meets(argument) || self.writes.meets(argument)) {
            text += dice.maybe(percent / 2, " nofree");
        }
        text
    }
}

fn access(reads: bool, writes: bool) -> &'static str {
    match (reads, writes) {
        (false, false) => "none",
        (true, false) => "read",
        (false, true) => "write",
        (true, true) => "readwrite",
    }
}
