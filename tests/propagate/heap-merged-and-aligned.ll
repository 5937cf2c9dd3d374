; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Blocks that are freed through a phi, and blocks of which the program expects more alignment than is stated.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @free(ptr)
declare noalias ptr @cache_line(i64) nounwind allockind("alloc,uninitialized") allocsize(0) "alloc-family"="lines"
declare void @borrow(ptr nofree captures(none)) nofree

; CHECK-LABEL: @block_or_null(
; CHECK-NOT: @malloc
; CHECK-NOT: @free
; CHECK: ret void
define void @block_or_null(i1 %c) {
entry:
  br i1 %c, label %make, label %use
make:
  %p = call ptr @malloc(i64 4)
  br label %use
use:
  %q = phi ptr [ null, %entry ], [ %p, %make ]
  call void @borrow(ptr %q)
  call void @free(ptr %q)
  ret void
}

; CHECK-LABEL: @block_or_argument(
; CHECK: @malloc
; CHECK: @free
define void @block_or_argument(i1 %c, ptr %other) {
  %p = call ptr @malloc(i64 4)
  %q = select i1 %c, ptr %p, ptr %other
  call void @borrow(ptr %q)
  call void @free(ptr %q)
  ret void
}

; CHECK-LABEL: @one_of_two_blocks(
; CHECK-COUNT-2: @malloc
; CHECK: @free
define void @one_of_two_blocks(i1 %c) {
  %small = call ptr @malloc(i64 4)
  %large = call ptr @malloc(i64 400)
  %q = select i1 %c, ptr %small, ptr %large
  call void @borrow(ptr %q)
  call void @free(ptr %q)
  ret void
}

define internal void @fill(ptr %p, <16 x float> %v) {
  store <16 x float> %v, ptr %p, align 64
  ret void
}

; CHECK-LABEL: @aligned_in_a_callee(
; CHECK-NEXT: alloca [64 x i8], align 64
define void @aligned_in_a_callee(<16 x float> %v) {
  %p = call ptr @cache_line(i64 64)
  call void @fill(ptr %p, <16 x float> %v)
  call void @borrow(ptr %p)
  ret void
}

; CHECK-LABEL: @aligned_by_promises(
; CHECK-DAG: %p.stack = alloca [8 x i8], align 32
; CHECK-DAG: %q.stack = alloca [8 x i8], align 128
define void @aligned_by_promises() {
  %p = call ptr @cache_line(i64 8)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 32) ]
  call void @borrow(ptr %p)
  %q = call ptr @cache_line(i64 8)
  call void @borrow(ptr align 128 %q)
  ret void
}
