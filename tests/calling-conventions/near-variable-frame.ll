; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; A call must not change if inlining can bring it into a variable frame, where it would overwrite the base pointer.

; CHECK-NOT: preserve_nonecc
; CHECK: define internal preserve_nonecc void @changed(
; CHECK-NOT: preserve_nonecc
; CHECK: call preserve_nonecc void @changed(
; CHECK-NOT: preserve_nonecc

target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare void @use(...)

define internal void @changed(i8 %a, i8 %b, i8 %c, i8 %d) nounwind {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define internal void @calls_changed(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @changed(i8 zeroinitializer, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define internal void @by_name(i8 %a, i8 %b, i8 %c, i8 %d) nounwind {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define internal void @calls_by_name(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @by_name(i8 zeroinitializer, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define internal void @by_pointer(i8 %a, i8 %b, i8 %c, i8 %d) nounwind {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define internal void @calls_by_pointer(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @by_pointer(i8 zeroinitializer, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define internal void @from_another_module(i8 %a, i8 %b, i8 %c, i8 %d) nounwind {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_from_another_module(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @from_another_module(i8 zeroinitializer, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

@hook = global ptr @calls_by_pointer

define void @variable_frame(i8 %n, ptr %hook) noinline {
  alloca i8, i8 %n
  call void @calls_by_name(i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  call void %hook(i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  ret void
}

define i32 @main() {
  call void @calls_changed(i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  ret i32 0
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
