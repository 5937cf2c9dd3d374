; RUN: llume-opt -S -verify-each -passes=licm,dce %s | FileCheck %s
; The number of volatile operations must not change. The matrix loads and stores and
; `memset.pattern` have a volatile flag too.
; CHECK-LABEL: define {{.*}}@store_each_trip(
; CHECK: {{^}}loop:
; CHECK: call void @llvm.matrix.column.major.store
; CHECK-LABEL: define {{.*}}@unused_load(
; CHECK: @llvm.matrix.column.major.load
; CHECK-LABEL: define {{.*}}@fill_each_trip(
; CHECK: {{^}}loop:
; CHECK: call void @llvm.experimental.memset.pattern

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32>, ptr writeonly captures(none), i64, i1 immarg, i32 immarg, i32 immarg) nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr captures(none), i64, i1 immarg, i32 immarg, i32 immarg) nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare void @llvm.experimental.memset.pattern.p0.i32.i64(ptr writeonly captures(none), i32, i64, i1 immarg) nocallback nofree nounwind willreturn memory(argmem: write)

define void @store_each_trip(ptr %port, i64 %count) {
entry:
  br label %loop
loop:
  %trip = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32> zeroinitializer, ptr %port, i64 2, i1 true, i32 2, i32 2)
  %next = add i64 %trip, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @unused_load(ptr %port) {
  %unused = call <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr %port, i64 2, i1 true, i32 2, i32 2)
  ret void
}

define void @fill_each_trip(ptr %port, i64 %count) {
entry:
  br label %loop
loop:
  %trip = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.memset.pattern.p0.i32.i64(ptr %port, i32 7, i64 4, i1 true)
  %next = add i64 %trip, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}
