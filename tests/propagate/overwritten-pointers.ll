; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A pointer in memory of which a write changes some bytes may then lead elsewhere in its object.

@a = internal global [256 x i8] zeroinitializer, align 256
@b = internal global [256 x i8] zeroinitializer, align 256
@c = internal global [256 x i8] zeroinitializer, align 256
@d = internal global [256 x i8] zeroinitializer, align 256

; CHECK-LABEL: @low_byte_cleared(
; CHECK: store i8 7, ptr @a
; CHECK: ret i8 %v
define i8 @low_byte_cleared() {
  %slot = alloca ptr
  store i8 7, ptr @a
  store ptr getelementptr (i8, ptr @a, i64 1), ptr %slot
  store i8 0, ptr %slot
  %p = load ptr, ptr %slot
  %v = load i8, ptr %p
  ret i8 %v
}

; CHECK-LABEL: @low_byte_set(
; CHECK: ret i8 %v
define i8 @low_byte_set(i8 %low) {
  %slot = alloca ptr
  store ptr @b, ptr %slot
  store i8 %low, ptr %slot
  %p = load ptr, ptr %slot
  store i8 7, ptr %p
  %v = load i8, ptr getelementptr (i8, ptr @b, i64 9)
  ret i8 %v
}

; CHECK-LABEL: @some_bytes_filled(
; CHECK: store i8 7, ptr @c
; CHECK: ret i8 %v
define i8 @some_bytes_filled(i64 %n) {
  %slot = alloca ptr
  store i8 7, ptr @c
  store ptr getelementptr (i8, ptr @c, i64 1), ptr %slot
  call void @llvm.memset(ptr %slot, i8 0, i64 %n, i1 false)
  %p = load ptr, ptr %slot
  %v = load i8, ptr %p
  ret i8 %v
}

; CHECK-LABEL: @all_bytes_filled(
; CHECK: ret i8 0
define i8 @all_bytes_filled() {
  %slot = alloca [2 x ptr]
  store i8 7, ptr @d
  call void @llvm.memset(ptr %slot, i8 0, i64 16, i1 false)
  store ptr getelementptr (i8, ptr @d, i64 1), ptr %slot
  %p = load ptr, ptr %slot
  %v = load i8, ptr %p
  ret i8 %v
}
