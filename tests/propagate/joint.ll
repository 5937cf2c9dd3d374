; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A constant kills a block, which frees a pointer from an escape, which forwards a load, which makes another constant.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@debugging = internal global i1 false
declare void @keep(ptr)
declare void @report()

define internal void @maybe_keep(ptr %p) {
entry:
  %on = load i1, ptr @debugging
  br i1 %on, label %leak, label %done
leak:
  call void @keep(ptr %p)
  br label %done
done:
  ret void
}

; The flag is set only if it is already set.
; CHECK-NOT: @debugging
; CHECK-LABEL: @all_at_once(
; CHECK-NOT: {{call|load|store}}
; CHECK: ret i32 4
define i32 @all_at_once() {
entry:
  %slot = alloca i32
  store i32 4, ptr %slot
  call void @maybe_keep(ptr %slot)
  %v = load i32, ptr %slot
  %changed = icmp ne i32 %v, 4
  br i1 %changed, label %alarm, label %done
alarm:
  store i1 true, ptr @debugging
  call void @report()
  br label %done
done:
  ret i32 %v
}

; The inner block is found only once the outer one is forwarded.
; CHECK-LABEL: @nested_and_in_order(
; CHECK-NOT: load
; CHECK: ret i32 %y
define i32 @nested_and_in_order(i32 %x, i32 %y) {
  %outer = alloca ptr
  %first = alloca i32
  %second = alloca i32
  store ptr %first, ptr %outer
  %a = load ptr, ptr %outer
  store i32 %x, ptr %a
  store ptr %second, ptr %outer
  call void @report()
  %b = load ptr, ptr %outer
  store i32 %y, ptr %b
  %v = load i32, ptr %second
  ret i32 %v
}
