; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; Computations with invariant operands leave as many loops as they can.

declare i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn memory(inaccessiblemem: readwrite)

; CHECK-LABEL: @chain(
; CHECK: mul nsw i32 %a, %b
; CHECK: xor i32 %x, 7
; CHECK: {{^}}loop:
; CHECK-NOT: mul nsw i32 %a, %b
; CHECK-NOT: xor i32 %x, 7
; CHECK: {{^}}exit:
define void @chain(i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %x = mul nsw i32 %a, %b
  %y = xor i32 %x, 7
  call void (...) @use(i32 %y)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @equal_ones_merge(
; CHECK: %x = shl nsw i32 %a, 2
; CHECK-NOT: shl
; CHECK: @use(i32 %x, i32 %x)
define void @equal_ones_merge(i32 %a) {
entry:
  br label %loop
loop:
  %x = shl nuw nsw i32 %a, 2
  %y = shl nsw i32 %a, 2
  call void (...) @use(i32 %x, i32 %y)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @sure_division(
; CHECK: sdiv
; CHECK: {{^}}loop:
; CHECK-NOT: sdiv
; CHECK: {{^}}exit:
define void @sure_division(i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %q = sdiv i32 %a, %b
  call void (...) @use(i32 %q)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded_division(
; CHECK-NOT: udiv
; CHECK: {{^}}loop:
; CHECK: udiv
; CHECK: {{^}}exit:
define void @guarded_division(i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %q = udiv i32 %a, %b
  call void (...) @use(i32 %q)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded_division_by_odd(
; CHECK: udiv
; CHECK: {{^}}loop:
; CHECK-NOT: udiv
; CHECK: {{^}}exit:
define void @guarded_division_by_odd(i32 %a, i32 noundef %b) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %d = or i32 %b, 1
  %q = udiv i32 %a, %d
  call void (...) @use(i32 %q)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded_division_by_minus_one(
; CHECK-NOT: sdiv
; CHECK: {{^}}loop:
; CHECK: sdiv
; CHECK: {{^}}exit:
define void @guarded_division_by_minus_one(i32 %a) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %q = sdiv i32 %a, -1
  call void (...) @use(i32 %q)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @new_slot_on_each_trip(
; CHECK-NOT: alloca
; CHECK: {{^}}loop:
; CHECK: alloca
; CHECK: {{^}}exit:
define void @new_slot_on_each_trip() {
entry:
  br label %loop
loop:
  %slot = alloca i32
  call void (...) @use(ptr %slot)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @nest(
; CHECK: %fixed =
; CHECK: outer:
; CHECK: %both =
; CHECK: inner:
define void @nest(i32 %a) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %both, %latch ]
  br label %inner
inner:
  %fixed = mul i32 %a, %a
  %both = xor i32 %fixed, %i
  call void (...) @use(i32 %both)
  %c = call i1 @more()
  br i1 %c, label %inner, label %latch
latch:
  %d = call i1 @more()
  br i1 %d, label %outer, label %exit
exit:
  ret void
}

; CHECK-LABEL: @two_entries(
; CHECK: loop.preheader:
; CHECK-NEXT: %i.ph = phi i32 [ 0, %entry ], [ 1, %other ]
; CHECK-NEXT: %x = mul
define void @two_entries(i32 %a, i1 %c) {
entry:
  br i1 %c, label %loop, label %other
other:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %other ], [ 2, %loop ]
  %x = mul i32 %a, %a
  call void (...) @use(i32 %x, i32 %i)
  br label %loop
}

; CHECK-LABEL: @no_block_without_need(
; CHECK-NOT: preheader
; CHECK: ret void
define void @no_block_without_need(i1 %c) {
entry:
  br i1 %c, label %loop, label %exit
loop:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @entered_by_computed_jump(
; CHECK-NOT: mul
; CHECK: {{^}}loop:
; CHECK: mul
; CHECK: {{^}}exit:
define void @entered_by_computed_jump(i32 %a, ptr %to) {
entry:
  indirectbr ptr %to, [label %loop, label %exit]
loop:
  %x = mul i32 %a, %a
  call void (...) @use(i32 %x)
  br label %loop
exit:
  ret void
}

; CHECK-LABEL: @left_alone(
; CHECK-NOT: mul
; CHECK: {{^}}loop:
; CHECK: mul
; CHECK: {{^}}exit:
define void @left_alone(i32 %a) noinline optnone {
entry:
  br label %loop
loop:
  %x = mul i32 %a, %a
  call void (...) @use(i32 %x)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
