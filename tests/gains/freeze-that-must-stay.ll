; RUN: llume-opt -S -verify-each -passes=instsimplify %s | FileCheck %s
; An unknown base or index, an inbounds offset of unknown size, a fast-math compare.
; CHECK-LABEL: define {{.*}}@doubtful(
; CHECK-COUNT-4: = freeze

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @use(...)

define void @doubtful(ptr %base, i64 %i, i64 noundef %j, double noundef %x, double noundef %y) {
  %buffer = alloca [8 x i16]
  %g1 = getelementptr i16, ptr %base, i64 1
  %f1 = freeze ptr %g1
  %g2 = getelementptr i16, ptr %buffer, i64 %i
  %f2 = freeze ptr %g2
  %g3 = getelementptr inbounds i16, ptr %buffer, i64 %j
  %f3 = freeze ptr %g3
  %less = fcmp ninf olt double %x, %y
  %f4 = freeze i1 %less
  call void (...) @use(ptr %f1, ptr %f2, ptr %f3, i1 %f4)
  ret void
}
