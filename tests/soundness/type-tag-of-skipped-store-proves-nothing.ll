; RUN: llume-opt -S -verify-each -passes=licm %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The integer store never runs, so its type tag says nothing about the float store to the
; same slot. Promoting it to an unconditional store after the loop would undo the float.
; CHECK-LABEL: define {{.*}}@last_written(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@never = constant [2 x i8] zeroinitializer

define float @last_written(ptr %wanted, i64 %n, i64 %lane) {
entry:
  %slot = alloca [2 x i32], align 4
  store i64 0, ptr %slot, align 4
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = getelementptr inbounds i8, ptr %wanted, i64 %i
  %flag = load i8, ptr %at
  %take = icmp ne i8 %flag, 0
  br i1 %take, label %use, label %latch
use:
  %count = load i32, ptr %slot, !tbaa !3
  %more.count = add i32 %count, 1
  store i32 %more.count, ptr %slot, !tbaa !3
  br label %latch
latch:
  %k = mul i64 %i, %lane
  %dst = getelementptr inbounds float, ptr %slot, i64 %k
  store float 2.5, ptr %dst, !tbaa !4
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  %result = load float, ptr %slot
  ret float %result
}

define i32 @main() {
  %got = call float @last_written(ptr @never, i64 2, i64 0)
  %bad = fcmp une float %got, 2.5
  %rc = zext i1 %bad to i32
  ret i32 %rc
}

!0 = !{!"types"}
!1 = !{!"whole", !0, i64 0}
!2 = !{!"real", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
