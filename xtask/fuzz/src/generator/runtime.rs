//! The declarations, helpers and metadata that generated code refers to. Only what is used is printed.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::SHOW_PREFIX;
use super::dice::Dice;
use super::plan::{Linkage, Plan};
use super::values::Type;

#[derive(Default)]
pub(super) struct Runtime {
    /// The text of each global, by name.
    items: BTreeMap<String, String>,
    /// Numbered from [`FIRST_FREE_NODE`].
    metadata: Vec<String>,
    /// How many names have been made up.
    names: u32,
}

const FIRST_FREE_NODE: usize = 20;
const HIDDEN: &str = "nounwind willreturn nofree nosync memory(inaccessiblemem: readwrite)";
const COUNT_CALL: &str =
    "%old = load i32, ptr @calls\n  %new = add i32 %old, 1\n  store i32 %new, ptr @calls";

/// Access tags. Those in one list are used for the same bytes, and alias each other.
pub(super) const NUMBER_TAGS: &[u32] = &[6, 6, 6, 8, 8, 10, 13, 15];
pub(super) const POINTER_TAGS: &[u32] = &[7, 7, 7, 9, 10];
const TYPE_TAGS: &str = r#"!1 = !{!"types"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"number", !2, i64 0}
!4 = !{!"pointer", !2, i64 0}
!5 = !{!"node", !3, i64 0, !4, i64 8}
!6 = !{!3, !3, i64 0}
!7 = !{!4, !4, i64 0}
!8 = !{!5, !3, i64 0}
!9 = !{!5, !4, i64 8}
!10 = !{!2, !2, i64 0}
!11 = !{!"other types"}
!12 = !{!"foreign", !11, i64 0}
!13 = !{!12, !12, i64 0}
!14 = !{!"outer", !5, i64 16}
!15 = !{!14, !3, i64 16}
"#;

impl Runtime {
    /// Adds the global `name`, unless it is there.
    pub(super) fn add(&mut self, name: &str, text: impl FnOnce() -> String) {
        if !self.items.contains_key(name) {
            self.items.insert(name.into(), text());
        }
    }

    /// A name that no other global has.
    pub(super) fn fresh_name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("@{stem}.{}", self.names)
    }

    /// Adds a declaration, unless there is one of that name.
    pub(super) fn declare(&mut self, prototype: &str) {
        self.add(name_in(prototype), || format!("declare {prototype}"));
    }

    /// Adds a function. The `body` has one instruction or label a line.
    pub(super) fn define(&mut self, linkage: Linkage, head: &str, body: &str) {
        let indented = |line: &str| format!("{}{line}\n", if line.ends_with(':') { "" } else { "  " });
        let body: String = body.lines().filter(|line| !line.is_empty()).map(indented).collect();
        self.add(name_in(head), || format!("define {}{head} {{\n{body}}}", linkage.prefix()));
    }

    /// Adds a metadata node, made from its own name.
    pub(super) fn node(&mut self, text: impl FnOnce(&str) -> String) -> String {
        let name = format!("!{}", FIRST_FREE_NODE + self.metadata.len());
        self.metadata.push(format!("{name} = {}\n", text(&name)));
        name
    }

    /// Declares an intrinsic, and gives `result @name`.
    pub(super) fn intrinsic(&mut self, result: &str, name: &str, parameters: &str) -> String {
        self.add(name, || format!("declare {result} @{name}({parameters})"));
        format!("{result} @{name}")
    }

    /// The watched function for `ty`. It has a real effect, so a dare that denies this is found out.
    pub(super) fn show(&mut self, dice: &Dice, ty: Type) -> String {
        self.require(dice, "@rand");
        let name = format!("@{SHOW_PREFIX}{}", ty.suffix());
        self.add(&name, || {
            format!("define weak void {name}({ty} %value) {HIDDEN} {{\n  call i32 @rand()\n  ret void\n}}")
        });
        name
    }

    /// A function that needs its argument to be neither undef nor poison, and does not say so.
    pub(super) fn insist(&mut self, ty: Type) -> String {
        let name = format!("@insist.{}", ty.suffix());
        let body = format!("  switch {ty} %value, label %done [ {ty} 0, label %done ]\ndone:\n  ret void");
        self.add(&name, || format!("define weak void {name}({ty} %value) {HIDDEN} {{\n{body}\n}}"));
        name
    }

    /// Adds one of the fixed globals, with those that it needs, and gives its name back.
    pub(super) fn require<'n>(&mut self, dice: &Dice, name: &'n str) -> &'n str {
        if !self.items.contains_key(name) {
            let (text, needs) = fixed(dice, name);
            self.items.insert(name.into(), text);
            for need in needs {
                self.require(dice, need);
            }
        }
        name
    }

    pub(super) fn print(&self, plan: &Plan, text: &mut String) {
        for item in plan.globals.iter().map(|global| &global.definition).chain(self.items.values()) {
            _ = writeln!(text, "{item}");
        }
        *text += "!0 = !{}\n";
        if plan.type_tags {
            *text += TYPE_TAGS;
        }
        if plan.debug_info {
            *text += super::debug_info::UNIT;
        }
        text.extend(self.metadata.iter().map(String::as_str));
    }
}

fn name_in(prototype: &str) -> &str {
    prototype.split([' ', '(']).find(|word| word.starts_with('@')).expect("a function has a name")
}

/// The text of a fixed global, and the others that it names.
fn fixed(dice: &Dice, name: &str) -> (String, &'static [&'static str]) {
    let internal = dice.maybe(60, "internal ");
    let any_linkage = dice.pick(&["internal ", "", "weak "]);
    // Allocators are known by their attributes, or else by their names.
    let allocator = |prototype: &str, kind: &str, size: &str| match dice.chance(50) {
        true => format!("declare ptr {name}({prototype})"),
        false => format!(
            "declare noalias ptr {name}({prototype}) nounwind willreturn memory(inaccessiblemem: readwrite) \
             allockind(\"{kind}\") allocsize({size}) \"alloc-family\"=\"malloc\""
        ),
    };
    let function = |head: String, body: &[&str]| format!("define {head} {{\n  {}\n}}", body.join("\n  "));
    match name {
        "@malloc" => (allocator("i64", "alloc,uninitialized", "0"), &[]),
        "@calloc" => (allocator("i64, i64", "alloc,zeroed", "0,1"), &[]),
        "@aligned_alloc" => (allocator("i64 allocalign, i64", "alloc,uninitialized,aligned", "1"), &[]),
        "@realloc" => ("declare ptr @realloc(ptr, i64)".into(), &[]),
        "@mmap" => ("declare ptr @mmap(ptr, i64, i32, i32, i32, i64)".into(), &[]),
        "@munmap" => ("declare i32 @munmap(ptr, i64)".into(), &[]),
        "@strdup" => ("declare ptr @strdup(ptr)".into(), &[]),
        "@free" if dice.chance(50) => ("declare void @free(ptr)".into(), &[]),
        "@free" => (
            "declare void @free(ptr allocptr captures(none)) nounwind willreturn allockind(\"free\") \
             memory(argmem: readwrite, inaccessiblemem: readwrite) \"alloc-family\"=\"malloc\""
                .into(),
            &[],
        ),
        "@_Znwm" => ("declare nonnull ptr @_Znwm(i64) nobuiltin".into(), &[]),
        "@_ZdlPv" => ("declare void @_ZdlPv(ptr) nobuiltin nounwind".into(), &[]),
        "@pool_take" => {
            let head = "weak noalias ptr @pool_take(i64 %size, i64 allocalign %align) nounwind willreturn \
                        allockind(\"alloc,zeroed,aligned\") allocsize(0) \"alloc-family\"=\"pool\"";
            let body = ["%allocation = call ptr @calloc(i64 1, i64 %size) nobuiltin", "ret ptr %allocation"];
            (function(head.into(), &body), &["@calloc"])
        }
        "@pool_give" => {
            let head = "weak void @pool_give(ptr allocptr %allocation) nounwind willreturn allockind(\"free\") \
                        \"alloc-family\"=\"pool\"";
            (function(head.into(), &["call void @free(ptr %allocation) nobuiltin", "ret void"]), &["@free"])
        }
        "@recycled" => {
            let body = [
                "%allocation = call ptr @malloc(i64 32)",
                "store <4 x i64> <i64 3, i64 -5, i64 7, i64 11>, ptr %allocation, align 8",
                "ret ptr %allocation",
            ];
            (function(format!("{any_linkage}noalias ptr @recycled() nounwind"), &body), &["@malloc"])
        }
        "@refuse" => {
            (function(format!("{any_linkage}noalias ptr @refuse() nounwind"), &["ret ptr null"]), &[])
        }
        "@persist" => {
            let call = format!("%allocation = call{} ptr %allocator()", dice.maybe(80, " noalias"));
            let body = [
                "br label %try\ntry:",
                "%allocator = phi ptr [ @refuse, %0 ], [ @recycled, %try ]",
                &call,
                "%failed = icmp eq ptr %allocation, null",
                "br i1 %failed, label %try, label %done\ndone:",
                "ret ptr %allocation",
            ];
            (function(format!("{any_linkage}ptr @persist() nounwind"), &body), &["@refuse", "@recycled"])
        }
        "@strnlen" => ("declare i64 @strnlen(ptr, i64)".into(), &[]),
        "@memcmp" => ("declare i32 @memcmp(ptr, ptr, i64)".into(), &[]),
        "@memchr" | "@memset" => (format!("declare ptr {name}(ptr, i32, i64)"), &[]),
        "@frexp" => ("declare double @frexp(double, ptr)".into(), &[]),
        "@qsort" => ("declare void @qsort(ptr, i64, i64, ptr)".into(), &[]),
        "@pthread_create" => ("declare i32 @pthread_create(ptr, ptr, ptr, ptr)".into(), &[]),
        "@pthread_join" => ("declare i32 @pthread_join(i64, ptr)".into(), &[]),
        "@thread" => (format!("@thread = {internal}global i64 0"), &[]),
        "@calls" => (format!("@calls = {internal}global i32 0"), &[]),
        "@order" => {
            let body = [
                COUNT_CALL,
                "%x = load i8, ptr %left",
                "%y = load i8, ptr %right",
                "%after = icmp ugt i8 %x, %y",
                "%order = select i1 %after, i32 1, i32 -1",
                "ret i32 %order",
            ];
            (function(format!("{internal}i32 @order(ptr %left, ptr %right)"), &body), &["@calls"])
        }
        "@worker" => {
            let body = [COUNT_CALL, "store i8 77, ptr %given", "ret ptr null"];
            (function(format!("{internal}ptr @worker(ptr %given)"), &body), &["@calls"])
        }
        "@ffs" => {
            let body = ["call void @srand(i32 %value)", "%next = call i32 @rand()", "ret i32 %next"];
            (function(format!("{internal}i32 @ffs(i32 %value)"), &body), &["@srand", "@rand"])
        }
        "@llvm.global_ctors" => {
            let ty = "{ i32, ptr, ptr }";
            (
                format!("{name} = appending global [1 x {ty}] [{ty} {{ i32 1, ptr @set_up, ptr null }}]"),
                &["@set_up"],
            )
        }
        "@set_up" => {
            (function("internal void @set_up()".into(), &["store i32 41, ptr @g1", "ret void"]), &[])
        }
        "@first_extra" => {
            let body = [
                "%list = alloca [4 x ptr], align 8",
                "call void @llvm.va_start.p0(ptr %list)",
                "%extra = va_arg ptr %list, ptr",
                "call void @llvm.va_end.p0(ptr %list)",
                "ret ptr %extra",
            ];
            let head = format!("{any_linkage}ptr @first_extra(i32 %fixed, ...)");
            (function(head, &body), &["@llvm.va_start.p0", "@llvm.va_end.p0"])
        }
        "@llvm.va_start.p0" | "@llvm.va_end.p0" => (format!("declare void {name}(ptr)"), &[]),
        "@wrap" => {
            let body = [
                "%pair = insertvalue { i32, ptr } { i32 5, ptr null }, ptr %given, 1",
                "ret { i32, ptr } %pair",
            ];
            (function(format!("{any_linkage}{{ i32, ptr }} @wrap(ptr %given)"), &body), &[])
        }
        "@relay" => {
            let body = ["%same = musttail call ptr @same(ptr %given)", "ret ptr %same"];
            (function(format!("{any_linkage}ptr @relay(ptr %given)"), &body), &["@same"])
        }
        "@hand_out" => {
            let head =
                format!("{any_linkage}void @hand_out(ptr{} %out, ptr %given)", dice.maybe(40, " noalias"));
            (function(head, &["store ptr %given, ptr %out", "ret void"]), &[])
        }
        "@text" => {
            ("@text = private constant [33 x i8] c\"the quick brown fox jumps over a\\00\"".into(), &[])
        }
        "@printf" => ("declare i32 @printf(ptr, ...)".into(), &[]),
        "@format" => ("@format = private constant [5 x i8] c\"%lx\\0A\\00\"".into(), &[]),
        "@print" => {
            let head = format!("weak void @print(i64 %value) {}", if dice.chance(85) { HIDDEN } else { "" });
            let body = ["call i32 (ptr, ...) @printf(ptr @format, i64 %value)", "ret void"];
            (function(head, &body), &["@printf", "@format"])
        }
        "@opaque" => {
            (function(format!("weak void @opaque(){}", dice.maybe(50, " nounwind")), &["ret void"]), &[])
        }
        "@share" => (function(format!("weak void @share(ptr %global) {HIDDEN}"), &["ret void"]), &[]),
        "@srand" => (
            "declare void @srand(i32) nounwind willreturn nofree nosync memory(inaccessiblemem: write)"
                .into(),
            &[],
        ),
        "@rand" => (format!("declare i32 @rand() {HIDDEN}"), &[]),
        "@exit" => (format!("declare void @exit(i32){}", dice.maybe(70, " noreturn nounwind")), &[]),
        "@never" => ("@never = global i8 0".into(), &[]),
        "@input" => {
            (format!("@input = global [2 x i64] [i64 {}, i64 {}]", dice.below(9), dice.bits() >> 1), &[])
        }
        "@fuel" => (format!("@fuel = {internal}global i32 {}", dice.between(1, 3)), &[]),
        "@loan" => (format!("@loan = {internal}global ptr @g0"), &[]),
        "@mailbox" => (format!("@mailbox = {internal}global ptr null"), &[]),
        "@stash" => {
            let attributes = dice.maybe(60, " nofree nosync nounwind willreturn");
            let head =
                format!("{any_linkage}void @stash(ptr{} %item){attributes}", dice.maybe(50, " nofree"));
            (function(head, &["store ptr %item, ptr @mailbox", "ret void"]), &["@mailbox"])
        }
        "@fetch" => {
            let head =
                format!("{any_linkage}ptr @fetch(){}", dice.maybe(50, " nounwind willreturn memory(read)"));
            (function(head, &["%item = load ptr, ptr @mailbox", "ret ptr %item"]), &["@mailbox"])
        }
        "@drain" => {
            let head = format!("{any_linkage}void @drain(){}", dice.maybe(50, " nounwind willreturn nosync"));
            let body = ["%item = load ptr, ptr @mailbox", "call void @free(ptr %item)", "ret void"];
            (function(head, &body), &["@mailbox", "@free"])
        }
        "@same" => {
            let given = dice.pick(&["", " returned", " captures(ret: address, provenance)"]);
            let attributes = dice.maybe(70, " nounwind willreturn nosync memory(none)");
            (
                function(
                    format!("{any_linkage}ptr @same(ptr{given} %given){attributes}"),
                    &["ret ptr %given"],
                ),
                &[],
            )
        }
        "@release" => {
            let head =
                format!("{any_linkage}void @release(ptr{} %allocation)", dice.maybe(50, " captures(none)"));
            (function(head, &["call void @free(ptr %allocation)", "ret void"]), &["@free"])
        }
        "@__gxx_personality_v0" => ("declare i32 @__gxx_personality_v0(...)".into(), &[]),
        "@__cxa_allocate_exception" => ("declare ptr @__cxa_allocate_exception(i64) nounwind".into(), &[]),
        "@__cxa_throw" => ("declare void @__cxa_throw(ptr, ptr, ptr) noreturn".into(), &[]),
        "@__cxa_begin_catch" => ("declare ptr @__cxa_begin_catch(ptr) nounwind".into(), &[]),
        "@__cxa_end_catch" => ("declare void @__cxa_end_catch() nounwind".into(), &[]),
        "@_ZTIi" | "@_ZTIl" => (format!("{name} = external constant ptr"), &[]),
        "@raise" => {
            let body = [
                "%thrown = call ptr @__cxa_allocate_exception(i64 4)",
                "call void @__cxa_throw(ptr %thrown, ptr @_ZTIi, ptr null)",
                "unreachable",
            ];
            let head = format!("{any_linkage}void @raise(){}", dice.maybe(50, " noreturn"));
            (function(head, &body), &["@__cxa_allocate_exception", "@__cxa_throw", "@_ZTIi"])
        }
        "@throw_unless" => {
            let attributes =
                dice.pick(&["", " willreturn", " willreturn nosync memory(inaccessiblemem: readwrite)"]);
            let body = [
                "br i1 %fine, label %done, label %fail\nfail:",
                "call void @raise()",
                "br label %done\ndone:",
            ];
            let head = format!("{any_linkage}void @throw_unless(i1 %fine){attributes}");
            (function(head, &[&body[..], &["ret void"]].concat()), &["@raise"])
        }
        "@exit_unless" => {
            let body = [
                "br i1 %fine, label %done, label %fail\nfail:",
                "call void @exit(i32 7)",
                "unreachable\ndone:",
            ];
            let head = format!("{any_linkage}void @exit_unless(i1 %fine){}", dice.maybe(70, " nounwind"));
            (function(head, &[&body[..], &["ret void"]].concat()), &["@exit"])
        }
        "@spin_unless" => {
            let attributes = dice.maybe(70, " nounwind nosync nofree memory(none)");
            let body = ["br label %wait\nwait:", "br i1 %fine, label %done, label %wait\ndone:", "ret void"];
            (function(format!("{any_linkage}void @spin_unless(i1 %fine){attributes}"), &body), &[])
        }
        "@recurse_unless" => {
            let body = [
                "br i1 %fine, label %done, label %again\nagain:",
                "call void @recurse_unless(i1 %fine)",
                "ret void\ndone:",
                "ret void",
            ];
            (function(format!("{internal}void @recurse_unless(i1 %fine)"), &body), &[])
        }
        "@armed" => (format!("@armed = {internal}global i1 false"), &[]),
        "@resume_point" | "@bail_point" => {
            (format!("{name} = {internal}global [32 x i64] zeroinitializer, align 16"), &[])
        }
        "@_setjmp" => ("declare i32 @_setjmp(ptr) nounwind returns_twice".into(), &["@resume_point"]),
        "@longjmp" => ("declare void @longjmp(ptr, i32) nounwind noreturn".into(), &["@resume_point"]),
        _ => unreachable!("the runtime has no {name}"),
    }
}
