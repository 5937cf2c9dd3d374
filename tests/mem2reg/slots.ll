; RUN: llume-opt -S -verify-each -passes=mem2reg %s | FileCheck %s
; Slots that are only loaded and stored become values.

declare i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn memory(inaccessiblemem: readwrite)
declare i32 @setjmp(ptr) returns_twice
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

; CHECK-LABEL: @straight(
; CHECK: entry:
; CHECK-NEXT: ret i32 2
define i32 @straight() {
entry:
  %p = alloca i32
  store i32 1, ptr %p
  store i32 2, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @never_stored(
; CHECK: entry:
; CHECK-NEXT: ret i32 undef
define i32 @never_stored() {
entry:
  %p = alloca i32
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @diamond(
; CHECK: %p. = phi i32 [ 1, %entry ], [ 2, %then ]
; CHECK-NEXT: ret i32 %p.
define i32 @diamond(i1 %c) {
entry:
  %p = alloca i32
  store i32 1, ptr %p
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %p
  br label %join
join:
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @no_dead_phi(
; CHECK-NOT: phi
; CHECK: ret i32 3
define i32 @no_dead_phi(i1 %c) {
entry:
  %p = alloca i32
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %p
  br label %join
join:
  store i32 3, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @bytes(
; CHECK: entry:
; CHECK-NEXT: ret i32 5
define i32 @bytes() {
entry:
  %p = alloca [4 x i8], align 4
  call void @llvm.lifetime.start.p0(ptr %p)
  store i32 5, ptr %p
  %v = load i32, ptr %p
  call void @llvm.lifetime.end.p0(ptr %p)
  ret i32 %v
}

; CHECK-LABEL: @address_in_another_slot(
; CHECK: entry:
; CHECK-NEXT: ret i32 6
define i32 @address_in_another_slot() {
entry:
  %p = alloca i32
  %pp = alloca ptr
  store ptr %p, ptr %pp
  %q = load ptr, ptr %pp
  store i32 6, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @unreachable_load(
; CHECK: dead:
; CHECK-NEXT: ret i32 poison
define i32 @unreachable_load() {
entry:
  %p = alloca i32
  store i32 1, ptr %p
  ret i32 0
dead:
  %w = load i32, ptr %p
  store i32 %w, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @escapes(
; CHECK: alloca
; CHECK: load
define i32 @escapes() {
entry:
  %p = alloca i32
  call void (...) @use(ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @volatile(
; CHECK: alloca
; CHECK: load
define i32 @volatile() {
entry:
  %p = alloca i32
  store volatile i32 1, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @two_types(
; CHECK: alloca
; CHECK: load
define i32 @two_types() {
entry:
  %p = alloca i32
  store float 1.0, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @too_small(
; CHECK: alloca
; CHECK: load
define i32 @too_small() {
entry:
  %p = alloca i16
  store i32 1, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @stored_before_setjmp(
; CHECK-NOT: alloca
; CHECK: ret i32 1
define i32 @stored_before_setjmp(ptr %buffer) {
entry:
  %p = alloca i32
  store i32 1, ptr %p
  %second = call i32 @setjmp(ptr %buffer)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @stored_after_setjmp(
; CHECK: alloca
; CHECK: load
define i32 @stored_after_setjmp(ptr %buffer) {
entry:
  %p = alloca i32
  store i32 1, ptr %p
  %second = call i32 @setjmp(ptr %buffer)
  %v = load i32, ptr %p
  store i32 2, ptr %p
  call void (...) @use(i32 %v)
  ret i32 %v
}
