; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Nested memory: the inner block is reached only through a pointer kept in the outer one.
; CHECK-LABEL: define {{.*}}@boxed_twice(
; CHECK-NOT: load i32
; CHECK: ret i32 12

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @tick()

define i32 @boxed_twice() {
  %outer = call ptr @malloc(i64 4096)
  %inner = call ptr @malloc(i64 4096)
  store ptr %inner, ptr %outer
  call void @tick()
  %writer = load ptr, ptr %outer
  store i32 12, ptr %writer
  call void @tick()
  %reader = load ptr, ptr %outer
  %v = load i32, ptr %reader
  call void @free(ptr %reader)
  call void @free(ptr %outer)
  ret i32 %v
}
