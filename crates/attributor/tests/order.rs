//! Short of a budget, the pass gives one result in any order of its work. Past one, it gives up safely.

use llume_attributor::Options;
use llume_ir::Report;

fn run(text: &str, max_ranges: u8, shuffle: Option<u64>) -> String {
    let (mut module, mut options) = (llume_text::parse(text).unwrap(), Options::default());
    (options.shuffle, options.max_ranges) = (shuffle, max_ranges);
    llume_attributor::run(&mut module, &options, &mut Report::new());
    llume_text::to_string(&module)
}

/// The result of the pass, which no order may change.
fn optimized(text: &str) -> String {
    with_ranges(Options::default().max_ranges, text)
}

fn with_ranges(max_ranges: u8, text: &str) -> String {
    let result = run(text, max_ranges, None);
    (0..10).for_each(|seed| assert_eq!(run(text, max_ranges, Some(seed)), result));
    result
}

/// The result in the default order, where a budget is so near that other orders may differ.
fn near_a_budget(text: &str) -> String {
    run(text, Options::default().max_ranges, None)
}

#[test]
fn undef_is_not_folded_while_it_may_become_a_number() {
    let result = optimized(
        "@g = internal global i32 undef
         define void @set() { store i32 7, ptr @g ret void }
         define i32 @get() {
           %v = load i32, ptr @g
           %low = and i32 %v, 3
           ret i32 %low
         }",
    );
    assert!(result.contains("ret i32 3"), "{result}");
}

#[test]
fn null_is_not_read_while_it_may_become_an_object() {
    let result = optimized(
        "@five = internal global i32 5
         @g = internal global ptr null
         define void @set() { store ptr @five, ptr @g ret void }
         define i32 @get() {
           %p = load ptr, ptr @g
           %v = load i32, ptr %p
           ret i32 %v
         }",
    );
    assert!(result.contains("ret i32 5"), "{result}");
}

#[test]
fn a_step_that_waits_for_two_reasons_is_taken_in_the_end() {
    let result = optimized(
        "@length = internal global i64 undef
         @source = internal global ptr null
         @target = internal global i8 5
         define i8 @f() null_pointer_is_valid {
           %length = load i64, ptr @length
           %source = load ptr, ptr @source
           call void @llvm.memcpy(ptr @target, ptr %source, i64 %length, i1 false)
           %v = load i8, ptr @target
           ret i8 %v
         }",
    );
    assert!(result.contains("ret i8 %v"), "{result}");
}

#[test]
fn a_free_is_looked_for_only_so_far() {
    let stays_on_heap = |calls| {
        let text = format!(
            "target triple = \"x86_64-unknown-linux-gnu\"
             declare ptr @malloc(i64)
             declare void @free(ptr)
             declare void @keep(ptr) nofree nosync nounwind willreturn memory(readwrite, inaccessiblemem: none)
             define void @f() {{
               %p = call ptr @malloc(i64 8)
               {}
               call void @free(ptr %p)
               ret void
             }}",
            "call void @keep(ptr %p)\n".repeat(calls)
        );
        !optimized(&text).contains("alloca [")
    };
    assert!(!stays_on_heap(250) && stays_on_heap(260));
}

/// A table with one function for each field, so that they can be reached in any order.
fn table(fields: usize, access: impl Fn(usize, &str) -> String) -> String {
    let function = |field| {
        let address = format!("getelementptr (i8, ptr @table, i64 {field})");
        format!("define i8 @f{field}() {{\n{}\n}}\n", access(field, &address))
    };
    "@table = internal global [200 x i8] zeroinitializer\n".to_owned()
        + &(0..fields).map(function).collect::<String>()
}

/// Makes the bytes that the tests read unknown, and writes one more that they do not read.
const FILL: &str = "define void @fill(i8 %byte) {
       call void @llvm.memset(ptr @table, i8 %byte, i64 190, i1 false)
       store i8 7, ptr getelementptr (i8, ptr @table, i64 195)
       ret void
     }";

#[test]
fn a_read_past_the_budget_may_see_any_write() {
    let load = |_, address: &str| format!("%v = load i8, ptr {address}\nret i8 %v");
    let stays = |fields| near_a_budget(&(table(fields, load) + FILL)).contains("store i8 7");
    assert_eq!([stays(128), stays(129)], [false, true]);
}

#[test]
fn too_many_writes_to_an_object_all_stay_if_it_is_read() {
    let access = |field, address: &str| match field {
        0 => format!("%v = load i8, ptr {address}\nret i8 %v"),
        _ => format!("store i8 1, ptr {address}\nret i8 0"),
    };
    let stores = |fields| optimized(&table(fields, access)).matches("  store ").count();
    assert_eq!([stores(128), stores(129)], [0, 128]);
}

/// A function that makes `count` accesses through a pointer to a table, and a read of a byte that they spare.
fn through_a_parameter(count: usize, access: impl Fn(usize) -> String) -> String {
    let step = |field| format!("%p{field} = getelementptr i8, ptr %p, i64 {field}\n{}\n", access(field));
    let steps: String = (0..count).map(step).collect();
    format!(
        "@table = internal global [200 x i8] zeroinitializer
         declare void @show(i8)
         define internal void @walk(ptr %p) {{ {steps} ret void }}
         define void @start() {{ call void @walk(ptr @table) ret void }}
         define i8 @last() {{
           %last = load i8, ptr getelementptr (i8, ptr @table, i64 199)
           ret i8 %last
         }}"
    )
}

#[test]
fn a_read_through_a_parameter_past_the_budget_may_see_any_write() {
    let load = |field| format!("%v{field} = load i8, ptr %p{field}\ncall void @show(i8 %v{field})");
    let stays = |count| near_a_budget(&(through_a_parameter(count, load) + FILL)).contains("store i8 7");
    assert_eq!([stays(32), stays(33)], [false, true]);
}

#[test]
fn too_many_writes_through_a_parameter_may_touch_all_of_its_object() {
    let store = |field| format!("store i8 1, ptr %p{field}");
    let stays = |count| optimized(&through_a_parameter(count, store)).contains("%last = load");
    assert_eq!([stays(32), stays(33)], [false, true]);
}

/// Whether a read of the first byte of a table folds, beside `accesses` to the rest with `%n` of 1 or 2.
fn folds_beside(max_ranges: u8, accesses: &str) -> bool {
    let text = format!(
        "@table = internal global [8 x i8] zeroinitializer
         declare void @show(i8)
         define void @access(i1 %which) {{
           br i1 %which, label %one, label %two
         one:
           br label %join
         two:
           br label %join
         join:
           %n = phi i64 [1, %one], [2, %two]
           %rest = getelementptr inbounds i8, ptr @table, i64 1
           {accesses}
           ret void
         }}
         define i8 @first() {{
           %first = load i8, ptr @table
           ret i8 %first
         }}"
    );
    with_ranges(max_ranges, &text).contains("ret i8 0")
}

#[test]
fn an_index_with_two_values_spares_the_bytes_before_it() {
    let load = "%p = getelementptr inbounds nuw i8, ptr %rest, i64 %n
                %v = load i8, ptr %p
                call void @show(i8 %v)";
    assert_eq!([folds_beside(0, load), folds_beside(4, load)], [false, true]);
}

#[test]
fn a_length_with_two_values_spares_the_bytes_before_it() {
    let fill = "call void @llvm.memset(ptr %rest, i8 7, i64 %n, i1 false)";
    assert_eq!([folds_beside(0, fill), folds_beside(4, fill)], [false, true]);
}

#[test]
fn a_pointer_that_waits_in_memory_escapes_when_that_is_lent() {
    let result = optimized(
        "@number = internal global i32 5
         @box = internal global ptr null
         declare void @look(ptr captures(none))
         define i32 @f() {
           store ptr @number, ptr @box
           call void @look(ptr @box)
           %v = load i32, ptr @number
           ret i32 %v
         }",
    );
    assert!(result.contains("ret i32 %v"), "{result}");
}

#[test]
fn a_copy_that_waits_reads_its_source_once_its_target_escapes() {
    let result = optimized(
        "@source = internal global i32 0
         @target = internal global i32 0
         declare void @keep(ptr)
         define void @f() {
           store i32 7, ptr @source
           call void @llvm.memcpy(ptr @target, ptr @source, i64 4, i1 false)
           call void @keep(ptr @target)
           ret void
         }",
    );
    assert!(result.contains("store i32 7"), "{result}");
}

#[test]
fn a_callee_that_is_one_function_at_first_is_not_followed_alone() {
    let result = optimized(
        "@number = internal global i32 5
         define internal void @spare(ptr %p) { ret void }
         define internal void @change(ptr %p) { store i32 6, ptr %p ret void }
         define internal void @apply(ptr %callee) { call void %callee(ptr @number) ret void }
         define i32 @f() {
           call void @apply(ptr @spare)
           call void @apply(ptr @change)
           %v = load i32, ptr @number
           ret i32 %v
         }",
    );
    assert!(result.contains("ret i32 %v"), "{result}");
}

#[test]
fn a_copy_into_merged_writes_makes_one_range_of_its_source() {
    let result = with_ranges(
        2,
        "@source = internal global [16 x i8] zeroinitializer
         @target = internal global [16 x i8] zeroinitializer
         define i8 @f(i1 %which, i64 %n, i8 %byte) {
           store i8 %byte, ptr @target
           store i8 %byte, ptr getelementptr (i8, ptr @target, i64 1)
           br i1 %which, label %one, label %two
         one:
           br label %join
         two:
           br label %join
         join:
           %length = phi i64 [8, %one], [%n, %two]
           call void @llvm.memcpy(ptr @target, ptr @source, i64 %length, i1 false)
           %v = load i8, ptr @source
           ret i8 %v
         }",
    );
    assert!(result.contains("ret i8 0"), "{result}");
}

#[test]
fn indices_in_one_cycle_have_the_same_bounds_whichever_is_reached_first() {
    let result = optimized(
        "@left = internal global [256 x i8] zeroinitializer
         @right = internal global [256 x i8] zeroinitializer
         declare i1 @more()
         define internal void @wait() { ret void }
         define void @f(i1 %which) {
         entry:
           br label %loop
         loop:
           %i = phi i64 [0, %entry], [%twice, %loop]
           %j = phi i64 [1, %entry], [%masked, %loop]
           %twice = add i64 %j, %j
           %masked = and i64 %i, 19
           %more = call i1 @more()
           br i1 %more, label %loop, label %done
         done:
           call void @wait()
           br i1 %which, label %one, label %two
         one:
           %p = getelementptr inbounds i8, ptr @left, i64 %i
           store i8 1, ptr %p
           ret void
         two:
           %q = getelementptr inbounds i8, ptr @right, i64 %j
           store i8 1, ptr %q
           ret void
         }
         define i8 @near() {
           %near = load i8, ptr getelementptr (i8, ptr @left, i64 20)
           ret i8 %near
         }
         define i8 @far() {
           %far = load i8, ptr getelementptr (i8, ptr @right, i64 20)
           ret i8 %far
         }",
    );
    assert!(!result.contains("%far = load"), "{result}");
}

#[test]
fn a_pointer_that_keeps_changing_may_be_anywhere() {
    let stays = |flags: usize| {
        let step = |i| {
            format!(
                "%flag{i} = load i1, ptr @flag{i}
                 %step{i} = zext i1 %flag{i} to i64
                 %p{} = getelementptr i8, ptr %p{i}, i64 %step{i}\n",
                i + 1
            )
        };
        let setter = |i| {
            format!(
                "@flag{i} = internal global i1 false
                 define void @set{i}() {{ store i1 true, ptr @flag{i} ret void }}\n"
            )
        };
        let text = format!(
            "@table = internal global [64 x i8] zeroinitializer
             define i8 @f() {{
               %p0 = getelementptr i8, ptr @table, i64 0
               {}
               store i8 1, ptr %p{flags}
               %last = load i8, ptr getelementptr (i8, ptr @table, i64 63)
               ret i8 %last
             }}
             {}",
            String::from_iter((0..flags).map(step)),
            String::from_iter((0..flags).map(setter))
        );
        near_a_budget(&text).contains("%last = load")
    };
    assert_eq!([stays(3), stays(12)], [false, true]);
}

#[test]
fn an_allocation_is_freed_through_merges_with_null() {
    let stays_on_heap = |selects: usize| {
        let select = |i| format!("%p{} = select i1 %c, ptr null, ptr %p{i}\n", i + 1);
        let text = format!(
            "declare noalias ptr @malloc(i64)
             declare void @free(ptr)
             define internal void @wait() {{ ret void }}
             define void @f(i1 %c, i1 %d) {{
               %object = call ptr @malloc(i64 16)
               %a = select i1 %c, ptr null, ptr %object
               %b = select i1 %d, ptr null, ptr %a
               call void @wait()
               br i1 %d, label %one, label %two
             one:
               br label %join
             two:
               br label %join
             join:
               %p0 = phi ptr [%a, %one], [%b, %two]
               {}
               call void @free(ptr %p{selects})
               ret void
             }}",
            String::from_iter((0..selects).map(select))
        );
        near_a_budget(&text).contains("call ptr @malloc")
    };
    assert!(!stays_on_heap(0) && !stays_on_heap(4));
}

/// A variable `@{name}` that holds either of two pointers.
fn either(name: &str, [first, second]: [&str; 2]) -> String {
    format!(
        "@{name} = internal global ptr undef
         define void @set.{name}() {{
           store ptr {first}, ptr @{name}
           store ptr {second}, ptr @{name}
           ret void
         }}\n"
    )
}

#[test]
fn a_second_level_of_places_with_several_pointers_is_given_up() {
    let stays = |inner| {
        let text = "@a = internal global i32 5
             @b = internal global i32 5
             define i32 @get() {
               %box = load ptr, ptr @outer
               %p = load ptr, ptr %box
               %v = load i32, ptr %p
               ret i32 %v
             }\n"
        .to_owned()
            + &either("left", ["@a", "@a"])
            + &either("right", [inner, inner])
            + &either("outer", ["@left", "@right"]);
        optimized(&text).contains("ret i32 %v")
    };
    assert_eq!([stays("@a"), stays("@b")], [false, true]);
}

#[test]
fn too_many_places_with_several_pointers_are_given_up() {
    let stays = |places: usize| {
        let text = "@a = internal global i32 5
             @b = internal global i32 5
             define i32 @get() {
               %v = load i32, ptr @a
               ret i32 %v
             }\n"
        .to_owned()
            + &String::from_iter((0..places).map(|place| either(&format!("place{place}"), ["@a", "@b"])));
        optimized(&text).contains("ret i32 %v")
    };
    assert_eq!([stays(6000), stays(7000)], [false, true]);
}
