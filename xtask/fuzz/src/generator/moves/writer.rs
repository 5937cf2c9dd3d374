//! The function that is being written, and the places that it may access.

use super::super::debug_info::DebugInfo;
use super::super::dice::Dice;
use super::super::plan::Plan;
use super::super::runtime::Runtime;
use super::Callee;

/// Some words of live memory.
#[derive(Clone)]
pub(super) struct Place {
    pub pointer: String,
    pub words: u32,
    /// No other place overlaps it, and no callee can find it unless it is passed.
    pub is_exclusive: bool,
    pub is_writable: bool,
    /// It is a stack slot whose lifetime has to be ended.
    pub has_markers: bool,
}

impl Place {
    pub(super) fn new(pointer: String, words: u32) -> Self {
        Self { pointer, words, is_exclusive: true, is_writable: true, has_markers: false }
    }
}

pub(super) struct Writer<'a> {
    pub dice: &'a Dice,
    pub runtime: &'a mut Runtime,
    pub callees: &'a [Callee],
    pub weights: &'a [u32],
    pub places: Vec<Place>,
    /// The places from this index on belong to the current scope.
    pub first_own_place: usize,
    /// The words that are in registers.
    pub values: Vec<String>,
    /// The label of the landing pad that calls unwind to.
    pub pad: Option<String>,
    /// The label of the current basic block.
    pub block: String,
    pub statements_left: u32,
    pub iterations: u32,
    pub cost: u32,
    /// Another thread is running, so this one must not leave the scope in any other way than by its end.
    pub has_thread: bool,
    debug_info: Option<DebugInfo>,
    has_pads: bool,
    slots: String,
    text: String,
    names: u32,
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        dice: &'a Dice,
        plan: &Plan,
        runtime: &'a mut Runtime,
        callees: &'a [Callee],
        weights: &'a [u32],
        statements: u32,
    ) -> Self {
        runtime.add("@spare", || "@spare = global [4 x i64] [i64 1, i64 2, i64 3, i64 4], align 8".into());
        Self {
            debug_info: plan.debug_info.then(|| DebugInfo::new(runtime)),
            dice,
            runtime,
            callees,
            weights,
            places: vec![Place { is_exclusive: false, ..Place::new("@spare".into(), 4) }],
            first_own_place: 0,
            values: Vec::new(),
            pad: None,
            block: "entry".into(),
            statements_left: statements,
            iterations: 1,
            cost: 0,
            has_thread: false,
            has_pads: false,
            slots: String::new(),
            text: String::new(),
            names: 0,
        }
    }

    pub(super) fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    pub(super) fn line(&mut self, instruction: &str) {
        self.cost += self.iterations;
        let location = self.debug_info.as_ref().map(|info| format!(", !dbg {}", info.location(self.names)));
        self.text += &format!("  {instruction}{}\n", location.unwrap_or_default());
    }

    pub(super) fn define(&mut self, instruction: &str) -> String {
        let name = self.fresh("%v");
        self.line(&format!("{name} = {instruction}"));
        name
    }

    pub(super) fn start_block(&mut self, label: &str) {
        self.text += &format!("{label}:\n");
        self.block = label.into();
    }

    /// Fills in a placeholder that an earlier line has.
    pub(super) fn patch(&mut self, placeholder: &str, text: &str) {
        self.text = self.text.replace(placeholder, text);
    }

    /// Calls a function without a result, by `invoke` if there is a landing pad.
    pub(super) fn call(&mut self, callee_and_arguments: &str) {
        match self.pad.clone() {
            None => emit!(self, "call void {callee_and_arguments}"),
            Some(pad) => {
                let next = self.fresh("b");
                emit!(self, "invoke void {callee_and_arguments} to label %{next} unwind label %{pad}");
                self.start_block(&next);
            }
        }
    }

    pub(super) fn start_pad(&mut self, label: &str) -> String {
        self.has_pads = true;
        self.start_block(label);
        self.define("landingpad { ptr, i32 } catch ptr null")
    }

    pub(super) fn require(&mut self, name: &'static str) -> &'static str {
        self.runtime.require(self.dice, name)
    }

    /// A condition that is true in about `eighths` of eight cases, and that no pass can know.
    pub(super) fn coin(&mut self, eighths: u32) -> String {
        let random = define!(self, "call i32 {}()", self.require("@rand"));
        let low = define!(self, "and i32 {random}, 7");
        define!(self, "icmp ult i32 {low}, {eighths}")
    }

    pub(super) fn marker(&mut self, which: &str, slot: &str) {
        let marker = self.runtime.intrinsic("void", &format!("llvm.lifetime.{which}.p0"), "ptr");
        emit!(self, "call {marker}(ptr {slot})");
    }

    /// A stack slot that no statement knows of.
    pub(super) fn hidden_slot(&mut self, words: u32) -> String {
        let pointer = self.fresh("%s");
        self.slots +=
            &format!("  {pointer} = alloca [{words} x i64], align {}\n", self.dice.pick(&[8, 8, 8, 16]));
        pointer
    }

    /// A new stack slot, which lives to the end of the scope.
    pub(super) fn new_slot(&mut self, words: u32) -> Place {
        let place = Place { has_markers: self.dice.chance(80), ..Place::new(self.hidden_slot(words), words) };
        if place.has_markers {
            self.marker("start", &place.pointer);
        }
        if let Some(info) = &self.debug_info {
            self.text += &info.record("declare", &format!("ptr {}", place.pointer));
        }
        self.places.push(place.clone());
        place
    }

    /// A place of at least `words` that `suits`, which is a new slot if there is none.
    pub(super) fn place(&mut self, words: u32, suits: impl Fn(&Place) -> bool) -> Place {
        let fitting: Vec<&Place> =
            self.places.iter().filter(|place| place.words >= words && suits(place)).collect();
        match self.dice.pick_recent(&fitting).cloned() {
            Some(place) => place,
            None => self.new_slot(words + self.dice.below(2)),
        }
    }

    /// A pointer to `words` words somewhere within a place.
    pub(super) fn part(&mut self, place: &Place, words: u32) -> String {
        match self.dice.below(place.words - words + 1) {
            0 => place.pointer.clone(),
            index if self.dice.chance(6) => {
                let condition = self.coin(4);
                let index = define!(self, "select i1 {condition}, i64 {index}, i64 0");
                define!(self, "getelementptr inbounds i64, ptr {}, i64 {index}", place.pointer)
            }
            index => define!(self, "getelementptr inbounds i8, ptr {}, i64 {}", place.pointer, 8 * index),
        }
    }

    /// Ends the life of a place, if the current scope owns it.
    pub(super) fn end(&mut self, pointer: &str) {
        if let Some(index) =
            self.places[self.first_own_place..].iter().position(|place| place.pointer == pointer)
            && self.places.remove(self.first_own_place + index).has_markers
        {
            self.marker("end", pointer);
        }
    }

    /// Runs `body` in a scope: the slots and values that it makes end with it.
    pub(super) fn scope(&mut self, body: impl FnOnce(&mut Self)) {
        let (outer, values) =
            (std::mem::replace(&mut self.first_own_place, self.places.len()), self.values.len());
        body(self);
        while let Some(place) = self.places.get(self.first_own_place) {
            self.end(&place.pointer.clone());
        }
        self.first_own_place = outer;
        self.values.truncate(values);
    }

    /// The definition, with `last` as its last instruction.
    pub(super) fn finish(mut self, header: &str, last: &str) -> String {
        self.line(last);
        let personality = if self.has_pads {
            format!(" personality ptr {}", self.require("@__gxx_personality_v0"))
        } else {
            String::new()
        };
        let subprogram = self.debug_info.map(|info| format!(" !dbg {}", info.subprogram)).unwrap_or_default();
        format!("define {header}{personality}{subprogram} {{\nentry:\n{}{}}}\n", self.slots, self.text)
    }
}
