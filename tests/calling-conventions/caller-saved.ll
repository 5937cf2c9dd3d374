; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; A function that would push many registers leaves that to its callers.

target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare void @use(...)
declare i32 @personality(...)

; CHECK: define internal preserve_nonecc void @plain(
define internal void @plain(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

; CHECK: define internal preserve_nonecc void @fast(
define internal fastcc void @fast(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

; CHECK: define internal preserve_nonecc { i64, ptr, double } @three_results(
define internal { i64, ptr, double } @three_results(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret { i64, ptr, double } zeroinitializer
}

; CHECK: define internal preserve_nonecc void @ten_parameters(
define internal void @ten_parameters(i8 %a, i8 %b, i8 %c, i8 %d, i8, i8, i8, i8, i8, i8) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

; CHECK: define internal preserve_nonecc void @jump_target(
define internal void @jump_target(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

; CHECK: define internal preserve_nonecc void @jumps(
; CHECK: tail call preserve_nonecc void @jump_target(
define internal void @jumps(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  tail call void @jump_target(i8 0, i8 0, i8 0, i8 0)
  ret void
}

; It pushes all six registers anyway.
; CHECK-LABEL: define void @caller(
; CHECK-COUNT-5: call preserve_nonecc
define void @caller(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @plain(i8 0, i8 0, i8 0, i8 0)
  call fastcc void @fast(i8 0, i8 0, i8 0, i8 0)
  call { i64, ptr, double } @three_results(i8 0, i8 0, i8 0, i8 0)
  call void @ten_parameters(i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  call void @jumps(i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

; CHECK: define internal preserve_nonecc void @invoked(
; CHECK: invoke preserve_nonecc void @invoked(
define internal void @invoked(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_invoked(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline personality ptr @personality {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  invoke void @invoked(i8 0, i8 0, i8 0, i8 0) to label %done unwind label %pad
pad:
  landingpad i8 cleanup
  br label %done
done:
  call void @work()
  ret void
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
