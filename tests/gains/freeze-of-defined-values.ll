; RUN: llume-opt -S -verify-each -passes=instsimplify %s | FileCheck %s
; Constants, addresses, plain offsets, casts, compares and merges of defined values are defined.
; CHECK-LABEL: define {{.*}}@defined(
; CHECK-NOT: = freeze
; CHECK: ret void

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@table = global [8 x i16] zeroinitializer
declare void @use(...)

define void @defined(i1 %c, double noundef %x, double noundef %y, i64 noundef %i) {
entry:
  %buffer = alloca [8 x i16]
  %f1 = freeze double 2.5
  %f2 = freeze ptr null
  %f3 = freeze ptr @use
  %f4 = freeze ptr @table
  %f5 = freeze ptr %buffer
  %f6 = freeze <2 x i8> <i8 3, i8 4>
  %past = getelementptr i16, ptr %buffer, i64 %i
  %f7 = freeze ptr %past
  %start = getelementptr inbounds [8 x i16], ptr %buffer, i64 0, i64 0
  %f8 = freeze ptr %start
  %less = fcmp olt double %x, %y
  %f9 = freeze i1 %less
  %bits = bitcast double %x to i64
  %f10 = freeze i64 %bits
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %merged = phi i64 [ %bits, %entry ], [ %i, %other ]
  %f11 = freeze i64 %merged
  %f12 = freeze i1 %c
  call void (...) @use(double %f1, ptr %f2, ptr %f3, ptr %f4, ptr %f5, <2 x i8> %f6, ptr %f7, ptr %f8, i1 %f9, i64 %f10, i64 %f11, i1 %f12)
  ret void
}
