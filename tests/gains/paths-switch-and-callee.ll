; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A switch is a branch like any other. One arm reads through a callee, and one cannot happen.
; CHECK: define {{.*}}@dispatch({{.*}}nonnull {{.*}}dereferenceable(8) {{.*}}%p)

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @first(ptr %q) noinline {
  %v = load i64, ptr %q
  ret i64 %v
}

define i64 @dispatch(i8 %op, i1 %flag, ptr %p) {
entry:
  switch i8 %op, label %never [ i8 0, label %read
                                i8 1, label %either ]
read:
  %v = load i64, ptr %p
  ret i64 %v
either:
  br i1 %flag, label %write, label %delegate
write:
  store i64 0, ptr %p
  ret i64 0
delegate:
  %w = call i64 @first(ptr %p)
  ret i64 %w
never:
  unreachable
}
