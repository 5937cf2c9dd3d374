; RUN: llume-opt -S -verify-each -passes=drop-uncalled %s | FileCheck %s
; A pointer that is printed may be read back, in any of these ways. The function behind it must keep its body.
target triple = "x86_64-unknown-linux-gnu"

@both_ways = private constant [10 x i8] c"%1$p %1$s\00"
@pointer = private constant [3 x i8] c"%p\00"
@allocating = private constant [4 x i8] c"%ms\00"

declare i32 @sprintf(ptr, ptr, ...)
declare i32 @sscanf(ptr, ptr, ...)

; CHECK-LABEL: @positional(
; CHECK-NEXT: ret i32 1
define internal i32 @positional() {
  ret i32 1
}

; CHECK-LABEL: @through_the_library(
; CHECK-NEXT: ret i32 2
define internal i32 @through_the_library() {
  ret i32 2
}

define i32 @main() {
  %text = alloca [64 x i8]
  %read = alloca ptr
  call i32 (ptr, ptr, ...) @sprintf(ptr %text, ptr @both_ways, ptr @positional)
  call i32 (ptr, ptr, ...) @sscanf(ptr %text, ptr @pointer, ptr %read)
  %first = load ptr, ptr %read
  %a = call i32 %first()

  %more = alloca [64 x i8]
  %copy = alloca ptr
  %read.again = alloca ptr
  call i32 (ptr, ptr, ...) @sprintf(ptr %more, ptr @pointer, ptr @through_the_library)
  call i32 (ptr, ptr, ...) @sscanf(ptr %more, ptr @allocating, ptr %copy)
  %word = load ptr, ptr %copy
  call i32 (ptr, ptr, ...) @sscanf(ptr %word, ptr @pointer, ptr %read.again)
  %second = load ptr, ptr %read.again
  %b = call i32 %second()
  %sum = add i32 %a, %b
  ret i32 %sum
}
