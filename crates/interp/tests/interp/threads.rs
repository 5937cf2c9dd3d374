//! Threads under many schedules: data races, the ways to synchronize, and attributes while another thread runs.

use std::collections::BTreeSet;

use llume_interp::Promise::{self, *};
use llume_interp::{End, Outcome, Strictness, run};

use crate::{options, parse, versions, with_main};

const SCHEDULES: u64 = 12;

/// `@signal` and `@await` pass the turn by a flag. `@start` runs `@worker`, and `@finish` joins it.
const HELPERS: &str = "
    @thread = global i64 0
    @flag = global i32 0
    @back = global i32 0
    @mutex = global [40 x i8] zeroinitializer, align 8
    @condition = global [48 x i8] zeroinitializer
    declare i32 @pthread_create(ptr, ptr, ptr, ptr)
    declare i32 @pthread_join(i64, ptr)
    declare i32 @pthread_mutex_lock(ptr)
    declare i32 @pthread_mutex_unlock(ptr)
    define void @start(ptr %argument) {
      call i32 @pthread_create(ptr @thread, ptr null, ptr @worker, ptr %argument)
      ret void
    }
    define i32 @finish() {
      %place = alloca ptr
      %id = load i64, ptr @thread
      call i32 @pthread_join(i64 %id, ptr %place)
      %result = load ptr, ptr %place
      %code = ptrtoint ptr %result to i32
      ret i32 %code
    }
    define void @signal(ptr %flag) { store atomic i32 1, ptr %flag release, align 4 ret void }
    define void @await(ptr %flag) {
      br label %spin
    spin:
      %now = load atomic i32, ptr %flag acquire, align 4
      switch i32 %now, label %done [i32 0, label %spin]
    done:
      ret void
    }
";

/// The outcome of a whole module under each schedule, with its report.
fn outcomes(source: &str, strictness: Strictness) -> Vec<(Outcome, String)> {
    let module = parse(&format!("{HELPERS}{source}"));
    let under = |seed| run(&module, &options(|it| (it.schedule, it.strictness) = (seed, strictness)));
    (0..SCHEDULES).map(under).map(|outcome| (outcome.clone(), outcome.describe(&module))).collect()
}

#[track_caller]
fn always_clean(source: &str, code: i32, printed: &str) {
    for (outcome, report) in outcomes(source, Strictness::Attributes) {
        assert_eq!((outcome.clean_exit(), &outcome.stdout[..]), (Some(code), printed.as_bytes()), "{report}");
    }
}

#[track_caller]
fn gives(code: i32, printed: &str, source: &str) {
    always_clean(&with_main(source), code, printed);
}

/// Under every schedule the first version exits with 0, and the second breaks `promise`.
#[track_caller]
fn always_breaks(promise: Promise, template: &str) {
    let [kept, broken] = versions(template);
    always_clean(&kept, 0, "");
    for (outcome, report) in outcomes(&broken, Strictness::Attributes) {
        assert_eq!(outcome.breaches.first().map(|breach| breach.promise), Some(promise), "{report}");
    }
}

fn worker(body: &str) -> String {
    format!("define ptr @worker(ptr %given) personality ptr @personality {{\n{body}\nret ptr null }}\n")
}

/// `worker` runs beside `main`.
fn both(in_worker: &str, in_main: &str) -> String {
    format!("{} main: call void @start(ptr null)\n{in_main}\ncall i32 @finish()", worker(in_worker))
}

#[test]
fn the_seed_decides_the_schedule() {
    let program = with_main(&both(
        "call i32 @putchar(i32 97) call void @signal(ptr @flag) call i32 @putchar(i32 98)",
        "call i32 @putchar(i32 65) call void @signal(ptr @back) call i32 @putchar(i32 66)",
    ));
    let [first, second] = [(); 2].map(|()| outcomes(&program, Strictness::Undefined));
    assert_eq!(first, second);
    assert!(first.iter().map(|run| &run.0.stdout).collect::<BTreeSet<_>>().len() > 2);
}

#[test]
fn a_race_needs_a_common_byte_a_write_and_a_plain_access() {
    always_breaks(DataRace, &both("store i32 1, ptr @g", "store i32 1, ptr ${@h|@g}"));
    always_breaks(DataRace, &both("load i32, ptr @g", "${load i32|store i32 1}, ptr @g"));
    always_breaks(
        DataRace,
        &both("store i16 1, ptr @g", "load i8, ptr getelementptr (i8, ptr @g, i64 ${2|1})"),
    );
    always_breaks(
        DataRace,
        &both(
            "atomicrmw add ptr @g, i32 1 monotonic",
            "load ${atomic i32, ptr @g unordered|i32, ptr @g}, align 4",
        ),
    );
    always_breaks(
        DataRace,
        &both("load i32, ptr @g", "cmpxchg ptr @g, i32 ${0|7}, i32 1 monotonic monotonic"),
    );
}

#[test]
fn creating_and_joining_order_accesses() {
    let worker = worker("store i32 1, ptr @g");
    let [store, start, finish] = ["store i32 2, ptr @g", "call void @start(ptr null)", "call i32 @finish()"];
    always_breaks(DataRace, &format!("{worker} main: ${{{store} {start}|{start} {store}}} {finish}"));
    always_breaks(DataRace, &format!("{worker} main: {start} ${{{finish} {store}|{store} {finish}}}"));
    // Once the first thread is joined, the second gets its index.
    always_breaks(DataRace, &format!("{worker} main: {start} {finish} {start} ${{|{store}}} {finish}"));
}

/// The worker writes `@g` and then sets the flag to 1. `main` reads `@g` once the flag is 2 or `main` has seen 1.
fn message(sending: &str, ordering: &str, then: &str) -> String {
    both(
        &format!("store i32 1, ptr @g\n{sending}"),
        &format!(
            "br label %spin spin: %now = load atomic i32, ptr @flag {ordering}, align 4
             switch i32 %now, label %spin [i32 1, label %done] done: {then} load i32, ptr @g"
        ),
    )
}

#[test]
fn a_message_needs_release_and_acquire() {
    let send = |ordering: &str| format!("store atomic i32 1, ptr @flag {ordering}, align 4");
    always_breaks(DataRace, &message(&send("${release|monotonic}"), "acquire", ""));
    always_breaks(DataRace, &message(&send("seq_cst"), "${seq_cst|monotonic}", ""));
    always_breaks(DataRace, &message(&send("${|syncscope(\"singlethread\")} release"), "acquire", ""));
    always_breaks(
        DataRace,
        &message(&format!("{} ${{|store i32 2, ptr @g}}", send("release")), "acquire", ""),
    );
}

#[test]
fn fences_order_relaxed_accesses() {
    let send = "store atomic i32 1, ptr @flag monotonic, align 4";
    always_breaks(DataRace, &message(&format!("fence ${{release|acquire}} {send}"), "acquire", ""));
    always_breaks(
        DataRace,
        &message(&format!("${{fence release {send}|{send} fence release}}"), "acquire", ""),
    );
    always_breaks(
        DataRace,
        &message(&format!("fence release {send}"), "monotonic", "fence ${acquire|release}"),
    );
}

#[test]
fn an_update_continues_a_release_sequence_and_a_store_ends_it() {
    let sending = "store atomic i32 0, ptr @flag release, align 4
        ${atomicrmw add ptr @flag, i32 1 monotonic|store atomic i32 1, ptr @flag monotonic, align 4}";
    always_breaks(DataRace, &message(sending, "monotonic", "load atomic i32, ptr @flag acquire, align 4"));
}

#[test]
fn a_failed_exchange_has_its_own_ordering() {
    let look = "cmpxchg ptr @flag, i32 5, i32 6 acq_rel ${acquire|monotonic}";
    always_breaks(DataRace, &message("call void @signal(ptr @flag)", "monotonic", look));
}

#[test]
fn the_end_of_an_object_is_a_write() {
    let worker = worker("load i8, ptr %given store atomic i32 1, ptr @flag ${release|monotonic}, align 4");
    let lend = "call void @start(ptr %p) call void @await(ptr @flag)";
    always_breaks(
        DataRace,
        &format!("{worker} main: %p = call ptr @malloc(i64 1) {lend} call void @free(ptr %p)"),
    );
    always_breaks(DataRace, &format!("{worker} main: %p = alloca i8 {lend}"));
    always_breaks(
        DataRace,
        &format!(
            "{worker} main: %p = alloca i8 call void @llvm.lifetime.start(ptr %p) {lend}
             call void @llvm.lifetime.end(ptr %p) call i32 @finish()"
        ),
    );
}

#[test]
fn a_speculative_read_may_race_but_gives_poison() {
    let [unused, used] = versions(&both(
        "store i32 1, ptr @g store atomic i32 1, ptr @flag monotonic, align 4",
        "call void @await(ptr @flag) %v = load i32, ptr @g ${|call i32 @putchar(i32 %v)}",
    ));
    let writes = with_main(&both("store i32 1, ptr @g", "store i32 1, ptr @g"));
    for (source, expected) in [(unused, None), (used, Some(DefinedValue)), (writes, Some(DataRace))] {
        for (outcome, report) in outcomes(&source, Strictness::Speculative) {
            assert_eq!(outcome.breaches.first().map(|breach| breach.promise), expected, "{report}");
        }
    }
}

const LOCK: &str = "call i32 @pthread_mutex_lock(ptr @mutex)";
const UNLOCK: &str = "call i32 @pthread_mutex_unlock(ptr @mutex)";

#[test]
fn mutexes() {
    let add =
        format!("{LOCK} %old = load i32, ptr @g %new = add i32 %old, 1 store i32 %new, ptr @g {UNLOCK}");
    gives(9, "", &format!("{} %sum = load i32, ptr @g\n ret i32 %sum", both(&add, &add)));
    always_breaks(DataRace, &both(&add, &format!("${{{LOCK}|}} load i32, ptr @g ${{{UNLOCK}|}}")));
    always_breaks(Threads, &both("", &format!("${{{LOCK}|}} {UNLOCK}")));
    let busy = "%code = call i32 @pthread_mutex_trylock(ptr @mutex)\n ret i32 %code";
    gives(16, "", &format!("declare i32 @pthread_mutex_trylock(ptr) {} main: {LOCK} {busy}", worker("")));
    for (kind, code) in [(1, 0), (2, 35)] {
        let program = format!(
            "declare i32 @pthread_mutexattr_settype(ptr, i32) declare i32 @pthread_mutex_init(ptr, ptr) {}
             main: call i32 @pthread_mutexattr_settype(ptr @h, i32 {kind})
             call i32 @pthread_mutex_init(ptr @mutex, ptr @h) {LOCK} %code = {LOCK}\n ret i32 %code",
            worker("")
        );
        gives(code, "", &program);
    }
}

#[test]
fn readers_share_a_lock_and_are_not_ordered_by_it() {
    let declarations =
        ["rdlock", "wrlock", "unlock"].map(|it| format!("declare i32 @pthread_rwlock_{it}(ptr)"));
    let locked = |how: &str, access: &str| {
        format!(
            "call i32 @pthread_rwlock_{how}(ptr @mutex) {access} call i32 @pthread_rwlock_unlock(ptr @mutex)"
        )
    };
    let program =
        both(&locked("rdlock", "load i32, ptr @g"), &locked("${wrlock|rdlock}", "store i32 1, ptr @g"));
    always_breaks(DataRace, &format!("{} {program}", declarations.join("\n")));
}

#[test]
fn a_condition_variable_wakes_its_waiter_or_is_a_deadlock() {
    let program = both(
        &format!("{LOCK} store i32 0, ptr @g ${{call i32 @pthread_cond_signal(ptr @condition)|}} {UNLOCK}"),
        &format!("call i32 @pthread_cond_wait(ptr @condition, ptr @mutex) load i32, ptr @g {UNLOCK}"),
    );
    let declarations = "declare i32 @pthread_cond_signal(ptr) declare i32 @pthread_cond_wait(ptr, ptr)";
    let [woken, forgotten] =
        versions(&format!("{declarations} {}", program.replace("main:", &format!("main: {LOCK}"))));
    always_clean(&woken, 0, "");
    for (outcome, report) in outcomes(&forgotten, Strictness::Undefined) {
        assert!(matches!(outcome.end, End::Deadlock { .. }));
        assert!(report.contains("the main thread waits for a condition variable"), "{report}");
    }
}

#[test]
fn a_deadlock_names_each_thread() {
    let program = with_main(&both(LOCK, "").replace("main:", &format!("main: {LOCK}")));
    for (_, report) in outcomes(&program, Strictness::Undefined) {
        assert!(report.contains("the main thread waits for thread 1 to end"), "{report}");
        assert!(report.contains("thread 1 waits for a lock") && report.contains("from @worker"), "{report}");
    }
}

#[test]
fn time_passes_while_all_threads_sleep() {
    let declarations = "declare i32 @sleep(i32) declare i32 @pthread_cond_timedwait(ptr, ptr, ptr)
        @noon = constant [2 x i64] [i64 43200, i64 0]";
    let program = both(
        "call i32 @sleep(i32 60) call i32 @putchar(i32 97)",
        &format!(
            "{LOCK} %code = call i32 @pthread_cond_timedwait(ptr @condition, ptr @mutex, ptr @noon) call i32 @putchar(i32 98)"
        ),
    );
    gives(110, "ab", &format!("{declarations} {program}\n ret i32 %code"));
}

#[test]
fn semaphores_barriers_futexes_and_pipes_order_accesses() {
    let declarations = "declare i32 @sem_post(ptr) declare i32 @sem_wait(ptr) declare i32 @pipe(ptr)
        declare i32 @pthread_barrier_init(ptr, ptr, i32) declare i32 @pthread_barrier_wait(ptr)
        declare i64 @read(i32, ptr, i64) declare i64 @write(i32, ptr, i64) declare i64 @syscall(i64, ...)";
    let barrier = "call i32 @pthread_barrier_wait(ptr @mutex)";
    for (set_up, send, receive) in [
        ("", "call i32 @sem_post(ptr @mutex)", "call i32 @sem_wait(ptr @mutex)"),
        ("call i32 @pthread_barrier_init(ptr @mutex, ptr null, i32 2)", barrier, barrier),
        (
            "call i32 @pipe(ptr @mutex)",
            "call i64 @write(i32 4, ptr @h, i64 1)",
            "call i64 @read(i32 3, ptr @back, i64 4)",
        ),
        (
            "",
            "call void @signal(ptr @flag) call i64 (i64, ...) @syscall(i64 202, ptr @flag, i32 129, i32 1)",
            "call i64 (i64, ...) @syscall(i64 202, ptr @flag, i32 128, i32 0, ptr null)
             load atomic i32, ptr @flag acquire, align 4",
        ),
    ] {
        let program = both(
            &format!("store i32 1, ptr @g {send}"),
            &format!("${{|load i32, ptr @g}} {receive} load i32, ptr @g"),
        );
        always_breaks(
            DataRace,
            &format!("{declarations} {}", program.replace("main:", &format!("main: {set_up}"))),
        );
    }
}

#[test]
fn one_thread_initializes_and_the_other_waits() {
    let set_up = "call i32 @putchar(i32 97) call void @signal(ptr @back) store i32 1, ptr @g";
    let once = "call i32 @pthread_once(ptr @flag, ptr @set_up) load i32, ptr @g";
    let declarations =
        format!("declare i32 @pthread_once(ptr, ptr) define void @set_up() {{ {set_up} ret void }}");
    gives(0, "a", &format!("{declarations} {}", both(once, once)));
    let local_static = format!(
        "%mine = call i32 @__cxa_guard_acquire(ptr @cell) switch i32 %mine, label %first [i32 0, label %done]
         first: {set_up} call void @__cxa_guard_release(ptr @cell) br label %done done: load i32, ptr @g"
    );
    let declarations = "declare i32 @__cxa_guard_acquire(ptr) declare void @__cxa_guard_release(ptr)";
    gives(0, "a", &format!("{declarations} {}", both(&local_static, &local_static)));
}

#[test]
fn each_thread_has_its_own_variables_errno_and_keys() {
    let declarations = "@own = thread_local global [2 x i32] [i32 0, i32 97]
        declare ptr @__errno_location() declare i32 @pthread_key_create(ptr, ptr)
        declare i32 @pthread_setspecific(i32, ptr) declare ptr @pthread_getspecific(i32)
        define void @destroy(ptr %value) { %v = load i32, ptr %value call i32 @putchar(i32 %v) ret void }";
    let work = |letter: u8| {
        format!(
            "%own = call ptr @llvm.threadlocal.address(ptr @own) store i32 {letter}, ptr %own
             %first = load i32, ptr getelementptr (i8, ptr @own, i64 4) call i32 @putchar(i32 %first)
             store i32 0, ptr getelementptr (i8, ptr @own, i64 4)
             %errno = call ptr @__errno_location() store i32 1, ptr %errno
             call i32 @pthread_setspecific(i32 0, ptr %own)"
        )
    };
    let program = format!(
        "{declarations} {} main: call i32 @pthread_key_create(ptr @h, ptr @destroy) {}
         call void @start(ptr null) store i32 2, ptr %errno call i32 @finish()
         %kept = call ptr @pthread_getspecific(i32 0) call void @destroy(ptr %kept)",
        worker(&work(b'w')),
        work(b'm'),
    );
    gives(0, "aawm", &program);
}

#[test]
fn the_process_ends_with_exit_or_with_its_last_thread() {
    let spins = "br label %spin spin: br label %spin never:";
    gives(3, "", &both("call void @exit(i32 3)", spins));
    gives(4, "", &format!("{} main: call void @start(ptr null)\n ret i32 4", worker(spins)));
    let program = format!(
        "declare void @pthread_exit(ptr) {} main: call void @start(ptr null) call void @pthread_exit(ptr null)\n ret i32 1",
        worker("call i32 @putchar(i32 97)")
    );
    gives(0, "a", &program);
}

#[test]
fn a_detached_thread_cannot_be_joined() {
    let detach = "%id = load i64, ptr @thread ${|call i32 @pthread_detach(i64 %id)}";
    always_breaks(Threads, &format!("declare i32 @pthread_detach(i64) {}", both("", detach)));
}

const CANCELLATION: &str =
    "declare i32 @pthread_cancel(i64) declare void @pthread_exit(ptr) declare i32 @sleep(i32)";
const CANCEL: &str = "%id = load i64, ptr @thread call i32 @pthread_cancel(i64 %id)";

/// Invokes `callee` under a cleanup that prints.
fn under_cleanup(callee: &str) -> String {
    format!(
        "invoke {callee} to label %done unwind label %pad
         pad: %thrown = landingpad {{ ptr, i32 }} cleanup call i32 @putchar(i32 99) resume {{ ptr, i32 }} %thrown
         done:"
    )
}

#[test]
fn a_thread_that_ends_early_runs_its_cleanups() {
    let ends = |callee: &str, cancel: &str| {
        format!(
            "{CANCELLATION} {} main: call void @start(ptr null) {cancel} %code = call i32 @finish()\n ret i32 %code",
            worker(&under_cleanup(callee))
        )
    };
    gives(5, "c", &ends("void @pthread_exit(ptr inttoptr (i64 5 to ptr))", ""));
    gives(-1, "c", &ends("i32 @sleep(i32 1000)", CANCEL));
    gives(0, "", &ends("i32 @sleep(i32 1000)", ""));
}

#[test]
fn a_forced_unwind_breaks_nounwind_only_where_that_matters() {
    let leave = |attributes: &str| {
        format!(
            "{CANCELLATION} define void @leave() {attributes} {{ call void @pthread_exit(ptr null) ret void }}"
        )
    };
    let [_, broken] =
        versions(&format!("{} {}", leave("${|nounwind}"), both(&under_cleanup("void @leave()"), "")));
    assert_eq!(outcomes(&broken, Strictness::Undefined)[0].0.breaches[0].promise, NoUnwind);
    always_breaks(
        WillReturn,
        &format!("{} {}", leave("nounwind ${|willreturn}"), both("call void @leave()", "")),
    );
}

#[test]
fn cleanup_handlers_of_c_run_by_longjmp() {
    let declarations =
        "declare void @__pthread_register_cancel(ptr) declare void @__pthread_unwind_next(ptr)";
    let body = "%again = call i32 @_setjmp(ptr @jump) switch i32 %again, label %handler [i32 0, label %work]
        handler: call i32 @putchar(i32 99) call void @__pthread_unwind_next(ptr @jump) unreachable
        work: call void @__pthread_register_cancel(ptr @jump) call i32 @sleep(i32 1000)";
    gives(0, "c", &format!("{CANCELLATION} {declarations} {}", both(body, CANCEL)));
}

/// `@request` publishes its argument and then runs `then`. The worker uses the copy and answers.
fn published(attributes: (&str, &str), then: &str, in_worker: &str) -> String {
    let (parameter, function) = attributes;
    format!(
        "define void @request(ptr {parameter} %out, ptr %cell, ptr %flag, ptr %back) {function} {{
           store ptr %out, ptr %cell call void @signal(ptr %flag) {then} ret void
         }} {}",
        both(
            &format!(
                "call void @await(ptr @flag) %copy = load ptr, ptr @cell {in_worker} call void @signal(ptr @back)"
            ),
            "%p = call ptr @calloc(i64 4, i64 1) store ptr %p, ptr @jump
             call void @request(ptr %p, ptr @cell, ptr @flag, ptr @back)"
        )
    )
}

const WAIT: &str = "call void @await(ptr %back)";
const WRITE: &str = "store i32 1, ptr %copy";

#[test]
fn a_parameter_speaks_of_other_threads_that_the_call_waits_for() {
    always_breaks(ReadOnly, &published(("${|readonly}", ""), WAIT, WRITE));
    always_breaks(ReadNone, &published(("${readonly|readnone}", ""), WAIT, "load i32, ptr %copy"));
    always_breaks(
        WriteOnly,
        &published(("writeonly", ""), WAIT, "${store i32 1, ptr %copy|} load i32, ptr %copy"),
    );
    always_breaks(ReadOnly, &published(("readonly", ""), &format!("${{|{WAIT}}}"), WRITE));
    let other = "%other = load ptr, ptr @jump store i32 1, ptr ${%copy|%other}";
    always_breaks(NoAlias, &published(("noalias", ""), &format!("{WAIT} load i32, ptr %out"), other));
}

#[test]
fn a_promise_ends_with_its_call_while_another_thread_has_the_pointer_on_loan() {
    let hold = "define void @hold(ptr captures(none) ${|readonly} %p) {
        call void @signal(ptr @back) call void @await(ptr @mutex) store i32 1, ptr %p ret void }";
    let program = published(("readonly", ""), WAIT, "call void @hold(ptr %copy)");
    let program = program.replace("call i32 @finish()", "call void @signal(ptr @mutex) call i32 @finish()");
    always_breaks(ReadOnly, &format!("{hold} {program}"));
}

#[test]
fn function_attributes_speak_of_their_own_thread() {
    let attributes = ("nofree", "nofree norecurse memory(argmem: readwrite) ${|nosync}");
    let in_worker = format!("{WRITE} store i32 1, ptr @g call void @free(ptr %copy)");
    always_breaks(NoSync, &published(attributes, WAIT, &in_worker));
    let meet = "define void @meet(ptr %mine, ptr %other) norecurse {
        call void @signal(ptr %mine) call void @await(ptr %other) ret void }";
    let program = both("call void @meet(ptr @flag, ptr @back)", "call void @meet(ptr @back, ptr @flag)");
    gives(0, "", &format!("{meet} {program}"));
}

#[test]
fn a_waiting_thread_keeps_its_pointers_through_the_collection_of_tags() {
    let churn = "br label %loop loop: %n = load i32, ptr @g %more = add i32 %n, 1 store i32 %more, ptr @g
        call void @churn(ptr @h) switch i32 %n, label %loop [i32 20000, label %done] done:";
    let program = format!(
        "define void @churn(ptr readonly %p) {{ ret void }}
         define void @hold(ptr ${{|readonly}} %p) {{ call i32 @finish() store i32 1, ptr %p ret void }}
         {} main: call void @start(ptr null) call void @hold(ptr @back)",
        worker(churn)
    );
    always_breaks(ReadOnly, &program);
}
