; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Constants pass through arguments, results and branches, unless a caller or a body is out of sight.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@variable = global i32 0
@table = constant [2 x i32] [i32 5, i32 6]
declare void @use(i32)
declare void @keep(ptr)

define internal i32 @twice(i32 %x) {
  %y = mul i32 %x, 2
  ret i32 %y
}

; CHECK-LABEL: @through_argument_and_result(
; CHECK-NEXT: ret i32 14
define i32 @through_argument_and_result() {
  %r = call i32 @twice(i32 7)
  ret i32 %r
}

; CHECK-LABEL: @loop_keeps_its_constant(
; CHECK-NOT: @use(
; CHECK: ret i32 1
define i32 @loop_keeps_its_constant(i1 %more) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %next, %latch ]
  %odd = icmp eq i32 %x, 1
  br i1 %odd, label %latch, label %never
never:
  call void @use(i32 %x)
  br label %latch
latch:
  %next = phi i32 [ %x, %loop ], [ 2, %never ]
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

; CHECK-LABEL: @two_values(
; CHECK-NEXT: @use(i32 {{.*}}%x)
define internal void @two_values(i32 %x) {
  call void @use(i32 %x)
  ret void
}

; CHECK-LABEL: @address_taken(
; CHECK-NEXT: @use(i32 {{.*}}%x)
define internal void @address_taken(i32 %x) {
  call void @use(i32 %x)
  ret void
}

; CHECK-LABEL: @called_by_optnone(
; CHECK-NEXT: @use(i32 {{.*}}%x)
define internal void @called_by_optnone(i32 %x) {
  call void @use(i32 %x)
  ret void
}

; Accesses must stay based on the argument.
; CHECK-LABEL: @gets_variable(
; CHECK-NEXT: store i32 1, ptr %p
define internal void @gets_variable(ptr %p) memory(argmem: write) {
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: @gets_constant(
; CHECK-NEXT: @use(i32 {{.*}}6)
define internal void @gets_constant(ptr %p) {
  %second = getelementptr i32, ptr %p, i64 1
  %v = load i32, ptr %second
  call void @use(i32 %v)
  ret void
}

define void @callers() {
  call void @two_values(i32 1)
  call void @two_values(i32 2)
  call void @address_taken(i32 1)
  call void @keep(ptr @address_taken)
  call void @called_by_optnone(i32 1)
  call void @gets_variable(ptr @variable)
  call void @gets_constant(ptr @table)
  ret void
}

; CHECK-LABEL: @untouched(
; CHECK-NEXT: add i32 1, 1
define void @untouched() noinline optnone {
  %two = add i32 1, 1
  call void @called_by_optnone(i32 %two)
  ret void
}

define linkonce_odr i32 @maybe_another_copy() {
  ret i32 3
}

; CHECK-LABEL: @replaceable_result(
; CHECK: ret i32 %r
define i32 @replaceable_result() {
  %r = call i32 @maybe_another_copy()
  ret i32 %r
}

define internal i32 @three() {
  call void @use(i32 0)
  ret i32 3
}

; CHECK-LABEL: @must_tail(
; CHECK: ret i32 %r
define i32 @must_tail() {
  %r = musttail call i32 @three()
  ret i32 %r
}

; A constant that may be poison is worse than undef.
; CHECK-LABEL: @undef_or_poison_lane(
; CHECK: phi <2 x i8>
define <2 x i8> @undef_or_poison_lane(i1 %c) {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %v = phi <2 x i8> [ undef, %entry ], [ <i8 1, i8 poison>, %other ]
  ret <2 x i8> %v
}
