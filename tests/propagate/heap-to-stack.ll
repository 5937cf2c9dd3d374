; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Small blocks that stay in their function move to the stack.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @aligned_alloc(i64, i64)
declare void @free(ptr)
declare ptr @_Znwm(i64)
declare void @_ZdlPv(ptr)
declare i1 @borrow(ptr captures(none)) nofree
declare i32 @__gxx_personality_v0(...)

; CHECK-LABEL: @never_freed_and_tail_called(
; CHECK-NEXT: alloca [128 x i8], align 16
; CHECK-NEXT: = call i1 @borrow(
define void @never_freed_and_tail_called() {
  %p = tail call ptr @malloc(i64 128)
  tail call i1 @borrow(ptr %p)
  ret void
}

; CHECK-LABEL: @zeroed(
; CHECK-NEXT: [[SLOT:%.*]] = alloca [24 x i8]
; CHECK-NEXT: call void @llvm.memset.p0.i64(ptr {{.*}}[[SLOT]], i8 0, i64 24, i1 false)
; CHECK-NOT: @free(
define void @zeroed() {
  %p = call ptr @calloc(i64 3, i64 8)
  call i1 @borrow(ptr %p)
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: @aligned(
; CHECK-NEXT: alloca [64 x i8], align 64
define void @aligned() {
  %p = call ptr @aligned_alloc(i64 64, i64 64)
  call i1 @borrow(ptr %p)
  ret void
}

; CHECK-LABEL: @one_slot_for_all_trips(
; CHECK-NEXT: entry:
; CHECK-NEXT: alloca [8 x i8]
; CHECK: loop:
; CHECK-NEXT: @llvm.lifetime.start
; CHECK-NOT: @free(
define void @one_slot_for_all_trips() {
entry:
  br label %loop
loop:
  %p = call ptr @malloc(i64 8)
  %more = call i1 @borrow(ptr %p)
  call void @free(ptr %p)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @invoked(
; CHECK-NEXT: alloca [8 x i8]
; CHECK-NOT: {{invoke|landingpad|_ZdlPv}}
; CHECK: ret void
define void @invoked() personality ptr @__gxx_personality_v0 {
  %p = invoke ptr @_Znwm(i64 8) to label %made unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
made:
  call i1 @borrow(ptr %p)
  call void @_ZdlPv(ptr %p)
  ret void
}
