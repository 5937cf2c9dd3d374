; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; In C, a store gives allocated storage a new type, and so does placement new in C++. Type tags
; show that a read does not see an earlier write. They do not let two writes change places.
; CHECK-LABEL: define {{.*}}@retype(
; CHECK: store double
; CHECK: store i64 9
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@block = global ptr null
@trips = global i64 3

declare ptr @malloc(i64)

define void @retype(ptr %as_long, ptr %as_double, i64 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %real = sitofp i64 %i to double
  store double %real, ptr %as_double, !tbaa !3
  store i64 9, ptr %as_long, !tbaa !4
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define i32 @main() {
  %new = call ptr @malloc(i64 8)
  store volatile ptr %new, ptr @block
  %same = load volatile ptr, ptr @block
  %n = load volatile i64, ptr @trips
  call void @retype(ptr %new, ptr %same, i64 %n)
  %last = load volatile i64, ptr %same, !tbaa !4
  %bad = icmp ne i64 %last, 9
  %rc = zext i1 %bad to i32
  ret i32 %rc
}

!0 = !{!"Simple C/C++ TBAA"}
!1 = !{!"double", !5, i64 0}
!2 = !{!"long", !5, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!"omnipotent char", !0, i64 0}
