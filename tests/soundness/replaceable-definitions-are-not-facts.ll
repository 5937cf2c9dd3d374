; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; The linker may replace a weak function or a weak constant, and an externally initialized
; global may start with another value. None of the values written here may be used.
; CHECK-LABEL: define {{.*}}@ask_hook(
; CHECK: call {{.*}}@hook(
; CHECK-NOT: ret i32 3
; CHECK-LABEL: define {{.*}}@ask_limit(
; CHECK: load i32, ptr @limit
; CHECK-LABEL: define {{.*}}@ask_patched(
; CHECK: load i32, ptr @patched

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@limit = weak constant i32 4
@patched = internal externally_initialized global i32 5

define weak i32 @hook() {
  ret i32 3
}

define i32 @ask_hook() {
  %v = call i32 @hook()
  ret i32 %v
}

define i32 @ask_limit() {
  %l = load i32, ptr @limit
  ret i32 %l
}

define i32 @ask_patched() {
  %p = load i32, ptr @patched
  ret i32 %p
}
