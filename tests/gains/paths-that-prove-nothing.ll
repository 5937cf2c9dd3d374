; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; One leaf skips the access; in the second function a call ahead of it may never come back.
; CHECK: define {{.*}}@one_leaf_skips(
; CHECK-NOT: {{nonnull|dereferenceable}}
; CHECK-SAME: %p)
; CHECK: define {{.*}}@may_exit_first(
; CHECK-NOT: {{nonnull|dereferenceable}}
; CHECK-SAME: %p)

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @check() nounwind

define void @one_leaf_skips(i1 %a, i1 %b, ptr %p) {
entry:
  br i1 %a, label %write, label %inner
inner:
  br i1 %b, label %write, label %skip
write:
  store i32 1, ptr %p
  ret void
skip:
  ret void
}

define void @may_exit_first(i1 %a, ptr %p) {
entry:
  br i1 %a, label %direct, label %checked
direct:
  store i32 1, ptr %p
  ret void
checked:
  call void @check()
  store i32 2, ptr %p
  ret void
}
