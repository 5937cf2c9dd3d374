; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; `memory(none)` allows reading constants, and no write outside the frame. A function is not a
; `constant` variable: once its page is writable, a store to it patches the program.
; CHECK-LABEL: define {{.*}}@install(
; CHECK: {{call void @patch\(|store i8 -61}}

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare i32 @target()
declare void @make_writable()

define internal void @patch(ptr %code) noinline {
  store i8 195, ptr %code
  ret void
}

define void @install() {
  call void @make_writable()
  call void @patch(ptr @target)
  ret void
}
