; RUN: llume-opt -S -verify-each -passes=memcpyopt %s | FileCheck %s
; A value is built in the allocation that it is copied to.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @make(ptr writeonly captures(none)) memory(argmem: write) nosync nofree nounwind willreturn
declare void @update(ptr captures(none)) nofree
declare void @keep(ptr)
declare void @may_throw() memory(none) willreturn
declare noalias ptr @malloc(i64) nounwind
declare void @abort() noreturn nounwind

; CHECK-LABEL: define {{.*}}@built_by_callee(
; CHECK: %box = call ptr @malloc
; CHECK-NEXT: @make(ptr %box)
; CHECK-NEXT: ret
define ptr @built_by_callee() {
  %a = alloca [64 x i8], align 8
  call void @make(ptr %a)
  %box = call ptr @malloc(i64 64)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %a, i64 64, i1 false)
  ret ptr %box
}

; CHECK-LABEL: define {{.*}}@tested_for_null(
; CHECK: [[HOME:%.*]] = select i1 {{.*}}, ptr %a, ptr %box
; CHECK-NEXT: @make(ptr [[HOME]])
; CHECK: @keep(ptr %a)
; CHECK-NOT: call void @llvm.memcpy
; CHECK: ret 
define ptr @tested_for_null() {
  %a = alloca [64 x i8], align 8
  call void @make(ptr %a)
  %box = call ptr @malloc(i64 64)
  %failed = icmp eq ptr %box, null
  br i1 %failed, label %fail, label %fine
fail:
  call void @keep(ptr %a)
  call void @abort()
  unreachable
fine:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %a, i64 64, i1 false)
  ret ptr %box
}

; CHECK-LABEL: define {{.*}}@may_unwind(
; CHECK: call void @llvm.memcpy
define ptr @may_unwind() {
  %a = alloca [64 x i8], align 8
  call void @make(ptr %a)
  call void @may_throw()
  %box = call ptr @malloc(i64 64)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %a, i64 64, i1 false)
  ret ptr %box
}

; CHECK-LABEL: define {{.*}}@may_not_end(
; CHECK: call void @llvm.memcpy
define ptr @may_not_end(ptr %flag) {
  %a = alloca [64 x i8], align 8
  call void @make(ptr %a)
  br label %wait
wait:
  %c = load atomic i8, ptr %flag monotonic, align 1
  %set = icmp ne i8 %c, 0
  br i1 %set, label %done, label %wait
done:
  %box = call ptr @malloc(i64 64)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %a, i64 64, i1 false)
  ret ptr %box
}

; CHECK-LABEL: define {{.*}}@not_always_boxed(
; CHECK: call void @llvm.memcpy
define ptr @not_always_boxed(i1 %c) {
  %a = alloca [64 x i8], align 8
  call void @make(ptr %a)
  br i1 %c, label %wrap, label %none
none:
  ret ptr null
wrap:
  %box = call ptr @malloc(i64 64)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %a, i64 64, i1 false)
  ret ptr %box
}

; CHECK-LABEL: define {{.*}}@used_afterwards(
; CHECK: call void @llvm.memcpy
define ptr @used_afterwards() {
  %a = alloca [64 x i8], align 8
  call void @make(ptr %a)
  %box = call ptr @malloc(i64 64)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %a, i64 64, i1 false)
  call void @update(ptr %a)
  ret ptr %box
}

; CHECK-LABEL: define {{.*}}@boxed_repeatedly(
; CHECK: call void @llvm.memcpy
define void @boxed_repeatedly(i1 %c) {
  %a = alloca [64 x i8], align 8
  call void @make(ptr %a)
  br label %loop
loop:
  %box = call ptr @malloc(i64 64)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %a, i64 64, i1 false)
  call void @keep(ptr %box)
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@carried_between_iterations(
; CHECK: call void @llvm.memcpy
define void @carried_between_iterations(i1 %c) {
  %a = alloca [64 x i8], align 8
  br label %loop
loop:
  call void @make(ptr %a)
  %box = call ptr @malloc(i64 64)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %a, i64 64, i1 false)
  call void @keep(ptr %box)
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@slot_escapes(
; CHECK: call void @llvm.memcpy
define ptr @slot_escapes(ptr %cell) {
  %a = alloca [64 x i8], align 8
  call void @make(ptr %a)
  store ptr %a, ptr %cell
  %box = call ptr @malloc(i64 64)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %a, i64 64, i1 false)
  ret ptr %box
}

; CHECK-LABEL: define {{.*}}@less_aligned(
; CHECK: call void @llvm.memcpy
define ptr @less_aligned() {
  %a = alloca [64 x i8], align 64
  call void @make(ptr %a)
  %box = call ptr @malloc(i64 64)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %a, i64 64, i1 false)
  ret ptr %box
}
