; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; The running total lives in a register and is stored once, after the loop.
; CHECK-LABEL: define {{.*}}@total(
; CHECK: trip:
; CHECK-NOT: ptr %sum
; CHECK: br i1
; CHECK: store i64 {{.*}}, ptr %sum

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @total(ptr noalias %sum, ptr %items, i64 %n) {
entry:
  br label %trip
trip:
  %i = phi i64 [ 0, %entry ], [ %next, %trip ]
  %at = getelementptr i64, ptr %items, i64 %i
  %item = load i64, ptr %at
  %old = load i64, ptr %sum
  %new = add i64 %old, %item
  store i64 %new, ptr %sum
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %trip, label %done
done:
  ret void
}
