; RUN: llume-opt -S -verify-each -passes=licm %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; On the first trip the moving pointer reads the flag before the invariant store sets it.
; Hoisting that store above the loop would make the first trip read the new value.
; CHECK-LABEL: define {{.*}}@poll(
; CHECK-NOT: store i32 9, ptr @flag
; CHECK: load i32

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@flag = global i32 2
@spare = global i32 100
@total = global i32 0

define i32 @poll(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %from = phi ptr [ @flag, %entry ], [ @spare, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %v = load i32, ptr %from
  %sum.next = add i32 %sum, %v
  store i32 %sum.next, ptr @total
  store i32 9, ptr @flag
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum.next
}

define i32 @main() {
  %got = call i32 @poll(i64 3)
  %bad = icmp ne i32 %got, 202
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
