; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; The callee touches no memory but may unwind, and the caller can then read the progress
; cell. The store cannot sink past the call, and the call cannot be hoisted above it.
; CHECK-LABEL: define {{.*}}@run_steps(
; CHECK: {{store i64|invoke }}
; CHECK: @validate(i32 {{.*}}%

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare i32 @validate(i32) willreturn memory(none)

define i32 @run_steps(ptr noalias align 8 dereferenceable(8) %progress, i32 %key, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  store i64 %i, ptr %progress
  %ok = call i32 @validate(i32 %key)
  %sum.next = add i32 %sum, %ok
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum.next
}
