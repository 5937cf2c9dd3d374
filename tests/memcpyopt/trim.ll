; RUN: llume-opt -S -verify-each -passes=memcpyopt %s | FileCheck %s
; A copy is shortened to the bytes that may have been written.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @make(ptr writeonly captures(none)) memory(argmem: write) nosync nofree nounwind willreturn
declare void @unknown()

; CHECK-LABEL: define {{.*}}@small_variant(
; CHECK: @llvm.memcpy{{.*}}, i64 8, i1 false)
; CHECK: @llvm.memset.p0.i64(ptr %to, i8 undef, i64 8
; CHECK: @llvm.memset.p0.i64(ptr {{.*}}, i8 undef, i64 184
define void @small_variant(ptr %to) {
  %a = alloca [200 x i8], align 8
  %tag = getelementptr inbounds i8, ptr %a, i64 8
  store i8 1, ptr %tag
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %a, i64 200, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@written_on_one_path(
; CHECK: @llvm.memcpy{{.*}}, i64 200,
define void @written_on_one_path(ptr %to, i1 %c) {
  %a = alloca [200 x i8], align 8
  store i8 1, ptr %a
  br i1 %c, label %large, label %join
large:
  call void @make(ptr %a)
  br label %join
join:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %a, i64 200, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@escaped(
; CHECK: @llvm.memcpy{{.*}}, i64 200,
define void @escaped(ptr %to, ptr %cell) {
  %a = alloca [200 x i8], align 8
  store ptr %a, ptr %cell
  call void @unknown()
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %a, i64 200, i1 false)
  ret void
}
