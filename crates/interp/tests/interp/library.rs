//! The model of the C and C++ libraries. The expected text is what glibc prints.

use llume_interp::Promise::*;
use llume_interp::{End, Streams, run_with_streams};

use crate::{breaks, clean, options, outcome, parse, spoils, with_main};

fn string(name: &str, text: &str) -> String {
    format!("@{name} = constant [{} x i8] c\"{text}\\00\"\n", text.len() + 1)
}

fn printed(template: &str, arguments: &str) -> String {
    let strings = string("template", template) + &string("word", "word");
    clean(&with_main(&format!("{strings} main: call i32 (ptr, ...) @printf(ptr @template, {arguments})"))).1
}

#[test]
fn printf() {
    for (template, arguments, expected) in [
        ("%d|%5i|%-5u|%05d|%+d", "i32 -1, i32 2, i32 3, i32 -4, i32 5", "-1|    2|3    |-0004|+5"),
        ("%hhx|%#lX|%#o|%.0d|%.3d", "i32 511, i64 -1, i32 8, i32 0, i32 7", "ff|0XFFFFFFFFFFFFFFFF|010||007"),
        (
            "%c|%6s|%.2s|%*s|%%|%p",
            "i32 65, ptr @word, ptr @word, i32 -5, ptr @word, ptr null",
            "A|  word|wo|word |%|(nil)",
        ),
        (
            "%f|%.0f|%8.2e|%G",
            "double 1.5, double 2.5, double 12345.0, double 1.0e-10",
            "1.500000|2|1.23e+04|1E-10",
        ),
        (
            "%g|%g|%.14g|%#g|%g",
            "double 1.0e5, double 1.0e6, double 0.1, double 1.0, double 1.0e-4",
            "100000|1e+06|0.1|1.00000|0.0001",
        ),
        ("%a|%.1a|%05f", "double 1.0, double -1.96875, double 0x7FF0000000000000", "0x1p+0|-0x2.0p+0|  inf"),
    ] {
        assert_eq!(printed(template, arguments), expected);
    }
}

#[test]
fn the_library_needs_defined_input_in_bounds() {
    breaks(DefinedValue, "call i32 @putchar(i32 ${10|undef})");
    let strlen = "declare i64 @strlen(ptr) main: %p = alloca i16 store";
    breaks(Bounds, &format!("{strlen} i16 ${{1|257}}, ptr %p call i64 @strlen(ptr %p)"));
    breaks(DefinedValue, &format!("{strlen} i8 ${{0|1}}, ptr %p call i64 @strlen(ptr %p)"));
    spoils(
        InitializedMemory,
        "declare i32 @memcmp(ptr, ptr, i64)
         main: %p = alloca i32
         %byte = load i8, ptr %p
         store i8 %byte, ptr getelementptr (i8, ptr @h, i64 ${3|0})
         %r = call i32 @memcmp(ptr @g, ptr @h, i64 4)
         ret i32 %r",
    );
}

#[test]
fn numbers_are_parsed() {
    for (text, function, expected) in [
        (" -0x1fz", "strtol", "-31 z"),
        ("0779", "strtol", "63 9"),
        ("99999999999999999999", "strtol", "9223372036854775807 "),
        ("0x", "strtol", "0 x"),
        ("1.5e2e", "strtod", "150 e"),
        ("-0x.8", "strtod", "-0.5 "),
        ("1e+", "strtod", "1 e+"),
        (" .", "strtod", "0  ."),
    ] {
        let (ty, template, base) =
            if function == "strtol" { ("i64", "%ld %s", ", i32 0") } else { ("double", "%g %s", "") };
        let program = format!(
            "{}{} declare i64 @strtol(ptr, ptr, i32) declare double @strtod(ptr, ptr)
             main: %v = call {ty} @{function}(ptr @text, ptr @cell{base})
             %rest = load ptr, ptr @cell
             call i32 (ptr, ...) @printf(ptr @template, {ty} %v, ptr %rest)",
            string("text", text),
            string("template", template),
        );
        assert_eq!(clean(&with_main(&program)).1, expected);
    }
}

#[test]
fn variable_arguments_on_each_kind_of_target() {
    for (triple, list) in
        [("x86_64-linux-gnu", "%list"), ("aarch64-linux-gnu", "%list"), ("arm64-apple-macosx", "%next")]
    {
        let program = format!(
            "target triple = \"{triple}\" {} declare i32 @vprintf(ptr, ptr)
             define i32 @f(...) {{
               %list = alloca [4 x i64]
               call void @llvm.va_start(ptr %list)
               %first = va_arg ptr %list, i32
               %next = load ptr, ptr %list
               call i32 @vprintf(ptr @template, ptr {list})
               ret i32 %first
             }}
             main: %r = call i32 (...) @f(i32 3, double 0.5, i32 -4)
             ret i32 %r",
            string("template", "%g %d"),
        );
        assert_eq!(clean(&with_main(&program)), (3, "0.5 -4".into()));
    }
}

#[test]
fn longjmp() {
    let program = "define void @leave() { call void @longjmp(ptr @jump, i32 0) unreachable }
        main: %r = call i32 @_setjmp(ptr @jump)
        switch i32 %r, label %done [i32 0, label %first]
        first: call void @leave()
        unreachable
        done:
        ret i32 %r";
    assert_eq!(clean(&with_main(program)).0, 1);
    breaks(
        LongJump,
        "define void @mark() { call i32 @_setjmp(ptr @jump) ret void }
         main: call void @mark() ${|call void @longjmp(ptr @jump, i32 1)}",
    );
}

#[test]
fn an_exception_passes_cleanups_and_is_caught_as_its_base() {
    let program = "@_ZTVN10__cxxabiv120__si_class_type_infoE = external global ptr
        @base = external constant ptr
        @other = external constant ptr
        @derived = constant [3 x ptr] [
          ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr null, ptr @base]
        define void @destroy(ptr %object) { call i32 @putchar(i32 100) ret void }
        define void @throw() personality ptr @personality {
          %object = call ptr @__cxa_allocate_exception(i64 4)
          store i32 98, ptr %object
          invoke void @__cxa_throw(ptr %object, ptr @derived, ptr @destroy) to label %never unwind label %pad
        pad:
          %caught = landingpad { ptr, i32 } cleanup
          call i32 @putchar(i32 97)
          resume { ptr, i32 } %caught
        never:
          unreachable
        }
        define void @uninterested() personality ptr @personality {
          invoke void @throw() to label %never unwind label %pad
        pad:
          landingpad { ptr, i32 } catch ptr @other
          unreachable
        never:
          unreachable
        }
        main: invoke void @uninterested() to label %never unwind label %pad
        never: unreachable
        pad: %caught = landingpad { ptr, i32 } catch ptr @other catch ptr @base
        %exception = extractvalue { ptr, i32 } %caught, 0
        %object = call ptr @__cxa_begin_catch(ptr %exception)
        %value = load i32, ptr %object
        call i32 @putchar(i32 %value)
        call i32 @putchar(i32 99)
        call void @__cxa_end_catch()
        %selector = extractvalue { ptr, i32 } %caught, 1
        %wanted = call i32 @llvm.eh.typeid.for(ptr @base)
        %r = sub i32 %selector, %wanted
        ret i32 %r";
    assert_eq!(clean(&with_main(program)), (0, "abcd".into()));
    assert!(matches!(outcome(&with_main("resume i8 0 never:")).end, End::Abort { .. }));
}

#[test]
fn constructors_and_exit_handlers() {
    let say = |name: &str| {
        format!("define void @{name}() {{ call i32 @putchar(i32 {}) ret void }}\n", name.as_bytes()[0])
    };
    let program = format!(
        "{} declare i32 @atexit(ptr)
         %entry = type {{ i32, ptr, ptr }}
         @llvm.global_ctors = appending global [2 x %entry] [%entry {{ i32 2, ptr @b, ptr null }}, %entry {{ i32 1, ptr @a, ptr null }}]
         @llvm.global_dtors = appending global [1 x %entry] [%entry {{ i32 1, ptr @e, ptr null }}]
         main: call i32 @atexit(ptr @d) call i32 @atexit(ptr @c) call void @exit(i32 3)",
        ["a", "b", "c", "d", "e"].map(say).concat(),
    );
    assert_eq!(clean(&with_main(&program)), (3, "abcde".into()));
}

#[test]
fn qsort_and_bsearch_call_back() {
    let program = "@text = global [12 x i8] c\"interpreter\\00\"
        @key = constant i8 112
        declare void @qsort(ptr, i64, i64, ptr) declare ptr @bsearch(ptr, ptr, i64, i64, ptr) declare i32 @puts(ptr)
        define i32 @order(ptr %a, ptr %b) {
          %x = load i8, ptr %a
          %y = load i8, ptr %b
          %r = call i32 @llvm.scmp(i8 %x, i8 %y)
          ret i32 %r
        }
        main: call void @qsort(ptr @text, i64 11, i64 1, ptr @order)
        call i32 @puts(ptr @text)
        %found = call ptr @bsearch(ptr @key, ptr @text, i64 11, i64 1, ptr @order)
        call i32 @puts(ptr %found)";
    assert_eq!(clean(&with_main(program)).1, "eeeinprrrtt\nprrrtt\n");
}

#[test]
fn rand_is_glibcs() {
    assert_eq!(
        clean(&with_main("declare i32 @rand() main: %r = call i32 @rand()\n ret i32 %r")).0,
        1804289383
    );
}

#[test]
fn streams_and_arguments() {
    let module = parse(
        "@stdin = external global ptr @stderr = external global ptr
         declare ptr @fgets(ptr, i32, ptr) declare i32 @fputs(ptr, ptr) declare i32 @puts(ptr)
         define i32 @main(i32 %count, ptr %arguments) {
           %line = alloca [16 x i8]
           %in = load ptr, ptr @stdin
           %errors = load ptr, ptr @stderr
           call ptr @fgets(ptr %line, i32 16, ptr %in)
           call i32 @fputs(ptr %line, ptr %errors)
           %name = load ptr, ptr %arguments
           call i32 @puts(ptr %name)
           ret i32 %count
         }",
    );
    let (mut input, mut output, mut errors) = (&b"one\ntwo\n"[..], Vec::new(), Vec::new());
    let options = options(|options| options.arguments = vec![b"name".to_vec(), Vec::new()]);
    let streams = Streams { input: &mut input, output: &mut output, errors: &mut errors };
    assert_eq!(run_with_streams(&module, &options, streams).clean_exit(), Some(2));
    assert_eq!((&output[..], &errors[..]), (&b"name\n"[..], &b"one\n"[..]));
}

#[test]
fn no_signal_has_a_handler() {
    let program = "declare i32 @sigaction(i32, ptr, ptr)
        main: %old = alloca [${152|8} x i8]
        call i32 @sigaction(i32 11, ptr null, ptr %old)
        %handler = load i32, ptr %old, align 1
        ret i32 %handler";
    breaks(Bounds, program);
}

#[test]
fn mappings_are_whole_zeroed_pages() {
    let mapped = |then: &str| {
        format!(
            "declare ptr @mmap(ptr, i64, i32, i32, i32, i64) declare i32 @munmap(ptr, i64)
             main: %p = call ptr @mmap(ptr null, i64 100, i32 3, i32 34, i32 -1, i64 0) {then}"
        )
    };
    breaks(
        Bounds,
        &mapped("%q = getelementptr i8, ptr %p, i64 ${4092|4096} %v = load i32, ptr %q\n ret i32 %v"),
    );
    breaks(Lifetime, &mapped("call i32 @munmap(ptr %p, i64 100) ${|load i8, ptr %p}"));
    let shrunk = "%q = call ptr @mmap(ptr null, i64 8192, i32 3, i32 34, i32 -1, i64 0)
        %second = getelementptr i8, ptr %q, i64 4096 call i32 @munmap(ptr %second, i64 4096)";
    breaks(
        Bounds,
        &mapped(&format!("{shrunk} load i8, ptr ${{%q|%second}} call i32 @munmap(ptr %q, i64 4096)")),
    );
    breaks(Deallocation, &mapped("${|call void @free(ptr %p)}"));
}

#[test]
fn the_allocator_knows_only_its_own_allocations() {
    let program = "declare i32 @malloc_usable_size(ptr) main: %p = ${call ptr @malloc(i64 24)|alloca i64}
        %size = call i32 @malloc_usable_size(ptr %p)\n ret i32 %size";
    breaks(Deallocation, program);
    assert_eq!(clean(&crate::versions(program)[0]).0, 24);
}

#[test]
fn a_failing_new_calls_the_handler_and_then_throws() {
    let program = "declare ptr @_ZSt15set_new_handlerPFvvE(ptr) declare ptr @_Znwm(i64)
        @_ZTISt9bad_alloc = external constant ptr @_ZTISt9exception = external constant ptr
        define void @first() { call i32 @putchar(i32 97) call ptr @_ZSt15set_new_handlerPFvvE(ptr @second) ret void }
        define void @second() { call i32 @putchar(i32 98) call ptr @_ZSt15set_new_handlerPFvvE(ptr null) ret void }
        main: call ptr @_ZSt15set_new_handlerPFvvE(ptr @first)
        invoke ptr @_Znwm(i64 4611686018427387904) to label %never unwind label %pad
        never: unreachable
        pad: landingpad { ptr, i32 } catch ptr @_ZTISt9exception";
    assert_eq!(clean(&with_main(program)), (0, "ab".into()));
}

#[test]
fn sscanf() {
    for (text, template, expected) in [
        (" -12 0x1f", "%d%i", "2 -12 31"),
        ("12345,ff", "%3d%*d, %x", "2 123 255"),
        ("7;", "%d,%d", "1 7 8"),
        ("  ", "%d", "-1 7 8"),
        ("ab-c%", "%[^b-z]%*[]b-]c%%%n", "1 97 5"),
        ("1.5e1x y", "%f%*s %c", "2 1097859072 121"),
    ] {
        let program = format!(
            "{}{}{} declare i32 @__isoc99_sscanf(ptr, ptr, ...)
             main: %n = call i32 (ptr, ptr, ...) @__isoc99_sscanf(ptr @text, ptr @template, ptr @g, ptr @h)
             %a = load i32, ptr @g %b = load i32, ptr @h
             call i32 (ptr, ...) @printf(ptr @shown, i32 %n, i32 %a, i32 %b)",
            string("text", text),
            string("template", template),
            string("shown", "%d %d %d"),
        );
        assert_eq!(clean(&with_main(&program)).1, expected, "{template}");
    }
}

#[test]
fn a_stream_on_a_pipe_waits_until_that_is_closed() {
    let program = format!(
        "{}{} declare i32 @pipe(ptr) declare ptr @fdopen(i32, ptr) declare i32 @close(i32)
         declare i64 @write(i32, ptr, i64) declare i32 @fscanf(ptr, ptr, ...)
         main: call i32 @pipe(ptr @cell) %in = call ptr @fdopen(i32 3, ptr @text)
         call i64 @write(i32 4, ptr @text, i64 2) ${{call i32 @close(i32 4)|}}
         call i32 (ptr, ptr, ...) @fscanf(ptr %in, ptr @template, ptr @g)
         %number = load i32, ptr @g\n ret i32 %number",
        string("text", "42"),
        string("template", "%d"),
    );
    let [closed, open] = crate::versions(&program);
    assert_eq!(clean(&closed).0, 42);
    assert!(matches!(outcome(&open).end, End::Deadlock { .. }));
}
