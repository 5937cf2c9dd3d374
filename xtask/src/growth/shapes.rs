//! Modules of awkward shapes, each with a size that grows in proportion to `n`.

/// A shape's name, and what makes its module.
pub(super) type Shape = (&'static str, fn(usize) -> String);

pub(super) const ALL: &[Shape] = &[
    ("loop-nest", loop_nest),
    ("loop-nest-of-stores", loop_nest_of_stores),
    ("switch-and-phi", switch_and_phi),
    ("interpreter-loop", interpreter_loop),
    ("initializer", initializer),
    ("linked-globals", linked_globals),
    ("arguments", arguments),
    ("metadata-chain", metadata_chain),
    ("tagged-struct", tagged_struct),
    ("indirect-calls", indirect_calls),
    ("one-callee", one_callee),
    ("slot-chain", slot_chain),
    ("heap-list", heap_list),
    ("fields-and-calls", fields_and_calls),
    ("invokes", invokes),
    ("irreducible", irreducible),
    ("constant-chain", constant_chain),
    ("offset-chain", offset_chain),
    ("growing-sets", growing_sets),
    ("callee-chain", callee_chain),
    ("load-chain", load_chain),
    ("all-call-all", all_call_all),
    ("wrapper-tree", wrapper_tree),
    ("many-strides", many_strides),
];

/// `template` for each number below `n`, with that number for `{i}` and the next for `{j}`.
pub(super) fn each(n: usize, template: &str) -> String {
    (0..n).map(|i| template.replace("{i}", &i.to_string()).replace("{j}", &(i + 1).to_string())).collect()
}

/// The same, as a list with commas.
pub(super) fn list(n: usize, template: &str) -> String {
    each(n, &format!(", {template}")).split_off(2)
}

fn nest(n: usize, start: &str, header: &str) -> String {
    let headers = each(n, &format!("h{{i}}:\n{header}br label %h{{j}}\n"));
    let latches = each(n, "l{j}:\n%c{i} = call i1 @more()\nbr i1 %c{i}, label %h{i}, label %l{i}\n");
    format!(
        "declare i1 @more() memory(inaccessiblemem: readwrite) nounwind willreturn\ndeclare void @use(i32) \
         memory(inaccessiblemem: readwrite)\ndefine void @f(ptr noalias %p, i32 %x) {{\n{start}br label %h0\n\
         {headers}h{n}:\nbr label %l{n}\n{latches}l0:\nret void\n}}\n"
    )
}

fn loop_nest(n: usize) -> String {
    nest(n, "", "%v{i} = load i32, ptr %p\n%w{i} = add i32 %v{i}, {j}\ncall void @use(i32 %w{i})\n")
}

fn loop_nest_of_stores(n: usize) -> String {
    let header = "%v{i} = load i32, ptr %s\n%w{i} = add i32 %v{i}, %x\nstore i32 %w{i}, ptr %s\n\
                  %q{i} = getelementptr i32, ptr %p, i64 {i}\nstore i32 %w{i}, ptr %q{i}\n";
    nest(n, "%s = alloca i32\nstore i32 0, ptr %s\n", header)
}

fn switch_and_phi(n: usize) -> String {
    format!(
        "define i32 @f(ptr %p, i32 %x) {{\ne:\nswitch i32 %x, label %out [{}]\n{}out:\n\
         %r = phi i32 [0, %e], {}\nret i32 %r\n}}\n",
        each(n, "i32 {i}, label %b{i}\n"),
        each(n, "b{i}:\n%v{i} = load i32, ptr %p\n%w{i} = add i32 %v{i}, %x\nbr label %out\n"),
        list(n, "[%w{i}, %b{i}]"),
    )
}

fn interpreter_loop(n: usize) -> String {
    format!(
        "define void @f(ptr %code, ptr %state) {{\ne:\nbr label %next\nnext:\n%pc = phi ptr [%code, %e], {}\n\
         %op = load i32, ptr %pc\nswitch i32 %op, label %out [{}]\n{}out:\nret void\n}}\n",
        list(n, "[%pc{i}, %b{i}]"),
        each(n, "i32 {i}, label %b{i}\n"),
        each(
            n,
            "b{i}:\n%s{i} = load ptr, ptr %state\nstore i32 {i}, ptr %s{i}\n\
             %pc{i} = getelementptr inbounds i32, ptr %pc, i64 {j}\nbr label %next\n"
        ),
    )
}

fn initializer(n: usize) -> String {
    format!(
        "declare void @use(i32)\n@t = internal global {{{}}} {{{}}}\ndefine void @f() {{\n{}ret void\n}}\n",
        list(n, "i32"),
        list(n, "i32 {j}"),
        each(n, "%v{i} = load i32, ptr getelementptr (i32, ptr @t, i64 {i})\ncall void @use(i32 %v{i})\n"),
    )
}

fn linked_globals(n: usize) -> String {
    format!(
        "{}@g{n} = global ptr null\ndefine ptr @f() {{\n%p0 = getelementptr i8, ptr @g0, i64 0\n{}ret ptr %p{n}\n}}\n",
        each(n, "@g{i} = internal constant ptr @g{j}\n"),
        each(n, "%p{j} = load ptr, ptr %p{i}\n"),
    )
}

fn arguments(n: usize) -> String {
    let params = list(n, "ptr %p{i}");
    format!(
        "define internal void @g({params}) {{\n{}ret void\n}}\ndefine void @f() {{\n{}call void @g({params})\n\
         ret void\n}}\ndefine void @h({params}) {{\ncall void @g({params})\nret void\n}}\n",
        each(n, "%v{i} = load i32, ptr %p{i}\n%w{i} = add i32 %v{i}, 1\nstore i32 %w{i}, ptr %p{i}\n"),
        each(n, "%p{i} = alloca i32\n"),
    )
}

/// Each type is a child of the next, so the way to the root is as long as the module.
fn metadata_chain(n: usize) -> String {
    format!(
        "define void @f(ptr %p, ptr %q, i1 %c) {{\ne:\nbr label %l\nl:\n{}br i1 %c, label %l, label %x\nx:\nret void\n}}\n\
         {}!1{n} = !{{!\"root\"}}\n",
        each(n, "%v{i} = load i32, ptr %p, !tbaa !2{i}\nstore i32 %v{i}, ptr %q, !tbaa !20\n"),
        each(n, "!1{i} = !{!\"t{i}\", !1{j}, i64 0}\n!2{i} = !{!1{i}, !1{i}, i64 0}\n"),
    )
}

fn tagged_struct(n: usize) -> String {
    format!(
        "define void @f(ptr %p, ptr %q, i1 %c) {{\ne:\nbr label %l\nl:\n{}br i1 %c, label %l, label %x\nx:\nret void\n}}\n\
         !0 = !{{!\"root\"}}\n!1 = !{{!\"byte\", !0, i64 0}}\n!2 = !{{!\"struct\", {}}}\n{}",
        each(n, "%v{i} = load i8, ptr %p, !tbaa !3{i}\nstore i8 %v{i}, ptr %q, !tbaa !3{j}\n"),
        list(n + 1, "!1, i64 {i}"),
        each(n + 1, "!3{i} = !{!2, !1, i64 {i}}\n"),
    )
}

fn indirect_calls(n: usize) -> String {
    format!(
        "@table = internal constant [{n} x ptr] [{}]\n{}",
        list(n, "ptr @t{i}"),
        each(
            n,
            "define internal void @t{i}(ptr %p) {\nstore i32 {i}, ptr %p\nret void\n}\n\
             define void @c{i}(ptr %p, i64 %k) {\n%at = getelementptr inbounds ptr, ptr @table, i64 %k\n\
             %t = load ptr, ptr %at\ncall void %t(ptr %p)\nret void\n}\n"
        ),
    )
}

fn one_callee(n: usize) -> String {
    format!(
        "declare void @use(i32)\ndefine internal ptr @g(ptr %p, i32 %x) {{\n{}ret ptr %p\n}}\n{}",
        each(n, "%q{i} = getelementptr i32, ptr %p, i64 {i}\nstore i32 %x, ptr %q{i}\n"),
        each(
            n,
            "define void @f{i}() {\n%s = alloca [1000000 x i32]\n%r = call ptr @g(ptr %s, i32 {i})\n\
             %v = load i32, ptr %r\ncall void @use(i32 %v)\nret void\n}\n"
        ),
    )
}

fn slot_chain(n: usize) -> String {
    format!(
        "define i32 @f(i32 %x) {{\n{}%s{n} = alloca i32\nstore i32 %x, ptr %s{n}\n{}%p0 = getelementptr i8, ptr %s0, i64 0\n\
         {}%v = load i32, ptr %p{n}\nret i32 %v\n}}\n",
        each(n, "%s{i} = alloca ptr\n"),
        each(n, "store ptr %s{j}, ptr %s{i}\n"),
        each(n, "%p{j} = load ptr, ptr %p{i}\n"),
    )
}

fn heap_list(n: usize) -> String {
    format!(
        "declare ptr @malloc(i64)\ndefine i64 @f() {{\ne:\n%n0 = getelementptr i8, ptr null, i64 0\n{}br label %l\nl:\n\
         %p = phi ptr [%n{n}, %e], [%next, %l]\n%k = phi i64 [0, %e], [%m, %l]\n%next = load ptr, ptr %p\n\
         %m = add i64 %k, 1\n%c = icmp eq ptr %next, null\nbr i1 %c, label %x, label %l\nx:\nret i64 %m\n}}\n",
        each(n, "%n{j} = call ptr @malloc(i64 8)\nstore ptr %n{i}, ptr %n{j}\n"),
    )
}

fn fields_and_calls(n: usize) -> String {
    format!(
        "declare i1 @poke(ptr captures(none))\ndefine void @f(i32 %x) {{\n%s = alloca [{n} x i32]\nbr label %b0\n{}b{n}:\nret void\n}}\n",
        each(
            n,
            "b{i}:\n%p{i} = getelementptr i32, ptr %s, i64 {i}\n%v{i} = load i32, ptr %p{i}\n%w{i} = add i32 %v{i}, %x\n\
             store i32 %w{i}, ptr %p{i}\n%c{i} = call i1 @poke(ptr %s)\nbr i1 %c{i}, label %b{j}, label %b0\n"
        ),
    )
}

fn invokes(n: usize) -> String {
    format!(
        "declare i32 @personality(...)\ndefine internal void @g(i32 %x) {{\nret void\n}}\ndeclare void @h()\n\
         define i32 @f() personality ptr @personality {{\nbr label %b0\n{}b{n}:\nret i32 0\npad:\n%r = phi i32 {}\n\
         %e = landingpad {{ptr, i32}} cleanup\nret i32 %r\n}}\n",
        each(
            n,
            "b{i}:\ninvoke void @g(i32 {i}) to label %c{i} unwind label %pad\n\
             c{i}:\ninvoke void @h() to label %b{j} unwind label %pad\n"
        ),
        list(n, "[{i}, %b{i}], [{j}, %c{i}]"),
    )
}

fn irreducible(n: usize) -> String {
    format!(
        "define i32 @f(i32 %x, i1 %c) {{\n%s = alloca i32\nstore i32 0, ptr %s\nswitch i32 %x, label %b0 [{}]\n{}\
         b{n}:\n%r = load i32, ptr %s\nbr i1 %c, label %b0, label %out\nout:\nret i32 %r\n}}\n",
        each(n, "i32 {i}, label %b{j}\n"),
        each(
            n,
            "b{i}:\n%v{i} = load i32, ptr %s\n%w{i} = xor i32 %v{i}, {j}\nstore i32 %w{i}, ptr %s\nbr label %b{j}\n"
        ),
    )
}

fn constant_chain(n: usize) -> String {
    format!(
        "{}define internal i32 @f{n}(i32 %x) {{\nret i32 %x\n}}\ndefine i32 @root() {{\n%r = call i32 @f0(i32 0)\nret i32 %r\n}}\n",
        each(
            n,
            "@g{i} = internal global i32 0\ndefine internal i32 @f{i}(i32 %x) {\nstore i32 %x, ptr @g{i}\n\
             %v = load i32, ptr @g{i}\n%w = add i32 %v, 1\n%r = call i32 @f{j}(i32 %w)\nret i32 %r\n}\n"
        ),
    )
}

fn offset_chain(n: usize) -> String {
    format!(
        "define i8 @f() {{\n%p0 = alloca [1000000 x i8]\nstore i8 1, ptr %p0\n{}%v = load i8, ptr %p{n}\nret i8 %v\n}}\n{}",
        each(
            n,
            "%f{i} = load i1, ptr @g{i}\n%z{i} = zext i1 %f{i} to i64\n%p{j} = getelementptr i8, ptr %p{i}, i64 %z{i}\n"
        ),
        each(
            n,
            "@g{i} = internal global i1 false\ndefine void @s{i}() {\nstore i1 true, ptr @g{i}\nret void\n}\n"
        ),
    )
}

/// Each pointer of a chain may point to one object more than the last, and each is stored through.
fn growing_sets(n: usize) -> String {
    let links = each(n, "%p{j} = select i1 %c, ptr %p{i}, ptr @g{i}\nstore ptr @f{i}, ptr %p{j}\n");
    each(n, "@g{i} = internal global ptr null\ndefine internal void @f{i}() {\nret void\n}\n")
        + &format!(
            "define void @f(i1 %c) {{\n%p0 = alloca ptr\n{links}%f = load ptr, ptr %p{n}\ncall void %f()\nret void\n}}\n"
        )
}

/// Each call returns the callee of the next, so that the call graph gains one edge at a time.
fn callee_chain(n: usize) -> String {
    each(n, "define internal ptr @f{i}() {\nret ptr @f{j}\n}\n")
        + &format!(
            "define internal ptr @f{n}() {{\nret ptr null\n}}\ndefine void @f() {{\n%p0 = freeze ptr @f0\n{}ret void\n}}\n",
            each(n, "%p{j} = call ptr %p{i}()\n")
        )
}

/// Each load finds the address for the next.
fn load_chain(n: usize) -> String {
    each(n, "@g{i} = internal global ptr @g{j}\n")
        + &format!(
            "define internal void @g{n}() {{\nret void\n}}\ndefine void @f() {{\n%p0 = freeze ptr @g0\n{}call void %p{n}()\nret void\n}}\n",
            each(n, "%p{j} = load ptr, ptr %p{i}\n")
        )
}

/// Every call may run every function, and passes an object of its own.
fn all_call_all(n: usize) -> String {
    "@cell = internal global ptr null\n".to_owned()
        + &each(
            n,
            "define internal void @f{i}(ptr %p) {\nstore ptr @f{i}, ptr %p\nret void\n}\n\
             define void @g{i}() {\n%slot = alloca ptr\nstore ptr @f{i}, ptr @cell\n%f = load ptr, ptr @cell\n\
             call void %f(ptr %slot)\nret void\n}\n",
        )
}

/// Each wrapper calls the next twice, so that copying them all would take exponential time.
fn wrapper_tree(n: usize) -> String {
    let wrapper = "define internal ptr @f{i}() {\n%a = call ptr @f{j}()\n%b = call ptr @f{j}()\n\
                   store ptr %b, ptr %a\nret ptr %a\n}\n";
    each(n, wrapper)
        + &format!(
            "declare ptr @malloc(i64)\ndefine internal ptr @f{n}() {{\n%p = call ptr @malloc(i64 8)\nret ptr %p\n}}\n\
             define void @f() {{\n%p = call ptr @f0()\n%f = load ptr, ptr %p\ncall void %f()\nret void\n}}\n"
        )
}

/// One object is written at every offset, and read with every stride.
fn many_strides(n: usize) -> String {
    let accesses = each(
        n,
        "%a{i} = getelementptr ptr, ptr @g, i64 {i}\nstore ptr @f{i}, ptr %a{i}\n\
         %b{i} = getelementptr inbounds [{j} x ptr], ptr @g, i64 %x\n%c{i} = load ptr, ptr %b{i}\nstore ptr %c{i}, ptr @h\n",
    );
    each(n, "define internal void @f{i}() {\nret void\n}\n")
        + &format!(
            "@g = internal global [{n} x ptr] zeroinitializer\n@h = internal global ptr null\n\
             define void @f(i64 %x) {{\n{accesses}%f = load ptr, ptr @h\ncall void %f()\nret void\n}}\n"
        )
}
