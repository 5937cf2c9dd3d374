; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A block that nobody else sees: its fields are forwarded and its stores go. The bare
; declarations are recognized by name and prototype.
; CHECK-LABEL: define {{.*}}@span(
; CHECK-NOT: {{store|load}}
; CHECK: sub i32 %hi, %lo

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @free(ptr)

define i32 @span(i32 %lo, i32 %hi) {
  %pair = call ptr @malloc(i64 8)
  %second = getelementptr inbounds i8, ptr %pair, i64 4
  store i32 %lo, ptr %pair
  store i32 %hi, ptr %second
  %a = load i32, ptr %pair
  %b = load i32, ptr %second
  call void @free(ptr %pair)
  %width = sub i32 %b, %a
  ret i32 %width
}
