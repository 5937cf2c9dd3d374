; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; All three may write the same hidden memory. Nothing in the loop reads it, so one round
; leaves what many leave: they go together, in order. The old attribute spelling is read.
; CHECK-LABEL: define {{.*}}@configure(
; CHECK: call void @power_on(
; CHECK-NEXT: call void @describe(
; CHECK-NEXT: call void @select(
; CHECK: trip:
; CHECK-NOT: call
; CHECK: ret void

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@bank = internal global i64 0
declare void @power_on() inaccessiblememonly writeonly nounwind
declare void @describe(i8*) inaccessiblemem_or_argmemonly writeonly nounwind
declare void @select(i64* readnone) inaccessiblememonly writeonly nounwind

define void @configure(i8* noalias %text, i32 %n) {
entry:
  br label %trip
trip:
  %i = phi i32 [ 0, %entry ], [ %next, %trip ]
  call void @power_on()
  call void @describe(i8* %text)
  call void @select(i64* @bank)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %trip, label %done
done:
  ret void
}
