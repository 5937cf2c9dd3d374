; RUN: llume-opt -S -verify-each -passes=split-slow-paths %s | FileCheck %s
; LLVM has not optimized this module, and might yet turn a recursion through the function into a loop.
; Runs of `fence` only add size.

; CHECK-NOT: .slow

target triple = "x86_64-unknown-linux-gnu"

declare void @work()

define void @plain(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

!0 = !{!"branch_weights", i32 1000, i32 1}
