; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Every leaf touches the pointer: the weakest of them holds at the entry.
; CHECK: define {{.*}}@pick({{.*}}nonnull {{.*}}align 4 {{.*}}dereferenceable(4) {{.*}}%p)

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @pick(i1 %a, i1 %b, i1 %c, ptr %p) {
entry:
  br i1 %a, label %left, label %right
left:
  br i1 %b, label %wide, label %narrow
right:
  br i1 %c, label %halves, label %wider
wide:
  store i64 1, ptr %p, align 8
  ret void
narrow:
  store i32 2, ptr %p, align 4
  ret void
halves:
  %upper = getelementptr inbounds i8, ptr %p, i64 2
  store i16 3, ptr %upper, align 2
  store i16 4, ptr %p, align 4
  ret void
wider:
  store i128 5, ptr %p, align 16
  ret void
}
