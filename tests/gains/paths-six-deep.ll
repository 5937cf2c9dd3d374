; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; There is no depth limit.
; CHECK: define {{.*}}@ladder({{.*}}nonnull {{.*}}dereferenceable(4) {{.*}}%p)

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @ladder(i1 %c1, i1 %c2, i1 %c3, i1 %c4, i1 %c5, i1 %c6, ptr %p) {
t1:
  br i1 %c1, label %s1, label %t2
t2:
  br i1 %c2, label %s2, label %t3
t3:
  br i1 %c3, label %s3, label %t4
t4:
  br i1 %c4, label %s4, label %t5
t5:
  br i1 %c5, label %s5, label %t6
t6:
  br i1 %c6, label %s6, label %s7
s1:
  store i32 1, ptr %p
  ret void
s2:
  store i32 2, ptr %p
  ret void
s3:
  store i32 3, ptr %p
  ret void
s4:
  store i32 4, ptr %p
  ret void
s5:
  store i32 5, ptr %p
  ret void
s6:
  store i32 6, ptr %p
  ret void
s7:
  store i32 7, ptr %p
  ret void
}
