; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The recursive call passes the arguments in another order. "Returns its first argument"
; holds for the base case only, so no argument is the returned one.
; CHECK-LABEL: define {{.*}}@rotate(
; CHECK-NOT: returned{{.*[{]$}}

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @rotate(i32 %a, i32 %b, i32 %c, i32 %turns) {
entry:
  %stop = icmp eq i32 %turns, 0
  br i1 %stop, label %base, label %again
base:
  ret i32 %a
again:
  %left = sub i32 %turns, 1
  %inner = call i32 @rotate(i32 %b, i32 %c, i32 %a, i32 %left)
  ret i32 %inner
}

define i32 @main() {
  %got = call i32 @rotate(i32 11, i32 22, i32 33, i32 5)
  %bad = icmp ne i32 %got, 33
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
