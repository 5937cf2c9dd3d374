; RUN: llume-opt -S -verify-each -passes=argpromotion %s | FileCheck %s
; The fields behind a pointer travel in registers.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @use(ptr readonly captures(none)) memory(argmem: read, inaccessiblemem: readwrite) nosync nofree nounwind willreturn
declare void @update(ptr captures(none)) nofree
declare void @keep(ptr)
declare void @unknown()
declare void @may_throw() memory(none) willreturn
declare void @may_jump() memory(inaccessiblemem: readwrite) nosync nounwind
declare i32 @setjmp(ptr) returns_twice
declare i32 @personality(...)

; CHECK-LABEL: define {{.*}}@sum(
; CHECK-SAME: i64 %0, i64 %1)
; CHECK: add i64 %0, %1
define internal i64 @sum(ptr %p) {
  %v = load i64, ptr %p
  %second = getelementptr inbounds i8, ptr %p, i64 8
  %w = load i64, ptr %second
  %sum = add i64 %v, %w
  ret i64 %sum
}

; CHECK-LABEL: define {{.*}}@bump(
; CHECK-SAME: i64 %0)
; CHECK: ret { i1, i64 }
define internal zeroext i1 @bump(ptr %p) {
  %v = load i64, ptr %p
  %w = add i64 %v, 1
  store i64 %w, ptr %p
  ret i1 true
}

; CHECK-LABEL: define {{.*}}@caller(
; CHECK: [[OLD:%.*]] = load i64, ptr %slot, align 8
; CHECK: call i64 @sum(i64 [[OLD]], 
; CHECK: %done = call { i1, i64 } @bump(i64 
; CHECK-NEXT: [[FLAG:%.*]] = extractvalue { i1, i64 } %done, 0
; CHECK-NEXT: [[NEW:%.*]] = extractvalue { i1, i64 } %done, 1
; CHECK-NEXT: store i64 [[NEW]], ptr %slot
; CHECK: ret i1 [[FLAG]]
define i1 @caller() {
  %slot = alloca [16 x i8], align 8
  call void @update(ptr %slot)
  call i64 @sum(ptr %slot)
  %done = call zeroext i1 @bump(ptr %slot)
  call void @use(ptr %slot)
  ret i1 %done
}

; CHECK-LABEL: define {{.*}}@unwinds_before_store(
; CHECK-SAME: i64 %0)
define internal void @unwinds_before_store(ptr %p) {
  call void @may_throw()
  %v = load i64, ptr %p
  %w = add i64 %v, 1
  store i64 %w, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@invokes_unwinds_before_store(
define void @invokes_unwinds_before_store() personality ptr @personality {
  %slot = alloca [16 x i8], align 8
  invoke void @unwinds_before_store(ptr %slot) to label %fine unwind label %pad
fine:
  call void @use(ptr %slot)
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @use(ptr %slot)
  resume { ptr, i32 } %e
}

; CHECK-LABEL: define {{.*}}@unwinds_after_store(
; CHECK-SAME: ptr 
define internal void @unwinds_after_store(ptr %p) {
  %v = load i64, ptr %p
  %w = add i64 %v, 1
  store i64 %w, ptr %p
  call void @may_throw()
  ret void
}

; CHECK-LABEL: define {{.*}}@invokes_unwinds_after_store(
define void @invokes_unwinds_after_store() personality ptr @personality {
  %slot = alloca [16 x i8], align 8
  invoke void @unwinds_after_store(ptr %slot) to label %fine unwind label %pad
fine:
  call void @use(ptr %slot)
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @use(ptr %slot)
  resume { ptr, i32 } %e
}

; CHECK-LABEL: define {{.*}}@not_always_stored(
; CHECK-SAME: ptr 
define internal void @not_always_stored(ptr %p, i1 %c) {
  br i1 %c, label %then, label %done
then:
  store i64 1, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@calls_not_always_stored(
define void @calls_not_always_stored(i1 %c, ptr %other) {
  %slot = alloca [16 x i8], align 8
  call void @not_always_stored(ptr %slot, i1 %c)
  call void @use(ptr %slot)
  ret void
}

; CHECK-LABEL: define {{.*}}@slot_escaped(
; CHECK-SAME: ptr 
define internal void @slot_escaped(ptr %p) {
  call void @unknown()
  %v = load i64, ptr %p
  %w = add i64 %v, 1
  store i64 %w, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@calls_slot_escaped(
define void @calls_slot_escaped(i1 %c, ptr %other) {
  %slot = alloca [16 x i8], align 8
  call void @keep(ptr %slot)
  call void @slot_escaped(ptr %slot)
  call void @use(ptr %slot)
  ret void
}

; CHECK-LABEL: define {{.*}}@passed_twice(
; CHECK-SAME: ptr %p, ptr %q
define internal void @passed_twice(ptr %p, ptr %q) {
  store i64 0, ptr %q
  %v = load i64, ptr %p
  %w = add i64 %v, 1
  store i64 %w, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@calls_passed_twice(
define void @calls_passed_twice(i1 %c, ptr %other) {
  %slot = alloca [16 x i8], align 8
  call void @passed_twice(ptr %slot, ptr %slot)
  call void @use(ptr %slot)
  ret void
}

; CHECK-LABEL: define {{.*}}@not_a_slot(
; CHECK-SAME: ptr 
define internal void @not_a_slot(ptr %p) {
  %v = load i64, ptr %p
  %w = add i64 %v, 1
  store i64 %w, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@calls_not_a_slot(
define void @calls_not_a_slot(i1 %c, ptr %other) {
  %slot = alloca [16 x i8], align 8
  call void @not_a_slot(ptr %other)
  call void @use(ptr %slot)
  ret void
}

; CHECK-LABEL: define {{.*}}@beyond_slot(
; CHECK-SAME: ptr 
define internal void @beyond_slot(ptr %p, i1 %c) {
  br i1 %c, label %then, label %done
then:
  %far = getelementptr inbounds i8, ptr %p, i64 16
  %v = load i64, ptr %far
  br label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@calls_beyond_slot(
define void @calls_beyond_slot(i1 %c, ptr %other) {
  %slot = alloca [16 x i8], align 8
  call void @beyond_slot(ptr %slot, i1 false)
  call void @use(ptr %slot)
  ret void
}

; CHECK-LABEL: define {{.*}}@mixed_types(
; CHECK-SAME: ptr 
define internal void @mixed_types(ptr %p) {
  %v = load i64, ptr %p
  %w = add i64 %v, 1
  store i64 %w, ptr %p
  store i8 0, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@calls_mixed_types(
define void @calls_mixed_types(i1 %c, ptr %other) {
  %slot = alloca [16 x i8], align 8
  call void @mixed_types(ptr %slot)
  call void @use(ptr %slot)
  ret void
}

; CHECK-LABEL: define {{.*}}@volatile(
; CHECK-SAME: ptr 
define internal void @volatile(ptr %p) {
  store volatile i64 0, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@calls_volatile(
define void @calls_volatile(i1 %c, ptr %other) {
  %slot = alloca [16 x i8], align 8
  call void @volatile(ptr %slot)
  call void @use(ptr %slot)
  ret void
}

; CHECK-LABEL: define {{.*}}@address_taken(
; CHECK-SAME: ptr 
define internal void @address_taken(ptr %p) {
  %v = load i64, ptr %p
  %w = add i64 %v, 1
  store i64 %w, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@calls_address_taken(
define void @calls_address_taken(i1 %c, ptr %other) {
  %slot = alloca [16 x i8], align 8
  call void @keep(ptr @address_taken)
  call void @address_taken(ptr %slot)
  call void @use(ptr %slot)
  ret void
}

; CHECK-LABEL: define {{.*}}@after_setjmp(
; CHECK-SAME: ptr 
define internal void @after_setjmp(ptr %p) {
  %v = load i64, ptr %p
  %w = add i64 %v, 1
  store i64 %w, ptr %p
  call void @may_jump()
  ret void
}

; CHECK-LABEL: define {{.*}}@calls_after_setjmp(
define void @calls_after_setjmp(i1 %c, ptr %other) {
  %slot = alloca [16 x i8], align 8
  call i32 @setjmp(ptr %other)
  call void @after_setjmp(ptr %slot)
  call void @use(ptr %slot)
  ret void
}

; CHECK-LABEL: define {{.*}}@external(
; CHECK-SAME: ptr 
define void @external(ptr %p) {
  %v = load i64, ptr %p
  %w = add i64 %v, 1
  store i64 %w, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@calls_external(
define void @calls_external(i1 %c, ptr %other) {
  %slot = alloca [16 x i8], align 8
  call void @external(ptr %slot)
  call void @use(ptr %slot)
  ret void
}
