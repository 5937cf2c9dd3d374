; RUN: llume-opt -S -verify-each -passes=deadargelim %s | FileCheck %s
; Unused parameters and results of internal functions go.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @keep(ptr)

; CHECK-LABEL: define {{.*}}@inner(
; CHECK-SAME: ptr nonnull %p)
; CHECK: ret void
define internal noundef i32 @inner(i32 %unused, ptr nonnull %p) {
  call void @keep(ptr %p)
  ret i32 0
}

; CHECK-LABEL: define {{.*}}@outer(
; CHECK-SAME: ptr %p)
; CHECK-NEXT: call void @inner(ptr %p)
define internal void @outer(ptr %p, i32 %handed_on) {
  %result = call noundef i32 @inner(i32 %handed_on, ptr %p)
  ret void
}

; CHECK-LABEL: define {{.*}}@result_used(
; CHECK-SAME: i32 returned %x)
; CHECK: ret i32 1
define internal i32 @result_used(i32 returned %x) {
  ret i32 1
}

; CHECK-LABEL: define {{.*}}@address_taken(
; CHECK-SAME: i32 %unused)
define internal void @address_taken(i32 %unused) {
  ret void
}

; CHECK-LABEL: define {{.*}}@variadic(
; CHECK-SAME: i32 %unused, ...)
define internal void @variadic(i32 %unused, ...) {
  ret void
}

; CHECK-LABEL: define {{.*}}@called_last(
; CHECK-SAME: ptr %unused)
define internal void @called_last(ptr %unused) {
  ret void
}

; CHECK-LABEL: define {{.*}}@called_otherwise(
; CHECK-SAME: i32 %unused)
define internal void @called_otherwise(i32 %unused) {
  ret void
}

; CHECK-LABEL: define {{.*}}@external(
; CHECK-NEXT: call void @outer(ptr %p)
define void @external(ptr %p) {
  call void @outer(ptr %p, i32 1)
  %r = call i32 @result_used(i32 1)
  call void @keep(ptr @address_taken)
  call void @address_taken(i32 %r)
  call void (i32, ...) @variadic(i32 1, i32 2)
  call void @called_otherwise(i64 1)
  musttail call void @called_last(ptr %p)
  ret void
}
