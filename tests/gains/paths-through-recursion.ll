; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; One arm only recurses. A function that must return reaches the store in the end; one
; that may recurse for ever need not.
; CHECK: define {{.*}}@settles({{.*}}nonnull {{.*}}dereferenceable(4) {{.*}}%p)
; CHECK: define {{.*}}@may_spin(
; CHECK-NOT: dereferenceable
; CHECK-SAME: %p)

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @settles(i32 %n, ptr %p) nounwind willreturn {
entry:
  %end = icmp eq i32 %n, 0
  br i1 %end, label %write, label %deeper
write:
  store i32 1, ptr %p
  ret void
deeper:
  %m = sub i32 %n, 1
  call void @settles(i32 %m, ptr %p)
  ret void
}

define void @may_spin(i32 %n, ptr %p) nounwind {
entry:
  %end = icmp eq i32 %n, 0
  br i1 %end, label %write, label %deeper
write:
  store i32 1, ptr %p
  ret void
deeper:
  call void @may_spin(i32 %n, ptr %p)
  ret void
}
