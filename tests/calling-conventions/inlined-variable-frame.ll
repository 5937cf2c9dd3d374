; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; Unless it is `noinline`, a variable frame may end up anywhere, so no call changes.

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

define void @variable_frame(i8 %n) {
  alloca i8, i8 %n
  ret void
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
