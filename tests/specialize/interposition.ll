; RUN: llume-opt -S -verify-each -passes=specialize %s | FileCheck %s
; With semantic interposition, another library may replace the function.

; CHECK-NOT: .specialized

declare void @a()

define void @interposable(ptr %f) {
  call void %f()
  ret void
}

define void @caller() {
  call void @interposable(ptr @a)
  call void @interposable(ptr @a)
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
