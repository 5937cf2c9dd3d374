; RUN: llume-opt -S -verify-each -passes=licm %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The divisor is "never zero" only because the wrapping case is poison. Dividing by poison
; is undefined behaviour, so the division must not be run ahead of its guard.
; CHECK-LABEL: define {{.*}}@share_out(
; CHECK-NOT: udiv i32 %pot, %heads{{$}}
; CHECK: load {{(<[0-9]+ x )?}}i8

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@never = constant [3 x i8] zeroinitializer

define i32 @share_out(i32 noundef %pot, i32 noundef %guests, ptr %wanted, i64 %n) {
entry:
  %heads = add nuw i32 %guests, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %at = getelementptr inbounds i8, ptr %wanted, i64 %i
  %flag = load i8, ptr %at
  %take = icmp ne i8 %flag, 0
  br i1 %take, label %use, label %latch
use:
  %each = udiv i32 %pot, %heads
  br label %latch
latch:
  %part = phi i32 [ %each, %use ], [ 1, %loop ]
  %sum.next = add i32 %sum, %part
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum.next
}

define i32 @main() {
  %got = call i32 @share_out(i32 90, i32 -1, ptr @never, i64 3)
  %bad = icmp ne i32 %got, 3
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
