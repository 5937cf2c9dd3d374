; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; How far `operator new` aligns is a setting of the compiler (-fnew-alignment=8), which the IR
; shows only in the alignment of accesses. This one gives 8, and no access asks for more.
; CHECK-LABEL: define {{.*}}@clear(
; CHECK-NOT: align 16
; CHECK: ret void

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@arena = global [64 x i8] zeroinitializer, align 16
@next = global ptr getelementptr (i8, ptr @arena, i64 8)
@last = global ptr null

define ptr @_Znwm(i64 %size) nobuiltin noinline {
  %block = load volatile ptr, ptr @next
  ret ptr %block
}

define internal void @clear(ptr %object) noinline {
  store <2 x i64> zeroinitializer, ptr %object, align 8
  ret void
}

define i32 @main() {
  %object = call noalias nonnull ptr @_Znwm(i64 32) builtin
  call void @clear(ptr %object)
  store volatile ptr %object, ptr @last
  ret i32 0
}
