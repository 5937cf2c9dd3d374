; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A function that is only named like an allocator is not one.
; CHECK-LABEL: define {{.*}}@freestanding(
; CHECK: call {{.*}}@calloc(
; CHECK: load i32

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @calloc(i64, i64)

define i32 @freestanding() "no-builtins" {
  %p = call ptr @calloc(i64 1, i64 4) nobuiltin
  %v = load i32, ptr %p
  ret i32 %v
}
