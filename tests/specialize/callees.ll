; RUN: llume-opt -S -verify-each -passes=specialize %s | FileCheck %s
; A call that was once indirect may still list its callees. The copy is not among them, so the list must go.

declare void @a()

define internal void @apply(ptr %f) {
  call void %f()
  ret void
}

; CHECK-LABEL: define void @caller(
; CHECK-NEXT: call void @apply.specialized(ptr @a){{$}}
; CHECK-NEXT: call void @apply(ptr %f), !callees
define void @caller(ptr %f) {
  call void @apply(ptr @a), !callees !0
  call void @apply(ptr %f), !callees !0
  ret void
}

!0 = !{ptr @apply}
