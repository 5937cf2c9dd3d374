; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; The x32 ABI is another target.

; CHECK-NOT: preserve_

target datalayout = "e-m:e-p:32:32-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnux32"

declare void @work()
declare void @use(...)

define internal void @plain(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

; It pushes all six registers anyway.
define void @caller(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @plain(i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
