//! Shapes as generators of code make them: parsers, lexers, checks, cleanups and classes.

use super::shapes::{Shape, each, list};

pub(super) const ALL: &[Shape] = &[
    ("recursive-descent", recursive_descent),
    ("bounds-checks", bounds_checks),
    ("early-exits", early_exits),
    ("lexer", lexer),
    ("cleanup-ladder", cleanup_ladder),
    ("vtables", vtables),
    ("move-chain", move_chain),
    ("string-table", string_table),
    ("fast-paths", fast_paths),
    ("argument-chain", argument_chain),
    ("forwarding-chain", forwarding_chain),
    ("argument-rotation", argument_rotation),
    ("variadic-call", variadic_call),
    ("sentinel-compares", sentinel_compares),
];

/// Each rule tries the next one and then the first, and returns its node through an `sret` slot.
fn recursive_descent(n: usize) -> String {
    let rule = "define internal void @r{i}(ptr noalias sret([4 x i64]) %out, ptr %parser) {\n%node = alloca [4 x i64]\n\
                %at = load ptr, ptr %parser\n%token = load i32, ptr %at\n%is = icmp eq i32 %token, {i}\n\
                br i1 %is, label %nested, label %next\nnested:\n%after = getelementptr inbounds i32, ptr %at, i64 1\n\
                store ptr %after, ptr %parser\ncall void @r0(ptr sret([4 x i64]) %node, ptr %parser)\nbr label %done\nnext:\n\
                call void @r{j}(ptr sret([4 x i64]) %node, ptr %parser)\nbr label %done\ndone:\n\
                call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %node, i64 32, i1 false)\nret void\n}\n";
    each(n, rule)
        + &format!(
            "define internal void @r{n}(ptr sret([4 x i64]) %out, ptr %parser) {{\nstore i64 0, ptr %out\nret void\n}}\n\
             define i64 @parse(ptr %text) {{\n%parser = alloca ptr\n%node = alloca [4 x i64]\nstore ptr %text, ptr %parser\n\
             call void @r0(ptr sret([4 x i64]) %node, ptr %parser)\n%v = load i64, ptr %node\nret i64 %v\n}}\n"
        )
}

fn bounds_checks(n: usize) -> String {
    format!(
        "declare void @fail(i64, i64) cold noreturn\ndefine void @f(ptr %vec, i64 %base) {{\n\
         %len.at = getelementptr inbounds i8, ptr %vec, i64 8\nbr label %b0\n{}b{n}:\nret void\n}}\n",
        each(
            n,
            "b{i}:\n%len{i} = load i64, ptr %len.at\n%k{i} = add nuw i64 %base, {i}\n%ok{i} = icmp ult i64 %k{i}, %len{i}\n\
             br i1 %ok{i}, label %s{i}, label %f{i}\nf{i}:\ncall void @fail(i64 %k{i}, i64 %len{i})\nunreachable\ns{i}:\n\
             %data{i} = load ptr, ptr %vec\n%p{i} = getelementptr inbounds i8, ptr %data{i}, i64 %k{i}\nstore i8 1, ptr %p{i}\n\
             br label %b{j}\n"
        ),
    )
}

/// Loops in a row, each of which may leave to one shared exit with a counter that it keeps in memory.
fn early_exits(n: usize) -> String {
    format!(
        "define i64 @f(ptr noalias %count, ptr %data, i64 %len) {{\nbr label %b0\n{}b{n}:\nret i64 0\nout:\n\
         %r = phi i64 {}\nret i64 %r\n}}\n",
        each(
            n,
            "b{i}:\nbr label %h{i}\nh{i}:\n%k{i} = phi i64 [0, %b{i}], [%m{i}, %l{i}]\n%more{i} = icmp ult i64 %k{i}, %len\n\
             br i1 %more{i}, label %t{i}, label %b{j}\nt{i}:\n%p{i} = getelementptr inbounds i32, ptr %data, i64 %k{i}\n\
             %v{i} = load i32, ptr %p{i}\n%c{i} = load i64, ptr %count\n%d{i} = add i64 %c{i}, 1\nstore i64 %d{i}, ptr %count\n\
             %hit{i} = icmp eq i32 %v{i}, {i}\nbr i1 %hit{i}, label %out, label %l{i}\nl{i}:\n%m{i} = add nuw i64 %k{i}, 1\n\
             br label %h{i}\n"
        ),
        list(n, "[%k{i}, %t{i}]"),
    )
}

/// A state machine with a basic block for each state, and its cursor and marker on the stack.
fn lexer(n: usize) -> String {
    format!(
        "define ptr @f(ptr %text) {{\n%cursor = alloca ptr\n%marker = alloca ptr\nstore ptr %text, ptr %cursor\n\
         store ptr %text, ptr %marker\nbr label %s0\n{}s{n}:\n%end = load ptr, ptr %marker\nret ptr %end\n}}\n",
        each(
            n,
            "s{i}:\n%at{i} = load ptr, ptr %cursor\n%c{i} = load i8, ptr %at{i}\n\
             %next{i} = getelementptr inbounds i8, ptr %at{i}, i64 1\nstore ptr %next{i}, ptr %cursor\n\
             switch i8 %c{i}, label %s0 [i8 97, label %s{j} i8 48, label %s{i} i8 32, label %a{i}]\n\
             a{i}:\nstore ptr %next{i}, ptr %marker\nbr label %s{j}\n"
        ),
    )
}

/// Each step makes an object, and a failure drops all that were made before it.
fn cleanup_ladder(n: usize) -> String {
    format!(
        "declare i32 @personality(...)\ndeclare ptr @malloc(i64)\ndeclare void @free(ptr)\ndeclare void @step(i64)\n\
         define internal void @drop(ptr %slot) {{\n%box = load ptr, ptr %slot\ncall void @free(ptr %box)\nret void\n}}\n\
         define void @f() personality ptr @personality {{\n{}br label %b0\n{}b{n}:\nbr label %d{n}\nd0:\nret void\n}}\n",
        each(n, "%s{i} = alloca ptr\n"),
        each(
            n,
            "b{i}:\n%box{i} = call ptr @malloc(i64 8)\nstore i64 {i}, ptr %box{i}\nstore ptr %box{i}, ptr %s{i}\n\
             invoke void @step(i64 {i}) to label %b{j} unwind label %p{i}\np{i}:\n%e{i} = landingpad {ptr, i32} catch ptr null\n\
             br label %d{j}\nd{j}:\ncall void @drop(ptr %s{i})\nbr label %d{i}\n"
        ),
    )
}

fn vtables(n: usize) -> String {
    let class = "@vtable{i} = internal constant [2 x ptr] [ptr @get{i}, ptr @visit{i}]\n\
                 define internal i64 @get{i}(ptr %this) {\n%at = getelementptr inbounds i8, ptr %this, i64 8\n\
                 %v = load i64, ptr %at\n%w = add i64 %v, {i}\nret i64 %w\n}\n\
                 define internal i64 @visit{i}(ptr %this, ptr %other) {\n%table = load ptr, ptr %other\n\
                 %get = load ptr, ptr %table\n%v = call i64 %get(ptr %other)\nret i64 %v\n}\n\
                 define i64 @use{i}() {\n%new = call ptr @malloc(i64 16)\nstore ptr @vtable{i}, ptr %new\n\
                 %old = load ptr, ptr @last\nstore ptr %new, ptr @last\n%table = load ptr, ptr %old\n\
                 %at = getelementptr inbounds ptr, ptr %table, i64 1\n%visit = load ptr, ptr %at\n\
                 %v = call i64 %visit(ptr %old, ptr %new)\nret i64 %v\n}\n";
    "declare ptr @malloc(i64)\n@last = internal global ptr null\n".to_owned() + &each(n, class)
}

/// A value that is moved from slot to slot, with a call on each.
fn move_chain(n: usize) -> String {
    format!(
        "declare void @edit(ptr captures(none))\ndefine void @f() {{\n{}call void @edit(ptr %s0)\n{}ret void\n}}\n",
        each(n + 1, "%s{i} = alloca [8 x i64]\n"),
        each(
            n,
            "call void @llvm.memcpy.p0.p0.i64(ptr %s{j}, ptr %s{i}, i64 64, i1 false)\ncall void @edit(ptr %s{j})\n"
        ),
    )
}

/// One table of strings, which an eighth as many functions look into.
fn string_table(n: usize) -> String {
    let lookup = "define ptr @f{i}(i64 %k) {\n%at = getelementptr inbounds {ptr, i64}, ptr @table, i64 %k\n\
                  %name = load ptr, ptr %at\nret ptr %name\n}\n";
    format!(
        "@table = internal constant [{n} x {{ptr, i64}}] [{}]\n",
        list(n, "{ptr, i64} {ptr @s{i}, i64 {i}}")
    ) + &each(n, "@s{i} = private constant i32 {i}\n")
        + &each(n / 8, lookup)
}

/// A chain of functions that mostly return at once, and else keep values across a cold call and the next function.
fn fast_paths(n: usize) -> String {
    let function = "define internal i64 @f{i}(ptr %p, i64 %a, i64 %b, i64 %c) noinline {\n%v = load i64, ptr %p\n\
                    %is = icmp eq i64 %v, %a\nbr i1 %is, label %slow, label %fast\nfast:\nstore i64 %b, ptr %p\nret i64 %c\n\
                    slow:\ncall fastcc void @grow(ptr %p)\n%x = call i64 @f{j}(ptr %p, i64 %v, i64 {i}, i64 %c)\n\
                    %y = call i64 @f{j}(ptr %p, i64 %x, i64 %b, i64 1)\n%ab = mul i64 %a, %b\n%cy = udiv i64 %y, %c\n\
                    %sum = add i64 %ab, %cy\nstore i64 %sum, ptr %p\nret i64 %v\n}\n";
    each(n, function)
        + &format!(
            "define internal fastcc void @grow(ptr %p) cold {{\ntail call i64 @f{n}(ptr %p, i64 0, i64 0, i64 0)\nret void\n}}\n\
             declare i64 @f{n}(ptr, i64, i64, i64)\ndefine i64 @main(ptr %p, i64 %a) {{\n\
             %r = call i64 @f0(ptr %p, i64 %a, i64 %a, i64 %a)\nret i64 %r\n}}\n"
        )
}

/// One call with many pointer arguments, each of which changes only after the one before.
fn argument_chain(n: usize) -> String {
    let arguments = list(n, "ptr %q{i}");
    format!(
        "define internal void @g({arguments}) {{\n{}ret void\n}}\ndeclare void @h(...) memory(none)\n\
         define void @f(ptr %other, i1 %c) {{\ne:\n%a = alloca i32\nbr label %l\nl:\n%p0 = phi ptr [%a, %e], [%other, %l]\n{}{}\
         call void @g({arguments})\ncall void (...) @h({arguments})\nbr i1 %c, label %l, label %x\nx:\nret void\n}}\n",
        each(n, "store i32 {i}, ptr %q{i}\n"),
        each(n, "%p{j} = phi ptr [@k, %e], [%q{i}, %l]\n"),
        each(n, "%q{i} = getelementptr i8, ptr %p{i}, i64 0\n"),
    ) + "@k = constant i32 0\n"
}

/// Functions whose results are each known only once a load is forwarded in the one before. Each takes a solve of its own.
fn forwarding_chain(n: usize) -> String {
    let function = "define i32 @f{j}() {\n%slot = alloca i32\n%r = call i32 @f{i}()\nstore i32 %r, ptr %slot\n\
                    %old = load i32, ptr %slot\n%new = add i32 %old, 1\nstore i32 %new, ptr %slot\n\
                    call void @log(i32 1)\nret i32 %new\n}\n";
    let filler = each(10 * n, "store volatile i32 {i}, ptr %p\n");
    format!(
        "@level = global i32 0\ndefine internal void @log(i32 %level) {{\nstore volatile i32 %level, ptr @level\nret void\n}}\n\
         define i32 @f0() {{\nret i32 0\n}}\n{}define void @rest(ptr %p) {{\n{filler}ret void\n}}\n",
        each(n, function)
    )
}

/// A recursion that hands each argument to the parameter before it, so that news takes one call for each step.
fn argument_rotation(n: usize) -> String {
    format!(
        "declare void @use(ptr)\n@k = constant i32 0\ndefine internal void @g({}) {{\ncall void @use(ptr %p0)\n\
         call void @g({}, ptr %p0)\nret void\n}}\ndefine void @f(ptr %other) {{\ncall void @g(ptr %other, {})\nret void\n}}\n",
        list(n + 1, "ptr %p{i}"),
        list(n, "ptr %p{j}"),
        list(n, "ptr @k"),
    )
}

/// One call in a loop gets the address of every local, and each is read in the loop.
fn variadic_call(n: usize) -> String {
    format!(
        "declare i1 @scan(...)\ndefine void @f() {{\n{}br label %l\nl:\n{}%c = call i1 (...) @scan({})\n\
         br i1 %c, label %l, label %x\nx:\nret void\n}}\n",
        each(n, "%s{i} = alloca i32\n"),
        each(n, "%v{i} = load i32, ptr %s{i}\nstore i32 {i}, ptr %s{i}\n"),
        list(n, "ptr %s{i}, i32 %v{i}"),
    )
}

/// A switch picks one of many sentinels, and each of many cursors is compared with it.
fn sentinel_compares(n: usize) -> String {
    format!(
        "@sentinels = global [{n} x i8] zeroinitializer\ndeclare void @note(i1)\ndefine void @f(ptr noalias %p, i32 %kind) {{\n\
         entry:\nswitch i32 %kind, label %join [\n{}]\n{}join:\n%sentinel = phi ptr [ null, %entry ], {}\n{}ret void\n}}\n",
        each(n, "i32 {i}, label %k{i}\n"),
        each(n, "k{i}:\n%s{i} = getelementptr i8, ptr @sentinels, i64 {i}\nbr label %join\n"),
        list(n, "[ %s{i}, %k{i} ]"),
        each(
            n,
            "%p{i} = getelementptr i8, ptr %p, i64 {i}\n%is{i} = icmp eq ptr %p{i}, %sentinel\ncall void @note(i1 %is{i})\n"
        ),
    )
}
