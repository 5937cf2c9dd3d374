; RUN: llume-opt -S -verify-each -passes=instsimplify %s | FileCheck %s
; The block escapes only after the compare, and the other pointer is into an object that
; is alive then. The two really differ, so no later compare can disagree.
; CHECK-LABEL: define {{.*}}@publish(
; CHECK: ret i1 false

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@current = global ptr null
declare noalias ptr @malloc(i64) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"
declare void @keep(ptr)

define i1 @publish() {
  %block = call ptr @malloc(i64 40)
  %other = load ptr, ptr @current, !dereferenceable !0
  %r = icmp eq ptr %block, %other
  call void @keep(ptr %block)
  ret i1 %r
}

!0 = !{i64 8}
