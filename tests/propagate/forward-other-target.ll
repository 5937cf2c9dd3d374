; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Offsets into a stored value follow the byte order.

target datalayout = "E-p:32:32"

; CHECK-LABEL: @first_half(
; CHECK-NEXT: lshr i32 %x, 16
define i16 @first_half(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %v = load i16, ptr %slot
  ret i16 %v
}

; The offset wraps round to zero.
; CHECK-LABEL: @wraps(
; CHECK-NOT: ret i32 1
define i32 @wraps() {
  %slot = alloca i32
  store i32 1, ptr %slot
  %same = getelementptr i8, ptr %slot, i64 4294967296
  store i32 2, ptr %same
  %v = load i32, ptr %slot
  ret i32 %v
}
