; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; Invariants that meet a varying value one after the other are joined.

declare i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn memory(inaccessiblemem: readwrite)
declare i64 @next_i64() nounwind willreturn memory(inaccessiblemem: readwrite)
declare double @next_double() nounwind willreturn memory(inaccessiblemem: readwrite)
declare i64 @llvm.umin.i64(i64, i64)

; CHECK-LABEL: @sum_loses_nsw(
; CHECK: %r.invariant = add i64 %a, %b
; CHECK: {{^}}loop:
; CHECK: %r = add i64 %v, %r.invariant
define void @sum_loses_nsw(i64 %a, i64 %b) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = add nsw i64 %v, %a
  %r = add nsw i64 %b, %s
  call void (...) @use(i64 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @sum_keeps_nuw(
; CHECK: add nuw i64 %a, %b
; CHECK: {{^}}loop:
; CHECK: %r = add nuw i64 %v, %r.invariant
define void @sum_keeps_nuw(i64 %a, i64 %b) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = add nuw i64 %v, %a
  %r = add nuw i64 %s, %b
  call void (...) @use(i64 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @differences(
; CHECK: add i64 %a, %b
; CHECK: {{^}}loop:
; CHECK: %r = sub i64 %r.invariant, %v
define void @differences(i64 %a, i64 %b) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = sub i64 %v, %a
  %r = sub i64 %b, %s
  call void (...) @use(i64 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @constants(
; CHECK: {{^}}loop:
; CHECK: %r = mul i64 %v, 15
define void @constants() {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = mul nsw i64 %v, 3
  %r = mul nsw i64 %s, 5
  call void (...) @use(i64 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @step_has_another_use(
; CHECK-NOT: invariant
; CHECK: {{^}}loop:
; CHECK: %r = add i64 %s, %b
define void @step_has_another_use(i64 %a, i64 %b) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = add i64 %v, %a
  %r = add i64 %s, %b
  call void (...) @use(i64 %s)
  call void (...) @use(i64 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @minimum(
; CHECK: @llvm.umin.i64(i64 %a, i64 %b)
; CHECK: {{^}}loop:
; CHECK: @llvm.umin.i64(i64 %v, i64 %r.invariant)
define void @minimum(i64 %a, i64 %b) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = call i64 @llvm.umin.i64(i64 %v, i64 %a)
  %r = call i64 @llvm.umin.i64(i64 %s, i64 %b)
  call void (...) @use(i64 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @fast_floats(
; CHECK: fmul reassoc nsz double %a, %b
; CHECK: {{^}}loop:
; CHECK: fmul reassoc nsz double %v, %r.invariant
define void @fast_floats(double %a, double %b) {
entry:
  br label %loop
loop:
  %v = call double @next_double()
  %s = fmul reassoc nsz double %v, %a
  %r = fmul fast double %s, %b
  call void (...) @use(double %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @strict_floats(
; CHECK-NOT: invariant
; CHECK: {{^}}loop:
; CHECK: fmul fast double %s, %b
define void @strict_floats(double %a, double %b) {
entry:
  br label %loop
loop:
  %v = call double @next_double()
  %s = fmul double %v, %a
  %r = fmul fast double %s, %b
  call void (...) @use(double %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @reciprocal(
; CHECK: fdiv arcp double 1.000000e+00, %a
; CHECK: {{^}}loop:
; CHECK: fmul arcp double %v, %r.invariant
define void @reciprocal(double %a) {
entry:
  br label %loop
loop:
  %v = call double @next_double()
  %r = fdiv arcp ninf double %v, %a
  call void (...) @use(double %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @exact_division(
; CHECK-NOT: invariant
; CHECK: {{^}}loop:
; CHECK: fdiv double %v, %a
define void @exact_division(double %a) {
entry:
  br label %loop
loop:
  %v = call double @next_double()
  %r = fdiv double %v, %a
  call void (...) @use(double %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @offsets_lose_inbounds(
; CHECK: getelementptr i8, ptr %p, i64 %a
; CHECK: {{^}}loop:
; CHECK: getelementptr i32, ptr %r.invariant, i64 %v
define void @offsets_lose_inbounds(ptr %p, i64 %a) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = getelementptr inbounds i32, ptr %p, i64 %v
  %r = getelementptr inbounds i8, ptr %s, i64 %a
  call void (...) @use(ptr %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @constant_offset(
; CHECK-NOT: invariant
; CHECK: {{^}}loop:
; CHECK: getelementptr i8, ptr %s, i64 4
define void @constant_offset(ptr %p) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = getelementptr i32, ptr %p, i64 %v
  %r = getelementptr i8, ptr %s, i64 4
  call void (...) @use(ptr %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @index(
; CHECK: getelementptr i32, ptr %p, i64 %a
; CHECK: {{^}}loop:
; CHECK: getelementptr i32, ptr %r.invariant, i64 %v
define void @index(ptr %p, i64 %a) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = add i64 %v, %a
  %r = getelementptr inbounds i32, ptr %p, i64 %s
  call void (...) @use(ptr %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @narrow_index(
; CHECK-NOT: invariant
; CHECK: {{^}}loop:
; CHECK: getelementptr i32, ptr %p, i32 %s
define void @narrow_index(ptr %p, i32 %a) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %t = trunc i64 %v to i32
  %s = add i32 %t, %a
  %r = getelementptr i32, ptr %p, i32 %s
  call void (...) @use(ptr %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @equality(
; CHECK: sub i64 %b, %a
; CHECK: {{^}}loop:
; CHECK: icmp eq i64 %v, %r.invariant
define void @equality(i64 %a, i64 %b) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = add i64 %v, %a
  %r = icmp eq i64 %s, %b
  call void (...) @use(i1 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @order(
; CHECK: {{^}}loop:
; CHECK: %r = icmp sgt i64 %v, 7
define void @order() {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = sub nsw i64 10, %v
  %r = icmp samesign slt i64 %s, 3
  call void (...) @use(i1 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @order_of_wrapping_sum(
; CHECK: {{^}}loop:
; CHECK: icmp slt i64 %s, 3
define void @order_of_wrapping_sum() {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = add nuw i64 %v, 1
  %r = icmp slt i64 %s, 3
  call void (...) @use(i1 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @bound_may_wrap(
; CHECK-NOT: invariant
; CHECK: {{^}}loop:
; CHECK: icmp slt i64 %s, %b
define void @bound_may_wrap(i64 %a, i64 %b) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = add nsw i64 %v, %a
  %r = icmp slt i64 %s, %b
  call void (...) @use(i1 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @bound_is_small(
; CHECK: sub i64 %b, 4
; CHECK: {{^}}loop:
; CHECK: icmp slt i64 %v, %r.invariant
define void @bound_is_small(i32 %n) {
entry:
  %b = sext i32 %n to i64
  br label %loop
loop:
  %v = call i64 @next_i64()
  %s = add nsw i64 %v, 4
  %r = icmp slt i64 %s, %b
  call void (...) @use(i1 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @both_bounds(
; CHECK: [[A:%.*]] = freeze i64 %a
; CHECK: [[B:%.*]] = freeze i64 %b
; CHECK: [[LESS:%.*]] = icmp ult i64 [[A]], [[B]]
; CHECK: [[MIN:%.*]] = select i1 [[LESS]], i64 [[A]], i64 [[B]]
; CHECK: {{^}}loop:
; CHECK: %r = icmp ult i64 %v, [[MIN]]
define void @both_bounds(i64 %a, i64 %b) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %x = icmp ult i64 %v, %a
  %y = icmp ugt i64 %b, %v
  %r = select i1 %x, i1 %y, i1 false
  call void (...) @use(i1 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @either_bound(
; CHECK: {{^}}loop:
; CHECK: %r = icmp slt i64 %v, 9
define void @either_bound() {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %x = icmp slt i64 %v, 3
  %y = icmp slt i64 %v, 9
  %r = or i1 %x, %y
  call void (...) @use(i1 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @bounds_of_different_orders(
; CHECK-NOT: invariant
; CHECK: {{^}}loop:
; CHECK: and i1 %x, %y
define void @bounds_of_different_orders(i64 %a, i64 %b) {
entry:
  br label %loop
loop:
  %v = call i64 @next_i64()
  %x = icmp ult i64 %v, %a
  %y = icmp slt i64 %v, %b
  %r = and i1 %x, %y
  call void (...) @use(i1 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
