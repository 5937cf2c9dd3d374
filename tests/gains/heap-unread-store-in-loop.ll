; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Each trip fills a block that nothing reads.
; CHECK-LABEL: define {{.*}}@churn(
; CHECK-NOT: store
; CHECK: ret void

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)

define void @churn(i64 %n) {
entry:
  br label %trip
trip:
  %i = phi i64 [ 0, %entry ], [ %next, %trip ]
  %scratch = call ptr @malloc(i64 %n)
  store i64 %i, ptr %scratch
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %trip, label %done
done:
  ret void
}
