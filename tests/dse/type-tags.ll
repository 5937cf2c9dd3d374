; RUN: llume-opt -S -verify-each -passes=dse %s | FileCheck %s
; Type tags do not order two writes, and a store may give memory a new type.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define {{.*}}@same_type(
; CHECK-NOT: store
; CHECK: ret 
define void @same_type(ptr %p) {
  %v = load i32, ptr %p, !tbaa !3
  store i32 %v, ptr %p, !tbaa !3
  ret void
}

; CHECK-LABEL: define {{.*}}@new_type(
; CHECK: store i32 %v
define void @new_type(ptr %p) {
  %v = load i32, ptr %p, !tbaa !3
  store i32 %v, ptr %p, !tbaa !4
  ret void
}

; CHECK-LABEL: define {{.*}}@retyped_between(
; CHECK: store i32 %v
define void @retyped_between(ptr %p, ptr %q) {
  %v = load i32, ptr %p, !tbaa !3
  store float 1.0, ptr %q, !tbaa !4
  store i32 %v, ptr %p, !tbaa !3
  ret void
}

!0 = !{!"types"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
