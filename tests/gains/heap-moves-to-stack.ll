; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Small blocks of C, C++ and Rust that a callee neither keeps nor frees move to the stack.
; CHECK-LABEL: define {{.*}}@in_c(
; CHECK: alloca
; CHECK-NOT: call {{.*}}@{{malloc|free}}(
; CHECK-LABEL: define {{.*}}@in_cxx(
; CHECK: alloca
; CHECK-NOT: call {{.*}}@{{_Znwm|_ZdlPvm}}(
; CHECK-LABEL: define {{.*}}@in_rust(
; CHECK: alloca {{.*}}align {{32|64}}
; CHECK-NOT: call {{.*}}@{{take|give_back}}(
; CHECK: ret void

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @free(ptr)
declare nonnull ptr @_Znwm(i64) nobuiltin
declare void @_ZdlPvm(ptr, i64) nobuiltin nounwind
declare noalias ptr @take(i64, i64 allocalign) nounwind allockind("alloc,uninitialized,aligned") allocsize(0) "alloc-family"="__rust_alloc"
declare void @give_back(ptr allocptr, i64, i64) nounwind allockind("free") "alloc-family"="__rust_alloc"
declare void @borrow(ptr nofree captures(none)) nofree nosync nounwind willreturn

define void @in_c() {
  %p = call ptr @malloc(i64 48)
  call void @borrow(ptr %p)
  call void @free(ptr %p)
  ret void
}

define void @in_cxx() {
  %p = call ptr @_Znwm(i64 48) builtin
  call void @borrow(ptr %p)
  call void @_ZdlPvm(ptr %p, i64 48) builtin
  ret void
}

define void @in_rust() {
  %p = call ptr @take(i64 64, i64 32)
  call void @borrow(ptr %p)
  call void @give_back(ptr %p, i64 64, i64 32)
  ret void
}
