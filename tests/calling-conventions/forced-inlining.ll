; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; A call that is `alwaysinline` overrides the `noinline` that the pass relies on.

; CHECK-NOT: preserve_nonecc

target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare void @use(...)

define internal void @callee(i8 %a, i8 %b, i8 %c, i8 %d) nounwind {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_callee(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @callee(i8 zeroinitializer, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define void @flattened() {
  call fastcc void @optimized() alwaysinline
  ret void
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
