; RUN: llume-opt -S -verify-each -passes=shrink-failure-paths %s | FileCheck %s
; An internal function that only failures reach is optimized for size.

declare void @work()
declare i32 @personality(...)
declare void @abort_with(ptr) cold noreturn
declare void @exit_with(ptr) noreturn

@vtable = internal constant ptr @through_variable

; CHECK: @panic(ptr %p) [[PANIC:#[0-9]+]]
define internal void @panic(ptr %p) cold noreturn {
  call void @called_by_panic()
  unreachable
}

; CHECK: @called_by_panic() [[SMALL:#[0-9]+]]
define internal void @called_by_panic() { ret void }

; A cold function with three calls reports a failure however often it runs.
; CHECK: @argument() [[SMALL]]
define internal void @argument() { ret void }
define void @use_argument() {
  call void @panic(ptr @argument)
  unreachable
}

; CHECK: @through_variable() [[SMALL]]
define internal void @through_variable() { ret void }
define void @use_through_variable() {
  call void @panic(ptr @vtable)
  unreachable
}

; CHECK: @set_up() [[SMALL]]
define internal void @set_up() { ret void }
define void @use_set_up(ptr %slot) {
  store ptr @set_up, ptr %slot
  call void @llvm.assume(i1 true)
  call void @panic(ptr %slot)
  unreachable
}

; CHECK: @rare_and_cold() [[SMALL]]
define internal void @rare_and_cold() { ret void }
define void @use_rare_and_cold(i1 %c) {
  br i1 %c, label %fail, label %done
fail:
  call void @abort_with(ptr @rare_and_cold)
  unreachable
done:
  ret void
}

; CHECK: @rare_and_shared() [[SMALL]]
define internal void @rare_and_shared() { ret void }
define void @use_rare_and_shared(i1 %c) {
  br i1 %c, label %fail, label %done
fail:
  call void @exit_with(ptr @rare_and_shared)
  unreachable
done:
  ret void
}
define void @other_exits() {
  call void @exit_with(ptr null)
  call void @exit_with(ptr null)
  unreachable
}

; CHECK: @cleanup() [[SMALL]]
define internal void @cleanup() { ret void }
define void @use_cleanup() personality ptr @personality {
  invoke void @work() to label %done unwind label %pad
pad:
  %e = landingpad i8 cleanup
  call void @cleanup()
  resume i8 %e
done:
  ret void
}

; A failure is handed on to @handler, so its only call counts though it is not rare.
declare void @handler(ptr) noreturn
; CHECK: @handed_on() [[SMALL]]
define internal void @handed_on() { ret void }
define void @visible_panic() cold noreturn {
  call void @handler(ptr @handed_on)
  unreachable
}
define void @other_panics() {
  call void @visible_panic()
  call void @visible_panic()
  call void @visible_panic()
  unreachable
}

; CHECK-DAG: attributes [[PANIC]] = { cold minsize noreturn optsize }
; CHECK-DAG: attributes [[SMALL]] = { minsize optsize }
