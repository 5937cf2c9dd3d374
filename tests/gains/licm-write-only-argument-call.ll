; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; The call writes the same bytes on every trip, and the loop touches only other memory.
; CHECK-LABEL: define {{.*}}@fill(
; CHECK: call void @reset(
; CHECK: trip:
; CHECK-NOT: call void @reset(
; CHECK: ret void

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @reset(ptr captures(none), i32) nounwind memory(argmem: write)

define void @fill(ptr noalias %status, ptr %out, i64 %n) {
entry:
  br label %trip
trip:
  %i = phi i64 [ 0, %entry ], [ %next, %trip ]
  call void @reset(ptr %status, i32 3)
  %slot = getelementptr i64, ptr %out, i64 %i
  store i64 %i, ptr %slot
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %trip, label %done
done:
  ret void
}
