; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Calls, allocations and arguments go when nothing needs them.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @work()
declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @may_spin(i32) nounwind memory(none)
declare i32 @may_throw(i32) willreturn memory(none)

define internal i32 @square(i32 %x) {
  %y = mul i32 %x, %x
  ret i32 %y
}

; CHECK-LABEL: @unused_results(
; CHECK-NEXT: @may_spin(
; CHECK-NEXT: @may_throw(
; CHECK-NEXT: ret void
define void @unused_results(i32 %x) {
  call i32 @square(i32 %x)
  call i32 @pure(i32 %x)
  call i32 @may_spin(i32 %x)
  call i32 @may_throw(i32 %x)
  ret void
}

; CHECK-LABEL: @only_made_and_freed(
; CHECK-NEXT: ret void
define void @only_made_and_freed(i64 %n) {
  %p = call ptr @malloc(i64 %n)
  store i8 1, ptr %p
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: @ignores(i32 %x)
define internal void @ignores(i32 noundef %x) {
  call void @work()
  ret void
}

; CHECK-LABEL: @relays(i32 %x)
define internal void @relays(i32 noundef %x) {
  call void @ignores(i32 noundef %x)
  ret void
}

define void @visible(i32 noundef %x) {
  call void @work()
  ret void
}

; CHECK-LABEL: @arguments(
; CHECK-NEXT: call void @relays(i32 poison)
; CHECK-NEXT: %b = call i32 @pure(
define void @arguments(i32 %x) {
  %a = call i32 @pure(i32 %x)
  call void @relays(i32 noundef %a)
  %b = call i32 @pure(i32 %x)
  call void @visible(i32 noundef %b)
  ret void
}
