; RUN: llume-opt -S -passes=instsimplify %s | FileCheck %s
; An allocation that is only compared counts as a success, unless the standards say that it fails.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @aligned_alloc(i64, i64)

; CHECK-LABEL: @valid_alignment(
; CHECK: ret i1 false
define i1 @valid_alignment(i64 %n) {
  %p = call ptr @aligned_alloc(i64 32, i64 %n)
  %failed = icmp eq ptr %p, null
  ret i1 %failed
}

; CHECK-LABEL: @invalid_alignment(
; CHECK: ret i1 %failed
define i1 @invalid_alignment(i64 %n) {
  %p = call ptr @aligned_alloc(i64 24, i64 48)
  %failed = icmp eq ptr %p, null
  ret i1 %failed
}

; CHECK-LABEL: @too_large(
; CHECK: ret i1 %failed
define i1 @too_large(i64 %n) {
  %p = call ptr @malloc(i64 -1)
  %failed = icmp eq ptr %p, null
  ret i1 %failed
}

; CHECK-LABEL: @may_overflow(
; CHECK: ret i1 %failed
define i1 @may_overflow(i64 %n) {
  %p = call ptr @calloc(i64 %n, i64 8)
  %failed = icmp eq ptr %p, null
  ret i1 %failed
}

; CHECK-LABEL: @overflows(
; CHECK: ret i1 %failed
define i1 @overflows(i64 %n) {
  %p = call ptr @calloc(i64 4611686018427387904, i64 8)
  %failed = icmp eq ptr %p, null
  ret i1 %failed
}

; CHECK-LABEL: @cannot_overflow(
; CHECK: ret i1 false
define i1 @cannot_overflow(i64 %n) {
  %p = call ptr @calloc(i64 1, i64 %n)
  %failed = icmp eq ptr %p, null
  ret i1 %failed
}
