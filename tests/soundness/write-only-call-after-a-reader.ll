; RUN: llume-opt -S -verify-each -passes=licm %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The write-only call has invariant arguments, but a reader of the same cell runs before it
; on each trip. The first read must still see the old value, so the call cannot go first.
; CHECK-LABEL: define {{.*}}@sample_then_reset(
; CHECK-NOT: call void @put(
; CHECK: call {{.*}}@get(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define weak void @put(ptr captures(none) %cell, i32 %v) nounwind willreturn nosync memory(argmem: write) {
  store i32 %v, ptr %cell
  ret void
}

define weak i32 @get(ptr captures(none) %cell) nounwind willreturn nosync memory(argmem: read) {
  %v = load i32, ptr %cell
  ret i32 %v
}

define i32 @sample_then_reset(ptr noalias %cell, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %v = call i32 @get(ptr %cell)
  %sum.next = add i32 %sum, %v
  call void @put(ptr %cell, i32 1)
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum.next
}

define i32 @main() {
  %c = alloca i32
  store i32 40, ptr %c
  %got = call i32 @sample_then_reset(ptr %c, i64 3)
  %bad = icmp ne i32 %got, 42
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
