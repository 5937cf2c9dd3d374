; RUN: llume-opt -S -verify-each -passes=specialize %s | FileCheck %s
; The calls that pass the same constants get one copy of their callee.

declare void @a()
declare void @b()

; CHECK-LABEL: define internal void @function_argument(
; CHECK-NEXT: call void %f()
define internal void @function_argument(ptr %f, i32 %unused) {
  call void %f()
  ret void
}

define i32 @integer_argument(i32 %k, i32 %x) {
  %a = mul i32 %k, %k
  %b = add i32 %a, %k
  %c = mul i32 %b, %b
  %d = xor i32 %c, %k
  %is_zero = icmp eq i32 %k, 0
  br i1 %is_zero, label %zero, label %other
zero:
  ret i32 %x
other:
  %e = add i32 %d, %x
  ret i32 %e
}

define void @handed_on(ptr %f) {
  call void @function_argument(ptr %f, i32 0)
  ret void
}

; CHECK-LABEL: define void @caller(
; CHECK-NEXT: call void @[[A:function_argument.specialized[.0-9]*]](ptr @a, i32 1)
; CHECK-NEXT: call void @[[A]](ptr @a, i32 2)
; CHECK-NEXT: call void @function_argument(ptr %f, i32 3)
; CHECK-NEXT: call i32 @integer_argument.specialized(i32 2, i32 %x)
; CHECK-NEXT: call i32 @integer_argument(i32 %x, i32 %x)
; CHECK-NEXT: call void @handed_on.specialized(ptr @b)
; CHECK-NEXT: call void @handed_on.specialized(ptr @b)
define void @caller(ptr %f, i32 %x) {
  call void @function_argument(ptr @a, i32 1)
  call void @function_argument(ptr @a, i32 2)
  call void @function_argument(ptr %f, i32 3)
  call i32 @integer_argument(i32 2, i32 %x)
  call i32 @integer_argument(i32 %x, i32 %x)
  call void @handed_on(ptr @b)
  call void @handed_on(ptr @b)
  ret void
}

; CHECK: define internal void @handed_on.specialized(
; CHECK-NEXT: call void @[[B:function_argument.specialized[.0-9]*]](ptr @b, i32 0)
; CHECK: define internal void @[[A]](
; CHECK-NEXT: call void @a()
; CHECK: define internal i32 @integer_argument.specialized(
; CHECK-NOT: mul
; CHECK: add i32 38, %x
; CHECK: define internal void @[[B]](
; CHECK-NEXT: call void @b()
