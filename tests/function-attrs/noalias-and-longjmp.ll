; RUN: llume-opt -S -passes=function-attrs %s | FileCheck %s
; LLVM drops a store through a `noalias` parameter ahead of a `nounwind` call that may `longjmp`.

declare void @may_jump() nounwind
declare i32 @setjmp(ptr) returns_twice

; No frame that has the object can be jumped to.
; CHECK: define internal void @under_plain_caller(ptr noalias
define internal void @under_plain_caller(ptr %p) {
  store i32 1, ptr %p
  call void @may_jump()
  ret void
}

; CHECK-LABEL: define internal void @two_below_setjmp(
; CHECK-NOT: noalias
; CHECK-SAME: {
define internal void @two_below_setjmp(ptr %p) {
  store i32 1, ptr %p
  call void @may_jump()
  ret void
}

define internal void @one_below_setjmp(ptr %p) {
  call void @two_below_setjmp(ptr %p)
  ret void
}

; CHECK: define internal i32 @only_reads(ptr noalias
define internal i32 @only_reads(ptr %p) {
  call void @may_jump()
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: define internal void @under_unseen_caller(
; CHECK-NOT: noalias
; CHECK-SAME: {
define internal void @under_unseen_caller(ptr %p) {
  store i32 1, ptr %p
  call void @may_jump()
  ret void
}

define void @plain(ptr noalias %given) {
  %local = alloca i32
  call void @under_plain_caller(ptr %local)
  call void @under_unseen_caller(ptr %given)
  ret void
}

define i32 @jumped_to(ptr %buffer) {
  %written = alloca i32
  %read = alloca i32
  call i32 @setjmp(ptr %buffer)
  call void @one_below_setjmp(ptr %written)
  %v = call i32 @only_reads(ptr %read)
  ret i32 %v
}
