; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Stored values reach loads in the order of execution.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@counter = internal global i32 0
@text = private constant [4 x i8] c"abcd"
declare void @work()
declare void @peek(ptr captures(none)) nofree memory(argmem: read)
declare ptr @calloc(i64, i64)

; CHECK-LABEL: @needs_phi(
; CHECK: [[V:%.*]] = phi i32 [ %x, %entry ], [ %y, %other ]
; CHECK-NEXT: ret i32 [[V]]
define i32 @needs_phi(i1 %c, i32 %x, i32 %y) {
entry:
  %slot = alloca i32
  store i32 %x, ptr %slot
  br i1 %c, label %other, label %join
other:
  store i32 %y, ptr %slot
  br label %join
join:
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK-LABEL: @narrower(
; CHECK-NEXT: [[HIGH:%.*]] = lshr i64 %x, 32
; CHECK-NEXT: [[PART:%.*]] = trunc i64 [[HIGH]] to i32
; CHECK-NEXT: bitcast i32 [[PART]] to float
define float @narrower(i64 %x) {
  %slot = alloca i64
  store i64 %x, ptr %slot
  %high = getelementptr i8, ptr %slot, i64 4
  %v = load float, ptr %high
  ret float %v
}

; CHECK-LABEL: @wider(
; CHECK-NEXT: ret i32 131073
define i32 @wider() {
  %slot = alloca i32
  %high = getelementptr i8, ptr %slot, i64 2
  store i16 1, ptr %slot
  store i16 2, ptr %high
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK-LABEL: @filled_then_copied(
; CHECK-NEXT: %sum = add i32 16843009, %x
define i32 @filled_then_copied(i32 %x) {
  %a = alloca [2 x i32]
  %b = alloca [2 x i32]
  call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 8, i1 false)
  %a1 = getelementptr i32, ptr %a, i64 1
  store i32 %x, ptr %a1
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  store i32 0, ptr %a1
  %b1 = getelementptr i32, ptr %b, i64 1
  %first = load i32, ptr %b
  %second = load i32, ptr %b1
  %sum = add i32 %first, %second
  ret i32 %sum
}

; CHECK-LABEL: @copied_from_constant(
; CHECK-NEXT: ret i8 99
define i8 @copied_from_constant() {
  %a = alloca [4 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @text, i64 4, i1 false)
  %third = getelementptr i8, ptr %a, i64 2
  %v = load i8, ptr %third
  ret i8 %v
}

; CHECK-LABEL: @index_stays_in_its_range(
; CHECK-NEXT: ret i32 %x
define i32 @index_stays_in_its_range(i32 %x, i64 %i) {
  %a = alloca [5 x i32]
  %last = getelementptr i32, ptr %a, i64 4
  store i32 %x, ptr %last
  %small = and i64 %i, 3
  %some = getelementptr i32, ptr %a, i64 %small
  store i32 0, ptr %some
  %v = load i32, ptr %last
  ret i32 %v
}

; CHECK-LABEL: @zero_wherever_it_reads(
; CHECK-NEXT: ret i32 0
define i32 @zero_wherever_it_reads(i64 %n, i64 %i) {
  %a = call ptr @calloc(i64 %n, i64 4)
  %some = getelementptr i32, ptr %a, i64 %i
  %v = load i32, ptr %some
  ret i32 %v
}

define internal void @set_second(ptr %p, i32 %v) {
  %second = getelementptr i32, ptr %p, i64 1
  store i32 %v, ptr %second
  call void @work()
  ret void
}

; CHECK-LABEL: @callee_writes_elsewhere(
; CHECK: ret i32 %x
define i32 @callee_writes_elsewhere(i32 %x) {
  %a = alloca [2 x i32]
  store i32 %x, ptr %a
  call void @set_second(ptr %a, i32 1)
  %v = load i32, ptr %a
  ret i32 %v
}

; CHECK-LABEL: @global_across_other_store(
; CHECK: store i32 %x, ptr @counter
; CHECK: ret i32 %x
define i32 @global_across_other_store(i32 %x, ptr %other) {
  store i32 %x, ptr @counter
  store i32 0, ptr %other
  %v = load i32, ptr @counter
  ret i32 %v
}

define i32 @read_counter() {
  %v = load i32, ptr @counter
  ret i32 %v
}

; CHECK-LABEL: @overwritten(
; CHECK-NEXT: alloca
; CHECK-NEXT: store i32 2
; CHECK-NEXT: call void @peek(
; CHECK-NEXT: ret void
define void @overwritten() {
  %slot = alloca i32
  store i32 1, ptr %slot
  store i32 2, ptr %slot
  call void @peek(ptr %slot)
  store i32 3, ptr %slot
  ret void
}
