; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The argument is parked in a local slot, reloaded and returned. Returning it captures it,
; so it is not captures(none), and the caller's store read through the result is live.
; CHECK-LABEL: define {{.*}}@bounce(
; CHECK-NOT: captures(none){{.*[{]$}}
; CHECK: ret ptr

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define ptr @bounce(ptr %given) noinline {
  %park = alloca [2 x ptr]
  %second = getelementptr inbounds ptr, ptr %park, i64 1
  store ptr null, ptr %park
  store ptr %given, ptr %second
  %back = load ptr, ptr %second
  ret ptr %back
}

define i32 @echo(i32 %n) {
  %local = alloca i32
  store i32 0, ptr %local
  %same = call ptr @bounce(ptr %local)
  store i32 %n, ptr %same
  %v = load i32, ptr %local
  ret i32 %v
}

define i32 @main() {
  %got = call i32 @echo(i32 77)
  %bad = icmp ne i32 %got, 77
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
