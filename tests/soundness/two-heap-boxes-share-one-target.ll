; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; Two separate heap boxes hold the same inner pointer. The boxes do not alias, but what
; they point to does: a write through one box is seen through the other, and the target
; is not invariant memory.
; CHECK-LABEL: define {{.*}}@tally(
; CHECK-NOT: ret i32 {{(100|undef|poison)$}}
; CHECK-NOT: load i32, {{.*}}!invariant.load

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)

define i32 @tally(i32 %step) {
  %target = call ptr @malloc(i64 4)
  %left = call ptr @malloc(i64 8)
  %right = call ptr @malloc(i64 8)
  store i32 10, ptr %target
  store ptr %target, ptr %left
  store ptr %target, ptr %right
  %before = call i32 @peek(ptr %left)
  call void @bump(ptr %right, i32 %step)
  %after = call i32 @peek(ptr %left)
  %both = mul i32 %before, %after
  ret i32 %both
}

define internal i32 @peek(ptr %box) noinline {
  %inner = load ptr, ptr %box
  %v = load i32, ptr %inner
  ret i32 %v
}

define internal void @bump(ptr %box, i32 %by) noinline {
  %inner = load ptr, ptr %box
  %old = load i32, ptr %inner
  %new = add i32 %old, %by
  store i32 %new, ptr %inner
  ret void
}

define i32 @main() {
  %got = call i32 @tally(i32 3)
  %bad = icmp ne i32 %got, 130
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
