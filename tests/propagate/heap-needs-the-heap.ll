; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@published = global ptr null

declare ptr @aligned_alloc(i64, i64)
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @borrow(ptr captures(none)) nofree
declare i64 @ask() nofree nosync nounwind willreturn
declare i64 @read_it() nofree nosync nounwind willreturn memory(read, inaccessiblemem: none)

; The code generator would give the stack slot only 16 bytes of alignment.
; CHECK-LABEL: @may_not_realign(
; CHECK: call {{.*}}@aligned_alloc(
define void @may_not_realign() "no-realign-stack" {
  %p = call ptr @aligned_alloc(i64 64, i64 64)
  call void @borrow(ptr %p)
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: @need_not_realign(
; CHECK: alloca [64 x i8], align 16
define void @need_not_realign() "no-realign-stack" {
  %p = call ptr @aligned_alloc(i64 16, i64 64)
  call void @borrow(ptr %p)
  call void @free(ptr %p)
  ret void
}

; The callee may hand the pointer in the global to `malloc_usable_size`.
; CHECK-LABEL: @may_be_asked_about(
; CHECK: call {{.*}}@malloc(
define i64 @may_be_asked_about() {
  %p = call ptr @malloc(i64 24)
  store ptr %p, ptr @published
  %size = call i64 @ask()
  call void @free(ptr %p)
  ret i64 %size
}

; CHECK-LABEL: @only_read(
; CHECK: alloca [24 x i8]
define i64 @only_read() {
  %p = call ptr @malloc(i64 24)
  store ptr %p, ptr @published
  %v = call i64 @read_it()
  call void @free(ptr %p)
  ret i64 %v
}
