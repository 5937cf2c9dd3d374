; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; A call that touches no memory leaves the loop; one that may touch any stays.
; CHECK-LABEL: define {{.*}}@mix(
; CHECK: call i32 @seed(
; CHECK: trip:
; CHECK-NOT: @seed(
; CHECK: call i32 @next(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare i32 @seed(ptr readnone) nounwind memory(none)
declare i32 @next(ptr readnone) nounwind

define i32 @mix(ptr %key) {
entry:
  br label %trip
trip:
  %acc = phi i32 [ 1, %entry ], [ %out, %trip ]
  %s = call i32 @seed(ptr %key)
  %n = call i32 @next(ptr %key)
  %t = xor i32 %acc, %s
  %out = add i32 %t, %n
  %again = icmp ne i32 %n, 0
  br i1 %again, label %trip, label %done
done:
  ret i32 %out
}
