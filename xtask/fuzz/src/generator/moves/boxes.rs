//! Allocations that are made, passed about, grown and freed in the ways that libraries do it.

use super::writer::{Place, Writer};

impl Writer<'_> {
    /// One of two versions of a helper, so that some have one caller and some have several.
    fn helper(&mut self, result: &str, stem: &str, parameters: &str, body: &str) -> String {
        let name = format!("@{stem}.{}", self.dice.below(2));
        let linkage = self.dice.pick(&["internal", "internal", "internal", ""]);
        self.runtime.add(&name, || {
            format!("define {linkage} {result} {name}({parameters}) {{\n  {}\n}}", body.replace("; ", "\n  "))
        });
        name
    }

    fn allocate(&mut self, words: u32) -> String {
        let (bytes, malloc) = (8 * words, self.require("@malloc"));
        match self.dice.below(6) {
            0 => define!(self, "call ptr {}(i64 1, i64 {bytes})", self.require("@calloc")),
            1 | 2 => {
                let body = format!(
                    "%box = call ptr {malloc}(i64 {bytes}); store i64 %first, ptr %box; ret ptr %box"
                );
                let result = self.dice.pick(&["ptr", "noalias ptr"]);
                let constructor = self.helper(result, &format!("make{words}"), "i64 %first", &body);
                define!(self, "call ptr {constructor}(i64 {})", self.value())
            }
            _ => define!(self, "call ptr {malloc}(i64 {bytes})"),
        }
    }

    /// The same pointer, after a trip through an aggregate, a slot or another box.
    fn pass_about(&mut self, pointer: String) -> String {
        match self.dice.below(6) {
            0 => {
                let pair = define!(self, "call {{ i32, ptr }} {}(ptr {pointer})", self.require("@wrap"));
                define!(self, "extractvalue {{ i32, ptr }} {pair}, 1")
            }
            1 => {
                let holder = if self.dice.chance(50) {
                    self.hidden_slot(2)
                } else {
                    define!(self, "call ptr @malloc(i64 16)")
                };
                let field = define!(self, "getelementptr inbounds i8, ptr {holder}, i64 8");
                emit!(self, "store ptr {pointer}, ptr {field}");
                let body = "%field = getelementptr inbounds i8, ptr %holder, i64 8; %box = load ptr, ptr %field; store i64 9, ptr %box; ret ptr %box";
                let open = self.helper("ptr", "open", "ptr %holder", body);
                let same = define!(self, "call ptr {open}(ptr {holder})");
                self.dice.pick(&[same, pointer])
            }
            2 => {
                define!(self, "atomicrmw add ptr {pointer}, i64 1 monotonic, align 8");
                pointer
            }
            _ => pointer,
        }
    }

    fn release(&mut self, pointer: &str) {
        let free = self.require("@free");
        match self.dice.below(8) {
            0 => {}
            1 => {
                let release =
                    self.helper("void", "drop", "ptr %box", &format!("call void {free}(ptr %box); ret void"));
                emit!(self, "call void {release}(ptr {pointer})");
            }
            2 => {
                let body = format!(
                    "%box = load ptr, ptr %owner; store ptr null, ptr %owner; call void {free}(ptr %box); ret void"
                );
                let (release, owner) =
                    (self.helper("void", "drop_through", "ptr %owner", &body), self.hidden_slot(1));
                emit!(self, "store ptr {pointer}, ptr {owner}");
                self.call(&format!("{release}(ptr {owner})"));
            }
            _ => emit!(self, "call void {free}(ptr {pointer})"),
        }
    }

    fn with_place(&mut self, place: Place) {
        self.scope(|w| {
            w.places.push(place.clone());
            w.scope(Writer::statements);
            w.show_words(&place);
        });
    }

    pub(super) fn use_box(&mut self) {
        let words = self.dice.between(1, 3);
        let made = self.allocate(words);
        let mut pointer = self.pass_about(made);
        self.with_place(Place::new(pointer.clone(), words));
        if self.dice.chance(25) {
            let words = self.dice.between(1, 4);
            pointer =
                define!(self, "call ptr {}(ptr {pointer}, i64 {})", self.require("@realloc"), 8 * words);
            self.with_place(Place::new(pointer.clone(), words));
        }
        self.release(&pointer);
    }

    /// Hands a box to a global, where the box before it is shown and freed.
    fn keep(&mut self, pointer: &str, words: u32) {
        self.runtime.add("@kept_box", || "@kept_box = global ptr null".into());
        let earlier = define!(self, "load ptr, ptr @kept_box");
        emit!(self, "call void {}(ptr {earlier})", self.require("@free"));
        emit!(self, "store ptr {pointer}, ptr @kept_box");
        let again = define!(self, "load volatile ptr, ptr @kept_box");
        self.show_words(&Place::new(again, words));
    }

    pub(super) fn box_a_slot(&mut self) {
        self.scope(|w| {
            let slot = w.new_slot(w.dice.pick(&[2, 6, 7]));
            w.store_into(&slot);
            match w.dice.below(4) {
                0 => w.scope(Writer::statements),
                1 => w.repeat(|w| w.store_into(&slot)),
                _ => w.store_into(&slot),
            }
            let pointer = define!(w, "call ptr {}(i64 {})", w.require("@malloc"), 8 * slot.words);
            if w.dice.chance(50) {
                let (failed, fail, fine) =
                    (define!(w, "icmp eq ptr {pointer}, null"), w.fresh("b"), w.fresh("b"));
                emit!(w, "br i1 {failed}, label %{fail}, label %{fine}");
                w.start_block(&fail);
                w.show_words(&slot);
                emit!(w, "call void {}(i32 3)", w.require("@exit"));
                emit!(w, "unreachable");
                w.start_block(&fine);
            }
            w.copy(&Place::new(pointer.clone(), slot.words), &slot, slot.words);
            if w.dice.chance(15) {
                w.store_into(&slot);
            }
            w.keep(&pointer, slot.words);
        });
    }

    pub(super) fn keep_box_sometimes(&mut self) {
        let place = Place::new(define!(self, "call ptr {}(i64 16)", self.require("@malloc")), 2);
        self.store_into(&place);
        if self.dice.chance(50) {
            self.with_place(place.clone());
        }
        self.branch(|w| w.keep(&place.pointer, 2), |w| w.release(&place.pointer));
    }

    pub(super) fn replace_box_in_loop(&mut self) {
        let (first, new) = (self.allocate(2), self.fresh("%v"));
        let before = self.block.clone();
        self.repeat(|w| {
            let latch = format!("<latch of {}>", w.block);
            let old = Place::new(define!(w, "phi ptr [ {first}, %{before} ], [ {new}, %{latch} ]"), 2);
            let older = w
                .dice
                .chance(15)
                .then(|| define!(w, "phi ptr [ {first}, %{before} ], [ {}, %{latch} ]", old.pointer));
            emit!(w, "{new} = call ptr @malloc(i64 16)");
            let place = Place::new(new.clone(), 2);
            w.store_into(&place);
            w.copy(&place, &old, 1);
            w.show_words(&old);
            match older {
                Some(older) => w.show_words(&Place::new(older, 2)),
                None => w.release(&old.pointer),
            }
        });
        self.show_words(&Place::new(new.clone(), 2));
        self.release(&new);
    }
}
