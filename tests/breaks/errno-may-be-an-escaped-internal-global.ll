; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; The C library asks the program where `errno` is, and the answer is an internal global. Its
; name proves nothing: a call that writes `errnomem` may write it, so the load stays in the loop.
; CHECK-LABEL: define {{.*}}@count_failures(
; CHECK: call double @log(
; CHECK-NEXT: load i32, ptr @last_error

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@last_error = internal global i32 0

declare double @log(double) nounwind willreturn memory(errnomem: write)

define ptr @__errno() {
  ret ptr @last_error
}

define i32 @count_failures(i32 %count) {
entry:
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %input = sitofp i32 %trip to double
  %result = call double @log(double %input)
  %error = load i32, ptr @last_error
  %total = add i32 %sum, %error
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret i32 %total
}
