//! Small scenes in which something happens that the code at hand does not show: memory is released or changes
//! its type, a callee leaves by `longjmp`, a thread is cancelled, or the library calls back.
//!
//! Each scene has helper functions of its own, whose linkage and attributes vary.

use super::Audience;
use super::builder::Builder;
use super::effects::Origins;
use super::function::CHECKSUM;
use super::objects::Ending;
use super::partner::Request;
use super::plan::Linkage;
use super::values::{BOOL, I8, I32, I64, Number, Target, Type};

/// A loop with a load through `%p`. The load never runs, because `%loads`, which stands for `GUARD`, is false.
const GUARDED_LOADS: &str = "br label %loop
loop:
%count = phi i32 [ 0, %entry ], [ %next, %latch ]
%sum = phi i32 [ %first, %entry ], [ %total, %latch ]
%loads = GUARD
br i1 %loads, label %use, label %latch
use:
%value = load i32, ptr %p, align 4
br label %latch
latch:
%part = phi i32 [ %value, %use ], [ 1, %loop ]
%total = add i32 %sum, %part
%next = add i32 %count, 1
%more = icmp ult i32 %next, %iterations
br i1 %more, label %loop, label %done
done:
ret i32 %total";

impl Builder<'_> {
    /// Defines a helper that only this scene uses. Gives its name, for which `@` stands in the `head`.
    /// A `$` there is the place for `noinline`.
    pub(super) fn helper(&mut self, linkage: Linkage, stem: &str, head: &str, body: &str) -> String {
        let name = self.runtime.fresh_name(stem);
        let head = head.replacen('@', &name, 1).replacen('$', self.dice.maybe(75, " noinline"), 1);
        self.runtime.define(linkage, &head, body);
        name
    }

    /// Instructions that free or unmap `%p`, in plain sight or not.
    fn release(&mut self, is_mapped: bool) -> String {
        let dice = self.dice;
        let direct = match is_mapped {
            true => format!("call i32 {}(ptr %p, i64 4096)", self.runtime.require(dice, "@munmap")),
            false => format!("call void {}(ptr %p)", self.runtime.require(dice, "@free")),
        };
        let request = if is_mapped { Request::UnmapItem } else { Request::FreeItem };
        if self.plan.partner.as_ref().is_some_and(|partner| partner.requests.contains(&request))
            && dice.chance(70)
        {
            let kind = request as u32;
            return format!(
                "store i32 {kind}, ptr @request.kind\nstore ptr %p, ptr @request.item\ncall void @meet(ptr @turn)"
            );
        }
        let (linkage, body) =
            (dice.pick(&[Linkage::Weak, Linkage::any(dice)]), format!("{direct}\nret void"));
        match dice.below(6) {
            0 => direct,
            1 | 2 => {
                format!("call void {}(ptr %p)", self.helper(linkage, "give_back", "void @(ptr %p)$", &body))
            }
            3 | 4 => {
                let (function, cell) = (
                    self.helper(linkage, "give_back", "void @(ptr %p)$", &body),
                    self.runtime.fresh_name("releaser"),
                );
                self.runtime.add(&cell, || format!("{cell} = global ptr {function}"));
                format!("%releaser = load volatile ptr, ptr {cell}\ncall void %releaser(ptr %p)")
            }
            _ => {
                let mailbox = self.runtime.require(dice, "@mailbox");
                let function = self.helper(
                    linkage,
                    "give_back",
                    "void @()$",
                    &format!("%p = load ptr, ptr {mailbox}\n{body}"),
                );
                format!("store ptr %p, ptr {mailbox}\ncall void {function}()")
            }
        }
    }

    /// A parameter or a result is accessed and then released, ahead of loads that a guard keeps from running.
    pub(super) fn release_before_guarded_loads(&mut self) {
        let (dice, is_mapped) = (self.dice, self.dice.chance(60));
        self.effects.add_unknown_code(Origins::OTHER);
        let allocation = match is_mapped {
            true => format!(
                "{}(ptr null, i64 4096, i32 3, i32 34, i32 -1, i64 0)",
                self.runtime.require(dice, "@mmap")
            ),
            false => format!("{}(i64 16)", self.runtime.require(dice, "@malloc")),
        };
        let body =
            format!("%p = call ptr {allocation}\nstore i32 {}, ptr %p, align 4\nret ptr %p", dice.below(100));
        let obtain = self.helper(Linkage::any(dice), "obtain", "ptr @()$", &body);
        let first = dice.pick(&["load i32, ptr %p, align 4", "load i32, ptr %p, align 4", "add i32 2, 3"]);
        let guard =
            dice.pick(&["icmp ugt i32 %sum, 1000", "icmp eq i32 %sum, -1", "icmp ugt i32 %iterations, 9"]);
        let body = format!(
            "%first = {first}\n{}\n{}",
            self.release(is_mapped),
            GUARDED_LOADS.replace("GUARD", guard)
        );
        let iterations = define!(self, "select i1 {}, i32 2, i32 3", self.never());
        let sum = if dice.chance(35) {
            let body = format!("entry:\n%p = call ptr {obtain}()\n{body}");
            let user = self.helper(Linkage::any(dice), "use_up", "i32 @(i32 %iterations)$", &body);
            define!(self, "call i32 {user}(i32 {iterations})")
        } else {
            // A front end may say these, since they hold at the call. LLVM would crash the program.
            let promise = match body.contains("@meet") {
                _ if self.plan.audience == Audience::Llvm => "",
                true => dice.maybe(50, " noalias nofree dereferenceable(4) align 4"),
                false => dice.maybe(10, " dereferenceable(4) align 4"),
            };
            let head = format!("i32 @(ptr{promise} %p, i32 %iterations)$");
            let user = self.helper(Linkage::any(dice), "use_up", &head, &format!("entry:\n{body}"));
            define!(self, "call i32 {user}(ptr {}, i32 {iterations})", define!(self, "call ptr {obtain}()"))
        };
        self.cost += if is_mapped { 320 } else { 60 } * self.iterations;
        self.keep(Number::exact(sum, I32), 100);
    }

    /// The second page of a mapping is accessed and then unmapped, and the first is passed on.
    pub(super) fn shrink_mapping(&mut self) {
        let dice = self.dice;
        let [map, unmap] = ["@mmap", "@munmap"].map(|name| self.runtime.require(dice, name));
        let body = format!(
            "%tail = getelementptr i8, ptr %p, i64 4096\ncall i32 {unmap}(ptr %tail, i64 4096)\nret void"
        );
        let trim = self.helper(Linkage::any(dice), "trim", "void @(ptr %p)$", &body);
        let peek =
            self.helper(Linkage::Internal, "peek", "i8 @(ptr %p)$", "%byte = load i8, ptr %p\nret i8 %byte");
        let body = format!(
            "%second = getelementptr inbounds i8, ptr %p, i64 4096\nstore i8 1, ptr %second\ncall void {trim}(ptr %p)\n\
             store i8 %value, ptr %p\n%byte = call i8 {peek}(ptr %p)\nret i8 %byte"
        );
        let (shrink, value) =
            (self.helper(Linkage::any(dice), "shrink", "i8 @(ptr %p, i8 %value)$", &body), self.exact(I8));
        self.effects.add_unknown_code(Origins::OTHER);
        self.cost += 600 * self.iterations;
        let pages = define!(self, "call ptr {map}(ptr null, i64 8192, i32 3, i32 34, i32 -1, i64 0)");
        let seen = define!(self, "call i8 {shrink}(ptr {pages}, {value})");
        emit!(self, "call i32 {unmap}(ptr {pages}, i64 4096)");
        self.keep(Number::exact(seen, I8), 100);
    }

    /// Ends the program with an exception that nothing catches. So a cleanup does not run, and neither does the
    /// code that follows both it and the call, and that would be undefined.
    pub(super) fn throw_uncaught(&mut self) {
        let dice = self.dice;
        let [throw, personality] =
            ["@throw_unless", "@__gxx_personality_v0"].map(|it| self.runtime.require(dice, it));
        let body = format!(
            "br label %loop\nloop:\n%count = phi i32 [ 0, %0 ], [ %next, %join ]\n\
             invoke void {throw}(i1 %fine) willreturn to label %join unwind label %pad\n\
             pad:\n%thrown = landingpad {{ ptr, i32 }} cleanup\nbr label %join\n\
             join:\n%step = udiv i32 100, %divisor\n%next = add i32 %count, %step\n%more = icmp ult i32 %next, 200\n\
             br i1 %more, label %loop, label %done\ndone:\nret i32 %next"
        );
        let head = format!("i32 @(i1 %fine, i32 %divisor)$ personality ptr {personality}");
        let (last, fine) = (self.helper(Linkage::any(dice), "last", &head, &body), self.never());
        self.effects.add_unknown_code(Origins::OTHER);
        self.effects.throws = true;
        let result =
            define!(self, "call i32 {last}(i1 {fine}, i32 {})", define!(self, "zext i1 {fine} to i32"));
        self.show(&Number::exact(result, I32));
    }

    /// Stores give eight bytes one type and then another. Each load has the type of the store that it sees.
    pub(super) fn change_type(&mut self) {
        let (dice, budget) = (self.dice, std::mem::take(&mut self.budget));
        let object = self.hiding(|builder| builder.heap_object(Target::Data(8), Ending::Freed));
        let pointers = [object.name.clone(), self.disguise(&object).name];
        self.effects.reads |= object.origins;
        self.effects.writes |= object.origins;
        let root = self.runtime.node(|_| r#"!{!"changing types"}"#.into());
        let tags = ["long", "double"].map(|name| {
            let ty = self.runtime.node(|_| format!("!{{!\"{name}\", {root}, i64 0}}"));
            self.runtime.node(|_| format!("!{{{ty}, {ty}, i64 0}}"))
        });
        let (invariant, never) = (self.exact(I64), self.never());
        let (zero, varies) = (define!(self, "zext i1 {never} to i64"), dice.chance(40));
        // Each type is accessed through a pointer of its own, so only the tags tell the two apart.
        let place = |builder: &mut Self, ty: usize| {
            let mut pointer = pointers[ty].clone();
            if varies {
                let sum = Number::exact(builder.read(CHECKSUM), Type::Int(builder.plan.width));
                let offset = define!(builder, "and {}, {zero}", builder.resize(&sum, I64));
                pointer = define!(builder, "getelementptr i64, ptr {pointer}, i64 {offset}");
            }
            format!("ptr {pointer}, align 8, !tbaa {}", tags[ty])
        };
        let load =
            |builder: &mut Self, ty| Number::exact(define!(builder, "load i64, {}", place(builder, ty)), I64);
        let (mut current, iterations) = (dice.below(2) as usize, dice.between(1, 3));
        emit!(self, "store {invariant}, {}", place(self, current));
        let mut used_afterwards = Vec::new();
        let mut accesses = |builder: &mut Self| {
            let (first_type, begins_with_load) = (current, dice.chance(40));
            for step in 0..dice.between(2, 4) {
                let is_load = if step == 0 { begins_with_load } else { dice.chance(30) };
                if is_load {
                    let seen = load(builder, current);
                    if dice.chance(60) { used_afterwards.push(seen) } else { builder.observe(&seen) }
                } else {
                    current = if dice.chance(85) { 1 - current } else { current };
                    let value = if dice.chance(50) { builder.variable(I64) } else { invariant.clone() };
                    let value = define!(builder, "add {value}, {}", step + 1);
                    emit!(builder, "store i64 {value}, {}", place(builder, current));
                }
            }
            if begins_with_load && iterations > 1 && current != first_type {
                current = first_type;
                emit!(builder, "store i64 {}, {}", dice.below(50), place(builder, current));
            }
            // The checksum changes in each iteration, and so the addresses seem to.
            builder.observe(&invariant);
        };
        if self.may_loop() && dice.chance(80) {
            let count = Number::exact(define!(self, "add i64 {zero}, {iterations}"), I64);
            self.repeat(&count, false, &mut accesses);
        } else {
            accesses(self);
        }
        self.budget = budget;
        let last = load(self, current);
        used_afterwards.into_iter().chain([last]).for_each(|seen| self.observe(&seen));
    }

    /// A function stores through its parameter, and a `nounwind` callee leaves by `longjmp` before it stores again.
    pub(super) fn store_before_jump(&mut self) {
        let dice = self.dice;
        let [setjmp, longjmp, point] =
            ["@_setjmp", "@longjmp", "@bail_point"].map(|it| self.runtime.require(dice, it));
        let mostly_internal = || if dice.chance(80) { Linkage::Internal } else { Linkage::any(dice) };
        let body = format!(
            "br i1 %fails, label %jump, label %done\njump:\ncall void {longjmp}(ptr {point}, i32 1)\nunreachable\ndone:\nret void"
        );
        let bail = self.helper(Linkage::any(dice), "bail", "void @(i1 %fails) nounwind$", &body);
        let body = match dice.chance(60) {
            true => format!(
                "store i8 1, ptr %state\ncall void {bail}(i1 %fails)\nstore i8 2, ptr %state\nret void"
            ),
            false => format!(
                "br label %loop\nloop:\n%count = phi i8 [ 1, %0 ], [ %next, %loop ]\nstore i8 %count, ptr %state\n\
                 %is_second = icmp eq i8 %count, 2\n%leaves = and i1 %fails, %is_second\ncall void {bail}(i1 %leaves)\n\
                 %next = add i8 %count, 1\n%more = icmp ult i8 %next, 4\nbr i1 %more, label %loop, label %done\ndone:\nret void"
            ),
        };
        const HEAD: &str = "void @(ptr %state, i1 %fails) nounwind$";
        let mut work = self.helper(mostly_internal(), "work", HEAD, &body);
        if dice.chance(25) {
            work = self.helper(
                mostly_internal(),
                "relay",
                HEAD,
                &format!("call void {work}(ptr %state, i1 %fails)\nret void"),
            );
        }
        // The memory belongs to the function that is jumped to, or to its caller.
        let (pointer, before, after) = match dice.chance(50) {
            true => (
                "%own",
                format!("%own = call ptr {}(i64 1)", self.runtime.require(dice, "@malloc")),
                "%last = load i8, ptr %own\nstore i8 %last, ptr %state",
            ),
            false => ("%state", String::new(), ""),
        };
        let body = format!(
            "{before}\nstore i8 9, ptr {pointer}\n%pass = call i32 {setjmp}(ptr {point}) returns_twice\n\
             %is_first = icmp eq i32 %pass, 0\nbr i1 %is_first, label %run, label %done\n\
             run:\ncall void {work}(ptr {pointer}, i1 %fails)\nbr label %done\ndone:\n{after}\nret void"
        );
        let protect = self.helper(mostly_internal(), "protect", HEAD, &body);
        let fails =
            if dice.chance(70) { define!(self, "xor i1 {}, true", self.never()) } else { self.condition() };
        let state = self.hiding(|builder| builder.object(Target::Data(8)));
        self.effects.add_unknown_code(state.origins);
        self.cost += 30 * self.iterations;
        emit!(self, "call void {protect}(ptr {}, i1 {fails})", state.name);
        let seen = define!(self, "load i8, ptr {}", state.name);
        self.keep(Number::exact(seen, I8), 100);
    }

    /// A function stores through its parameter where that equals a global, which LLVM then puts in the parameter's place.
    pub(super) fn store_to_equal_global(&mut self) {
        let dice = self.dice;
        let log = self.runtime.fresh_name("log");
        self.runtime.add(&log, || format!("{log} = internal global i32 0"));
        let test = match dice.chance(50) {
            true => format!("icmp eq ptr %p, {log}"),
            false => {
                let body = match dice.chance(50) {
                    true => "%same = icmp eq ptr %a, %b\nret i1 %same",
                    false => {
                        "%ge = icmp uge ptr %a, %b\n%le = icmp ule ptr %a, %b\n%same = and i1 %ge, %le\nret i1 %same"
                    }
                };
                format!(
                    "call i1 {}(ptr %p, ptr {log})",
                    self.helper(Linkage::any(dice), "same", "i1 @(ptr %a, ptr %b)", body)
                )
            }
        };
        let body = format!(
            "%before = load i32, ptr %p\n%is_log = {test}\nbr i1 %is_log, label %hit, label %done\n\
             hit:\nstore i32 %x, ptr %p\nbr label %done\n\
             done:\n%after = load i32, ptr %p\n%added = sub i32 %after, %before\nret i32 %added"
        );
        // A front end may say these, since they are true. LLVM would miscompile the program.
        let percent = if self.plan.audience == Audience::Llvm { 0 } else { 30 };
        let (promise, memory) =
            (dice.maybe(percent, " noalias"), dice.maybe(percent, " memory(argmem: readwrite)"));
        let head = format!("i32 @(ptr{promise} %p, i32 %x)${memory}");
        let count = self.helper(Linkage::Internal, "count", &head, &body);
        let body = format!(
            "%other = alloca i32\nstore i32 5, ptr %other\n%none = call i32 {count}(ptr %other, i32 %x)\n\
             %some = call i32 {count}(ptr {log}, i32 %x)\n%sum = add i32 %none, %some\nret i32 %sum"
        );
        let (both, x) = (self.helper(Linkage::any(dice), "both", "i32 @(i32 %x)$", &body), self.exact(I32));
        self.effects.add_unknown_code(Origins::OTHER);
        self.cost += 30 * self.iterations;
        let seen = define!(self, "call i32 {both}({x})");
        self.keep(Number::exact(seen, I32), 100);
    }

    /// A thread cancels itself, and a cleanup writes while it unwinds out of a function of the library.
    pub(super) fn cancel_thread(&mut self) {
        let dice = self.dice;
        let points = [
            ("void @pthread_testcancel()", "void @pthread_testcancel()"),
            ("void @pthread_exit(ptr)", "void @pthread_exit(ptr null)"),
            ("i32 @usleep(i32)", "i32 @usleep(i32 1)"),
            ("i64 @read(i32, ptr, i64)", "i64 @read(i32 0, ptr %given, i64 1)"),
            ("i64 @write(i32, ptr, i64)", "i64 @write(i32 1, ptr %given, i64 0)"),
            // LLVM takes the rest not to unwind.
            ("i32 @getchar()", "i32 @getchar()"),
            ("i32 @__isoc99_scanf(ptr, ...)", "i32 (ptr, ...) @__isoc99_scanf(ptr @format)"),
            ("i32 @fflush(ptr)", "i32 @fflush(ptr null)"),
        ];
        let (prototype, point) =
            dice.pick(if self.plan.audience == Audience::Llvm { &points[..5] } else { &points });
        for prototype in [prototype, "i64 @pthread_self() nounwind", "i32 @pthread_cancel(i64) nounwind"] {
            self.runtime.declare(prototype);
        }
        let [create, join, thread, personality, _] =
            ["@pthread_create", "@pthread_join", "@thread", "@__gxx_personality_v0", "@format"]
                .map(|name| self.runtime.require(dice, name));
        let point = match dice.chance(40) {
            true => {
                let body = format!("call {point}\nret void");
                format!(
                    "void {}(ptr %given)",
                    self.helper(Linkage::any(dice), "pause", "void @(ptr %given) uwtable$", &body)
                )
            }
            false => point.into(),
        };
        let body = format!(
            "%self = call i64 @pthread_self()\ncall i32 @pthread_cancel(i64 %self)\ninvoke {point} to label %done unwind label %pad\n\
             done:\nret ptr null\npad:\n%thrown = landingpad {{ ptr, i32 }} cleanup\nstore i8 99, ptr %given\nresume {{ ptr, i32 }} %thrown"
        );
        let head = format!("ptr @(ptr %given) uwtable personality ptr {personality}");
        let doomed = self.helper(Linkage::any(dice), "doomed", &head, &body);
        let status = self.hiding(|builder| builder.object(Target::Data(8)));
        self.effects.add_unknown_code(status.origins);
        self.cost += 30 * self.iterations;
        emit!(self, "call i32 {create}(ptr {thread}, ptr null, ptr {doomed}, ptr {})", status.name);
        emit!(self, "call i32 {join}(i64 {}, ptr null)", define!(self, "load i64, ptr {thread}"));
        let seen = define!(self, "load i8, ptr {}", status.name);
        self.keep(Number::exact(seen, I8), 100);
    }

    /// A function that only reads asks the allocator about an allocation, which must then stay on the heap.
    pub(super) fn ask_allocator(&mut self) {
        let dice = self.dice;
        self.runtime.declare("i64 @malloc_usable_size(ptr) nounwind");
        let head = format!("i64 @(ptr %p){}$", dice.maybe(80, " nounwind willreturn memory(read)"));
        let capacity = self.helper(
            Linkage::any(dice),
            "capacity",
            &head,
            "%size = call i64 @malloc_usable_size(ptr %p)\nret i64 %size",
        );
        let [malloc, free] = ["@malloc", "@free"].map(|name| self.runtime.require(dice, name));
        self.effects.add_unknown_code(Origins::OTHER);
        let allocation = define!(self, "call ptr {malloc}(i64 24)");
        let size = define!(self, "call i64 {capacity}(ptr {allocation})");
        emit!(self, "call void {free}(ptr {allocation})");
        let is_enough = define!(self, "icmp uge i64 {size}, 24");
        self.keep(Number::exact(is_enough, BOOL), 100);
    }

    /// An `operator new` fails, and runs a new-handler that writes a global.
    pub(super) fn fail_to_allocate(&mut self) {
        const SET_HANDLER: &str = "ptr @_ZSt15set_new_handlerPFvvE";
        let dice = self.dice;
        self.runtime.declare(&format!("{SET_HANDLER}(ptr) nounwind"));
        self.runtime.declare("ptr @_ZnamRKSt9nothrow_t(i64, ptr) nobuiltin nounwind");
        let [calls, mailbox] = ["@calls", "@mailbox"].map(|name| self.runtime.require(dice, name));
        let body = format!("store i32 77, ptr {calls}\ncall {SET_HANDLER}(ptr null)\nret void");
        let handler = self.helper(Linkage::any(dice), "new_handler", "void @()", &body);
        self.effects.add_unknown_code(Origins::OTHER);
        let size = define!(self, "select i1 {}, i64 8, i64 {}", self.never(), 1u64 << 62);
        emit!(self, "call {SET_HANDLER}(ptr {handler})\nstore i32 {}, ptr {calls}", dice.below(9));
        let result = define!(self, "call noalias ptr @_ZnamRKSt9nothrow_t(i64 {size}, ptr @g2) builtin");
        let seen = define!(self, "load i32, ptr {calls}");
        // An allocation that nobody needs could go, and the handler would not run.
        emit!(self, "store volatile ptr {result}, ptr {mailbox}");
        self.keep(Number::exact(seen, I32), 100);
    }
}
