; RUN: llume-opt -S -verify-each -passes=shrink-failure-paths %s | FileCheck %s
; Each function differs from one that is shrunk in one thing.

$in_comdat = comdat any

declare void @work()
declare i32 @personality(...)
declare void @panic(ptr) cold noreturn

define void @fail(ptr %slot) {
  store ptr @shrunk, ptr %slot
  store ptr @visible, ptr %slot
  store ptr @in_comdat, ptr %slot
  store ptr @in_section, ptr %slot
  store ptr @is_hot, ptr %slot
  store ptr @unoptimized, ptr %slot
  store ptr @for_debugging, ptr %slot
  store ptr @already_small, ptr %slot
  store ptr @also_usual, ptr %slot
  call void @panic(ptr %slot)
  unreachable
}

; CHECK: Function Attrs: minsize optsize
; CHECK-NEXT: @shrunk()
define internal void @shrunk() { ret void }

; CHECK: @visible() {
define void @visible() { ret void }

; CHECK: @in_comdat() comdat {
define internal void @in_comdat() comdat { ret void }

; CHECK: @in_section() section "s" {
define internal void @in_section() section "s" { ret void }

; CHECK: Function Attrs: hot{{$}}
; CHECK-NEXT: @is_hot()
define internal void @is_hot() hot { ret void }

; CHECK: Function Attrs: noinline optnone{{$}}
; CHECK-NEXT: @unoptimized()
define internal void @unoptimized() noinline optnone { ret void }

; CHECK: Function Attrs: optdebug{{$}}
; CHECK-NEXT: @for_debugging()
define internal void @for_debugging() optdebug { ret void }

; CHECK: Function Attrs: minsize{{$}}
; CHECK-NEXT: @already_small()
define internal void @already_small() minsize { ret void }

; CHECK: @also_usual() {
define internal void @also_usual() { ret void }
define void @use_also_usual() {
  call void @also_usual()
  ret void
}

; CHECK: @main_loop() {
define internal void @main_loop() { ret void }
define void @use_main_loop() {
  call void @main_loop()
  call void @panic(ptr null)
  unreachable
}

; CHECK: @before_a_call() {
define internal void @before_a_call() { ret void }
define void @use_before_a_call(ptr %slot) {
  store ptr @before_a_call, ptr %slot
  call void @work()
  call void @panic(ptr %slot)
  unreachable
}

declare void @log(ptr) cold
; CHECK: @callee_returns() {
define internal void @callee_returns() { ret void }
define void @use_callee_returns(i1 %c) {
  br i1 %c, label %fail, label %done
fail:
  call void @log(ptr @callee_returns)
  unreachable
done:
  ret void
}

declare void @leave(ptr) noreturn
; CHECK: @not_cold_or_shared() {
define internal void @not_cold_or_shared() { ret void }
define void @use_not_cold_or_shared(i1 %c) {
  br i1 %c, label %fail, label %done
fail:
  call void @leave(ptr @not_cold_or_shared)
  unreachable
done:
  ret void
}

declare void @abort_with(ptr) cold noreturn
; CHECK: @not_rare() {
define internal void @not_rare() { ret void }
define void @use_not_rare(i1 %c) {
  br i1 %c, label %fail, label %done, !prof !{!"branch_weights", i32 1, i32 8}
fail:
  call void @abort_with(ptr @not_rare)
  unreachable
done:
  ret void
}

declare void @exit_with(ptr) noreturn
; CHECK: @shared_but_not_rare() {
define internal void @shared_but_not_rare() { ret void }
define void @use_shared_but_not_rare() {
  call void @exit_with(ptr @shared_but_not_rare)
  call void @exit_with(ptr null)
  call void @exit_with(ptr null)
  unreachable
}

; CHECK: @handler_returns() {
define internal void @handler_returns() { ret void }
define void @use_handler_returns() personality ptr @personality {
  invoke void @work() to label %done unwind label %pad
pad:
  %e = landingpad i8 cleanup
  call void @handler_returns()
  br label %done
done:
  ret void
}
