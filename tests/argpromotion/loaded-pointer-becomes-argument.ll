; RUN: llume-opt -S -verify-each -passes=argpromotion %s -o %t && FileCheck %s < %t
; RUN: llume-run %t
; The store went through a loaded pointer, and now goes through an argument. `memory(...)` must allow that.

; CHECK: define internal void @set(
; CHECK-NEXT: store i32 7
define internal void @set(ptr %holder) memory(write, argmem: read, inaccessiblemem: none) {
  %p = load ptr, ptr %holder
  store i32 7, ptr %p
  ret void
}

define i32 @main() {
  %x = alloca i32
  %holder = alloca ptr
  store i32 1, ptr %x
  store ptr %x, ptr %holder
  call void @set(ptr %holder)
  %v = load i32, ptr %x
  %error = sub i32 %v, 7
  ret i32 %error
}
