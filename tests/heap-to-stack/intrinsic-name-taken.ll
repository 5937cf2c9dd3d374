; RUN: llume-opt -S -verify-each -passes=heap-to-stack %s | FileCheck %s
; The verifier checks an intrinsic's type only at its calls, so something else may have the name that a pass needs.
; CHECK: @llvm.memset.p0.i64.invalid = global i32 0
; CHECK-LABEL: define void @zeroed(
; CHECK: call void @llvm.memset.p0.i64(ptr
; CHECK-LABEL: define void @kept_on_one_path(
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr
; CHECK: declare void @llvm.memcpy.p0.p0.i64.invalid(i32)
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@llvm.memset.p0.i64 = global i32 0

define void @zeroed() {
  %box = call ptr @calloc(i64 1, i64 16)
  call void @look(ptr %box)
  call void @free(ptr %box)
  ret void
}

define void @kept_on_one_path(i1 %c) {
  %box = call ptr @malloc(i64 16)
  store i64 1, ptr %box
  br i1 %c, label %kept, label %dropped
dropped:
  call void @free(ptr %box)
  ret void
kept:
  call void @keep(ptr %box)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(i32)
declare void @look(ptr readonly captures(none)) nofree nosync nounwind willreturn
declare void @keep(ptr)
declare noalias ptr @malloc(i64) nounwind
declare noalias ptr @calloc(i64, i64) nounwind
declare void @free(ptr) nounwind
