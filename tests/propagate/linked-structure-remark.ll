; RUN: llume-opt -passes=attributor -pass-remarks-missed=attributor -disable-output %s 2>&1 | FileCheck %s
; Pointers that meet in memory do so at no instruction, but the remark still has its cause.

; CHECK: could not move an allocation from the heap to the stack
; CHECK-NEXT: because it goes into a linked structure

declare ptr @malloc(i64)

define i8 @linked(i1 %c) {
  %list = alloca ptr
  %first = alloca ptr
  %second = alloca ptr
  %other = alloca i8
  %text = call ptr @malloc(i64 1)
  store ptr %text, ptr %first
  store ptr %other, ptr %second
  store ptr %first, ptr %list
  br i1 %c, label %append, label %read
append:
  store ptr %second, ptr %list
  br label %read
read:
  %byte = call i8 @peek(ptr %list)
  ret i8 %byte
}

define internal i8 @peek(ptr %list) {
  %node = load ptr, ptr %list
  %text = load ptr, ptr %node
  store i8 1, ptr %text
  %byte = load i8, ptr %text
  ret i8 %byte
}
