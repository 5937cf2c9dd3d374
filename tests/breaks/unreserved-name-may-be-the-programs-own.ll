; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; ISO C does not reserve `link` or `truncate`, so another file of the program may define them.
; With these prototypes they may then write through their first argument, so the loads stay.
; CHECK-LABEL: define {{.*}}@main(
; CHECK: load ptr, ptr %head
; CHECK: load i8, ptr %text

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare i32 @link(ptr, ptr)
declare i32 @truncate(ptr, i32)

define i32 @main() {
  %head = alloca ptr
  %node = alloca ptr
  %text = alloca i8
  store ptr null, ptr %head
  call i32 @link(ptr %head, ptr %node)
  %after = load ptr, ptr %head
  store i8 97, ptr %text
  call i32 @truncate(ptr %text, i32 0)
  %char = load i8, ptr %text
  %unlinked = icmp eq ptr %after, null
  %uncut = icmp ne i8 %char, 0
  %bad = or i1 %unlinked, %uncut
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
