; RUN: llume-opt -S -verify-each -passes=instsimplify %s | FileCheck %s
; Both may be null; an ordering says more than equality; a stored or returned block escapes.
; CHECK-LABEL: define {{.*}}@both_may_be_null(
; CHECK: icmp
; CHECK-LABEL: define {{.*}}@ordering(
; CHECK: icmp
; CHECK-LABEL: define {{.*}}@stored(
; CHECK: icmp
; CHECK-LABEL: define {{.*}}@returned(
; CHECK: icmp

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@current = global ptr null
declare noalias ptr @malloc(i64) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"
declare void @safepoint()
declare void @note(i1)

define i1 @both_may_be_null() {
  %block = call ptr @malloc(i64 40)
  %other = load ptr, ptr @current
  %r = icmp eq ptr %block, %other
  call void @safepoint() [ "deopt"(ptr %block) ]
  ret i1 %r
}

define i1 @ordering() {
  %block = call ptr @malloc(i64 40)
  %other = load ptr, ptr @current, !nonnull !0
  %r = icmp ult ptr %block, %other
  call void @safepoint() [ "deopt"(ptr %block) ]
  ret i1 %r
}

define i1 @stored(ptr %slot) {
  %block = call ptr @malloc(i64 40)
  store ptr %block, ptr %slot
  %other = load ptr, ptr @current, !nonnull !0
  %r = icmp eq ptr %block, %other
  ret i1 %r
}

define ptr @returned() {
  %block = call ptr @malloc(i64 40)
  %other = load ptr, ptr @current, !nonnull !0
  %r = icmp eq ptr %block, %other
  call void @note(i1 %r)
  ret ptr %block
}

!0 = !{}
