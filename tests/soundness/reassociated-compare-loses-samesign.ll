; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; samesign holds for the sum and the bound, not for the bare counter, which starts out
; negative. If the constant moves to the other side of the compare, the flag must go.
; CHECK-LABEL: define {{.*}}@sweep(
; CHECK-NOT: icmp samesign {{[a-z]+}} i32 %pos, {{[0-9]+}}

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @visit(i32)

define void @sweep() {
entry:
  br label %loop
loop:
  %pos = phi i32 [ -20, %entry ], [ %pos.next, %loop ]
  call void @visit(i32 %pos)
  %pos.next = add nsw i32 %pos, 3
  %shifted = add nsw i32 %pos, 32
  %more = icmp samesign slt i32 %shifted, 64
  br i1 %more, label %loop, label %done
done:
  ret void
}
