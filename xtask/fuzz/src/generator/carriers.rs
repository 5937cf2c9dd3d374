//! Relays: a pointer passes through a chain of helpers that each carry it in another way, and is then called or
//! accessed. A second pointer travels beside it, so that a mix-up of the two shows.
//!
//! Each helper is `ptr @(ptr %p, ptr %other, i64 %one)` and returns `%p`. `%one` is 1, which passes may not know.

use super::builder::Builder;
use super::effects::Origins;
use super::plan::Linkage;
use super::values::{I32, Number};

/// Writes the body of a helper.
type Carrier = fn(&mut Builder<'_>) -> String;

const CARRIERS: &[Carrier] = &[
    |b| b.carry_in_table(),
    |b| b.carry_by_negative_offset(),
    |b| b.carry_in_aggregate(),
    |b| b.carry_in_vector(),
    |b| b.carry_in_integer(),
    |b| b.carry_through_atomic(),
    |b| b.carry_in_varargs(),
    |b| b.carry_by_memcpy(),
    |b| b.carry_byte_by_byte(),
    |b| b.carry_in_exception(),
    |b| b.carry_through_thread(),
    |b| b.carry_through_wrapper(),
];

impl Builder<'_> {
    /// Defines a function that only this relay uses. Gives its name, for which `@` stands in the `head`.
    fn relay_function(&mut self, stem: &str, head: &str, body: &str) -> String {
        let name = self.runtime.fresh_name(stem);
        let linkage = if self.dice.chance(90) { Linkage::Internal } else { Linkage::any(self.dice) };
        self.runtime.define(linkage, &head.replacen('@', &name, 1), body);
        name
    }

    fn relay_variable(&mut self, stem: &str, definition: &str) -> String {
        let name = self.runtime.fresh_name(stem);
        self.runtime.add(&name, || format!("{name} = internal {definition}, align 16"));
        name
    }

    /// Instructions that make `%name` point to 48 bytes on the stack, on the heap or in a variable.
    fn storage(&mut self, name: &str) -> String {
        match self.dice.below(4) {
            0 => format!("%{name} = call ptr {}(i64 48)", self.runtime.require(self.dice, "@malloc")),
            1 => format!(
                "%{name} = getelementptr i8, ptr {}, i64 0",
                self.relay_variable("storage", "global [48 x i8] zeroinitializer")
            ),
            _ => format!("%{name} = alloca [48 x i8], align 16"),
        }
    }

    /// The constant 1, or the same as a value.
    fn one(&self) -> &'static str {
        self.dice.pick(&["1", "%one"])
    }

    pub(super) fn relay_pointer(&mut self) {
        let dice = self.dice;
        self.effects.add_unknown_code(Origins::OTHER);
        let (last, limit) =
            (self.relay_variable("last", "global i32 0"), self.relay_variable("limit", "global i32 2"));
        let is_code = dice.chance(60);
        let mut body = "entry:\n".to_owned();
        let [first, second, other] = [1, 2, 3].map(|number| match is_code {
            true => {
                let written = dice.pick(&[&last, &last, &limit]);
                self.relay_function(
                    "callee",
                    "i32 @()",
                    &format!("store i32 {number}, ptr {written}\nret i32 {number}"),
                )
            }
            false => {
                body += &format!(
                    "{}\nstore i32 {number}, ptr %data{number}\n",
                    self.storage(&format!("data{number}"))
                );
                format!("%data{number}")
            }
        });
        let method = if is_code && dice.chance(30) {
            let head = format!("i32 @(){}", dice.maybe(70, " unnamed_addr"));
            let [spare, extra] = [(); 2].map(|()| self.relay_function("uncalled", &head, "ret i32 9"));
            let row = format!(
                "constant [2 x [2 x ptr]] [[2 x ptr] [ptr {spare}, ptr {first}], [2 x ptr] [ptr {extra}, ptr {second}]]"
            );
            let table = self.relay_variable("methods", &row);
            format!(
                "%row = zext i1 %which to i64\n%entry.0 = getelementptr inbounds [2 x ptr], ptr {table}, i64 %row, i64 1\n%p0 = load ptr, ptr %entry.0"
            )
        } else {
            format!("%p0 = select i1 %which, ptr {first}, ptr {}", dice.pick(&[&first, &second]))
        };
        body += &format!("{method}\n");
        let hops = dice.between(0, 3);
        for hop in 0..hops {
            let carried =
                if dice.chance(1) { self.carry_past_the_budget() } else { dice.pick(CARRIERS)(self) };
            let personality = match carried.contains("landingpad") {
                true => format!(" personality ptr {}", self.runtime.require(dice, "@__gxx_personality_v0")),
                false => String::new(),
            };
            let head = format!("ptr @(ptr %p, ptr %other, i64 %one){personality}");
            let carrier = self.relay_function("carry", &head, &format!("entry:\n{carried}"));
            body += &format!("%p{} = call ptr {carrier}(ptr %p{hop}, ptr {other}, i64 %one)\n", hop + 1);
        }
        let step = match is_code {
            true => format!("%step = call i32 %p{hops}()"),
            false => format!("%step = load i32, ptr %p{hops}\nstore i32 7, ptr {first}"),
        };
        body += &format!(
            "br label %loop\nloop:\n%count = phi i32 [ 0, %entry ], [ %next, %loop ]\n\
             %sum = phi i32 [ 0, %entry ], [ %total, %loop ]\n%bound = load i32, ptr {limit}\n{step}\n\
             %part = mul i32 %step, %bound\n%total = add i32 %sum, %part\n%next = add i32 %count, 1\n\
             %more = icmp ult i32 %next, 2\nbr i1 %more, label %loop, label %done\ndone:\n\
             %seen = load i32, ptr {last}\n%result = add i32 %total, %seen\nret i32 %result"
        );
        let relay = self.relay_function("relay", "i32 @(i1 %which, i64 %one)", &body);
        let one = define!(self, "select i1 {}, i64 0, i64 1", self.never());
        let result = define!(self, "call i32 {relay}(i1 {}, i64 {one})", self.condition());
        self.cost += 150 * self.iterations;
        self.keep(Number::exact(result, I32), 100);
    }

    fn carry_in_table(&mut self) -> String {
        let flags = self.dice.pick(&["", "inbounds", "inbounds nuw"]);
        format!(
            "{}\n%in = getelementptr {flags} [3 x ptr], ptr %table, i64 {}, i64 1\nstore ptr %p, ptr %in\n\
             %beside = getelementptr {flags} [3 x ptr], ptr %table, i64 {}, i64 2\nstore ptr %other, ptr %beside\n\
             %row = getelementptr {flags} [3 x ptr], ptr %table, i64 {}\n\
             %out = getelementptr {flags} ptr, ptr %row, i64 {}\n%q = load ptr, ptr %out\nret ptr %q",
            self.storage("table"),
            self.one(),
            self.one(),
            self.one(),
            self.one(),
        )
    }

    fn carry_by_negative_offset(&mut self) -> String {
        let back = self.dice.pick(&[
            "ptr, ptr %inner, i64 -1",
            "ptr, ptr %inner, i64 %minus",
            "[0 x ptr], ptr %inner, i64 0, i64 %minus",
        ]);
        format!(
            "{}\n%inner = getelementptr inbounds i8, ptr %outer, i64 8\nstore ptr %p, ptr %outer\n\
             store ptr %other, ptr %inner\n%minus = sub i64 0, %one\n%back = getelementptr inbounds {back}\n\
             %q = load ptr, ptr %back\nret ptr %q",
            self.storage("outer")
        )
    }

    fn carry_in_aggregate(&mut self) -> String {
        let (ty, place, beside) = self.dice.pick(&[
            ("{ ptr, ptr }", "1", "0"),
            ("{ i32, { ptr, i8, ptr } }", "1, 0", "1, 2"),
            ("<{ i8, ptr, ptr }>", "2", "1"),
            ("[3 x ptr]", "1", "2"),
        ]);
        let build = format!(
            "%half = insertvalue {ty} zeroinitializer, ptr %p, {place}\n%whole = insertvalue {ty} %half, ptr %other, {beside}"
        );
        if self.dice.chance(50) {
            let same =
                self.relay_function("same", &format!("{ty} @({ty} %value)"), &format!("ret {ty} %value"));
            return format!(
                "{build}\n%again = call {ty} {same}({ty} %whole)\n%q = extractvalue {ty} %again, {place}\nret ptr %q"
            );
        }
        let body =
            format!("%value = load {ty}, ptr %copy\n%q = extractvalue {ty} %value, {place}\nret ptr %q");
        let unpack = self.relay_function("unpack", &format!("ptr @(ptr byval({ty}) align 8 %copy)"), &body);
        format!(
            "{}\n{build}\nstore {ty} %whole, ptr %slot\n%q = call ptr {unpack}(ptr byval({ty}) align 8 %slot)\nret ptr %q",
            self.storage("slot")
        )
    }

    fn carry_in_vector(&mut self) -> String {
        let onward = match self.dice.below(3) {
            0 => "%moved = shufflevector <2 x ptr> %both, <2 x ptr> poison, <2 x i32> <i32 1, i32 1>".into(),
            1 => "%bits = ptrtoint <2 x ptr> %both to <2 x i64>\n%moved = inttoptr <2 x i64> %bits to <2 x ptr>".into(),
            _ => format!("{}\nstore <2 x ptr> %both, ptr %slot, align 8\n%moved = load <2 x ptr>, ptr %slot, align 8", self.storage("slot")),
        };
        format!(
            "%half = insertelement <2 x ptr> zeroinitializer, ptr %other, i64 0\n\
             %both = insertelement <2 x ptr> %half, ptr %p, i64 {}\n{onward}\n\
             %q = extractelement <2 x ptr> %moved, i64 {}\nret ptr %q",
            self.one(),
            self.one()
        )
    }

    fn carry_in_integer(&mut self) -> String {
        let (encode, decode) = self.dice.pick(&[
            ("or i64 %address, 1", "and i64 %loaded, -2"),
            ("or i64 %address, 72057594037927936", "and i64 %loaded, 72057594037927935"),
            ("xor i64 %address, %key", "xor i64 %loaded, %key"),
            ("sub i64 %key, %address", "sub i64 %key, %loaded"),
            ("shl i64 %address, 3", "lshr i64 %loaded, 3"),
        ]);
        format!(
            "{}\n%address = ptrtoint ptr %p to i64\n%key = ptrtoint ptr %other to i64\n%encoded = {encode}\n\
             store i64 %encoded, ptr %slot\n%loaded = load i64, ptr %slot\n%decoded = {decode}\n\
             %q = inttoptr i64 %decoded to ptr\nret ptr %q",
            self.storage("slot")
        )
    }

    fn carry_through_atomic(&mut self) -> String {
        let put = self.dice.pick(&[
            "store atomic ptr %p, ptr %slot release, align 8",
            "%old = atomicrmw xchg ptr %slot, ptr %p seq_cst",
            "%old = cmpxchg ptr %slot, ptr null, ptr %p seq_cst seq_cst",
        ]);
        let take = self.dice.pick(&[
            "%q = load atomic ptr, ptr %slot acquire, align 8",
            "%q = atomicrmw xchg ptr %slot, ptr null seq_cst",
            "%pair = cmpxchg ptr %slot, ptr null, ptr %other seq_cst seq_cst\n%q = extractvalue { ptr, i1 } %pair, 0",
        ]);
        format!("{}\nstore ptr null, ptr %slot\n{put}\n{take}\nret ptr %q", self.storage("slot"))
    }

    fn carry_in_varargs(&mut self) -> String {
        let first_extra = self.runtime.require(self.dice, "@first_extra");
        format!("%q = call ptr (i32, ...) {first_extra}(i32 0, ptr %p, ptr %other)\nret ptr %q")
    }

    fn carry_by_memcpy(&mut self) -> String {
        let name = self.dice.pick(&["llvm.memcpy.p0.p0.i64", "llvm.memmove.p0.p0.i64"]);
        let copy = self.runtime.intrinsic("void", name, "ptr, ptr, i64, i1");
        let (start, length) = (self.dice.pick(&[0, 3, 8, 16]), self.dice.pick(&["16", "%length"]));
        format!(
            "{}\n{}\nstore ptr %other, ptr %from\n%in = getelementptr i8, ptr %from, i64 8\nstore ptr %p, ptr %in\n\
             %length = shl i64 %one, 4\n%start = getelementptr i8, ptr %to, i64 {start}\n\
             call {copy}(ptr %start, ptr %from, i64 {length}, i1 false)\n\
             %out = getelementptr i8, ptr %start, i64 8\n%q = load ptr, ptr %out, align 1\nret ptr %q",
            self.storage("from"),
            self.storage("to")
        )
    }

    fn carry_byte_by_byte(&mut self) -> String {
        let (ty, pieces) = self.dice.pick(&[("i8", 8), ("i8", 8), ("i32", 2), ("i64", 1)]);
        format!(
            "{}\n{}\nstore ptr %p, ptr %from\nbr label %copy\ncopy:\n%i = phi i64 [ 0, %entry ], [ %next, %copy ]\n\
             %source = getelementptr inbounds {ty}, ptr %from, i64 %i\n%target = getelementptr inbounds {ty}, ptr %to, i64 %i\n\
             %piece = load {ty}, ptr %source\nstore {ty} %piece, ptr %target\n%next = add i64 %i, 1\n\
             %more = icmp ult i64 %next, {pieces}\nbr i1 %more, label %copy, label %done\ndone:\n\
             %q = load ptr, ptr %to\nret ptr %q",
            self.storage("from"),
            self.storage("to")
        )
    }

    fn carry_in_exception(&mut self) -> String {
        let [allocate, throw, type_info, begin, end] =
            ["@__cxa_allocate_exception", "@__cxa_throw", "@_ZTIi", "@__cxa_begin_catch", "@__cxa_end_catch"]
                .map(|name| self.runtime.require(self.dice, name));
        format!(
            "%thrown = call ptr {allocate}(i64 8)\nstore ptr %p, ptr %thrown\n\
             invoke void {throw}(ptr %thrown, ptr {type_info}, ptr null) to label %never unwind label %catch\n\
             never:\nunreachable\ncatch:\n%pad = landingpad {{ ptr, i32 }} catch ptr null\n\
             %header = extractvalue {{ ptr, i32 }} %pad, 0\n%caught = call ptr {begin}(ptr %header)\n\
             %q = load ptr, ptr %caught\ncall void {end}()\nret ptr %q"
        )
    }

    fn carry_through_thread(&mut self) -> String {
        let [create, join] =
            ["@pthread_create", "@pthread_join"].map(|name| self.runtime.require(self.dice, name));
        let worker = self.relay_function("fetch", "ptr @(ptr %slot)", "%q = load ptr, ptr %slot\nret ptr %q");
        format!(
            "%thread = alloca i64\n%result = alloca ptr\n{}\nstore ptr %p, ptr %slot\n\
             call i32 {create}(ptr %thread, ptr null, ptr {worker}, ptr %slot)\n%id = load i64, ptr %thread\n\
             call i32 {join}(i64 %id, ptr %result)\n%q = load ptr, ptr %result\nret ptr %q",
            self.storage("slot")
        )
    }

    fn carry_through_wrapper(&mut self) -> String {
        let [malloc, realloc] = ["@malloc", "@realloc"].map(|name| self.runtime.require(self.dice, name));
        let body = format!("%new = call ptr {malloc}(i64 8)\nstore ptr %value, ptr %new\nret ptr %new");
        let wrap = self.relay_function("box", "ptr @(ptr %value)", &body);
        format!(
            "%mine = call ptr {wrap}(ptr %p)\n%theirs = call ptr {wrap}(ptr %other)\n\
             %grown = call ptr {realloc}(ptr %mine, i64 32)\n%q = load ptr, ptr %grown\nret ptr %q"
        )
    }

    /// So many objects meet in one set that the points-to analysis merges them.
    fn carry_past_the_budget(&mut self) -> String {
        let crowd: String =
            (0..300).map(|n| format!("%o{n} = alloca ptr\nstore volatile ptr %o{n}, ptr %cell\n")).collect();
        format!(
            "%cell = alloca ptr\n{crowd}%any = load volatile ptr, ptr %cell\nstore ptr %p, ptr %any\n%q = load ptr, ptr %o299\nret ptr %q"
        )
    }
}
