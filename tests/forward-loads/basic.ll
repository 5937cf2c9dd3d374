; RUN: llume-opt -S -verify-each -passes=forward-loads %s | FileCheck %s
; A load gets the value of its clobber, or of an earlier load.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK-LABEL: define {{.*}}@writes_second(
define void @writes_second(ptr %p) {
  %second = getelementptr inbounds i8, ptr %p, i64 8
  store i64 0, ptr %second
  ret void
}

; CHECK-LABEL: define {{.*}}@replaceable(
define linkonce_odr void @replaceable(ptr %p) {
  %second = getelementptr inbounds i8, ptr %p, i64 8
  store i64 0, ptr %second
  ret void
}

; CHECK-LABEL: define {{.*}}@writes_third(
define void @writes_third(ptr %p) {
  %rest = getelementptr inbounds i8, ptr %p, i64 8
  call void @writes_second(ptr %rest)
  ret void
}

; CHECK-LABEL: define {{.*}}@recursive(
define void @recursive(ptr %p) {
  %rest = getelementptr inbounds i8, ptr %p, i64 -8
  call void @writes_second(ptr %p)
  call void @recursive(ptr %rest)
  ret void
}

; CHECK-LABEL: define {{.*}}@publishes(
define void @publishes(ptr %p, ptr %cell) {
  store ptr %p, ptr %cell
  %same = load ptr, ptr %cell
  store i64 0, ptr %same
  ret void
}

; CHECK-LABEL: define {{.*}}@past_other_field(
; CHECK: ret i64 3
define i64 @past_other_field(ptr noalias %p) {
  store i64 3, ptr %p
  call void @writes_second(ptr captures(none) %p)
  call void @writes_third(ptr captures(none) %p)
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@past_loop(
; CHECK: ret i64 3
define i64 @past_loop(ptr %p, i1 %c) {
  store i64 3, ptr %p
  br label %loop
loop:
  %second = getelementptr inbounds i8, ptr %p, i64 8
  store i64 0, ptr %second
  br i1 %c, label %loop, label %done
done:
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@through_copy(
; CHECK: ret i64 3
define i64 @through_copy(ptr %from, ptr %p) {
  store i64 3, ptr %from
  %second = getelementptr inbounds i8, ptr %from, i64 8
  store i64 4, ptr %second
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %p, ptr align 8 %from, i64 16, i1 false)
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@from_fill(
; CHECK: ret i64 0
define i64 @from_fill(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 16, i1 false)
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@earlier_load(
; CHECK: ret i64 %first
define i64 @earlier_load(ptr noalias %p) {
  %first = load i64, ptr %p
  call void @writes_second(ptr captures(none) %p)
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@same_field(
; CHECK: ret i64 %v
define i64 @same_field(ptr noalias %p) {
  store i64 3, ptr %p
  %before = getelementptr inbounds i8, ptr %p, i64 -8
  call void @writes_second(ptr captures(none) %before)
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@replaceable_callee(
; CHECK: ret i64 %v
define i64 @replaceable_callee(ptr noalias %p) {
  store i64 3, ptr %p
  call void @replaceable(ptr captures(none) %p)
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@recursive_callee(
; CHECK: ret i64 %v
define i64 @recursive_callee(ptr noalias %p) {
  store i64 3, ptr %p
  call void @recursive(ptr captures(none) %p)
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@capturing_callee(
; CHECK: ret i64 %v
define i64 @capturing_callee(ptr noalias %p, ptr %cell) {
  store i64 3, ptr %p
  call void @publishes(ptr %p, ptr %cell)
  %v = load i64, ptr %p
  ret i64 %v
}

; The callee may be optimized to write all that is `writable`.
; CHECK-LABEL: define {{.*}}@writable(
; CHECK: ret i64 %v
define i64 @writable(ptr noalias %p) {
  store i64 3, ptr %p
  call void @writes_second(ptr captures(none) writable dereferenceable(16) %p)
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@may_alias(
; CHECK: ret i64 %v
define i64 @may_alias(ptr %p, ptr %q) {
  store i64 3, ptr %p
  store i64 4, ptr %q
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@other_thread(
; CHECK: ret i64 %v
define i64 @other_thread(ptr %p) {
  store i64 3, ptr %p
  fence acq_rel
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@partly_overwritten(
; CHECK: ret i64 %v
define i64 @partly_overwritten(ptr %p) {
  store i64 3, ptr %p
  store i8 4, ptr %p
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@volatile(
; CHECK: ret i64 %v
define i64 @volatile(ptr %p) {
  store i64 3, ptr %p
  %v = load volatile i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@earlier_may_be_poison(
; CHECK: ret i64 %v
define i64 @earlier_may_be_poison(ptr %p) {
  %first = load i64, ptr %p, !range !0
  %v = load i64, ptr %p
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@earlier_on_other_path(
; CHECK: ret i64 %v
define i64 @earlier_on_other_path(ptr %p, i1 %c) {
  br i1 %c, label %then, label %join
then:
  %first = load i64, ptr %p
  br label %join
join:
  %v = load i64, ptr %p
  ret i64 %v
}

; The store is to another field of this iteration, which is the loaded field of the next.
; CHECK-LABEL: define {{.*}}@next_iteration(
; CHECK: ret i64 %v
define i64 @next_iteration(ptr %start, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %v = load i64, ptr %p
  %next = getelementptr inbounds i8, ptr %p, i64 8
  store i64 0, ptr %next
  br i1 %c, label %loop, label %done
done:
  ret i64 %v
}

!0 = !{i64 0, i64 2}
