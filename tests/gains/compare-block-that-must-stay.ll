; RUN: llume-opt -S -verify-each -passes=instsimplify %s | FileCheck %s
; The block cannot be removed, as a deopt bundle uses it. It does not escape, so it
; differs from any other non-null pointer, on either side of eq and ne.
; CHECK-LABEL: define {{.*}}@same(
; CHECK: call {{.*}}@malloc(
; CHECK: ret i1 false
; CHECK-LABEL: define {{.*}}@different(
; CHECK: ret i1 true

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@current = global ptr null
declare noalias ptr @malloc(i64) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"
declare void @safepoint()

define i1 @same() {
  %block = call ptr @malloc(i64 40)
  %other = load ptr, ptr @current, !nonnull !0
  %r = icmp eq ptr %block, %other
  call void @safepoint() [ "deopt"(ptr %block) ]
  ret i1 %r
}

define i1 @different() {
  %block = call ptr @malloc(i64 40)
  %other = load ptr, ptr @current, !nonnull !0
  %r = icmp ne ptr %other, %block
  call void @safepoint() [ "deopt"(ptr %block) ]
  ret i1 %r
}

!0 = !{}
