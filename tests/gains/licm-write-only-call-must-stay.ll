; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; Set to two, then increment, three times over: three. With the setter hoisted: five.
; The same holds for hidden memory. A call that may be skipped stays as well.
; CHECK-LABEL: define {{.*}}@through_argument(
; CHECK: trip:
; CHECK: call void @set(
; CHECK-LABEL: define {{.*}}@through_hidden(
; CHECK: trip:
; CHECK: call void @set_hidden(
; CHECK-LABEL: define {{.*}}@sometimes(
; CHECK: rare:
; CHECK: call void @set(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @set(ptr captures(none)) nounwind willreturn memory(argmem: write)
declare void @set_hidden() nounwind willreturn memory(inaccessiblemem: write)
declare i1 @increment(ptr) nounwind
declare i1 @increment_hidden() nounwind memory(inaccessiblemem: readwrite)

define void @through_argument(ptr noalias %cell) {
entry:
  br label %trip
trip:
  call void @set(ptr %cell)
  %more = call i1 @increment(ptr %cell)
  br i1 %more, label %trip, label %done
done:
  ret void
}

define void @through_hidden() {
entry:
  br label %trip
trip:
  call void @set_hidden()
  %more = call i1 @increment_hidden()
  br i1 %more, label %trip, label %done
done:
  ret void
}

define void @sometimes(ptr noalias %cell, i32 %n, i32 %when) {
entry:
  br label %trip
trip:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %now = icmp eq i32 %i, %when
  br i1 %now, label %rare, label %latch
rare:
  call void @set(ptr %cell)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %trip, label %done
done:
  ret void
}
