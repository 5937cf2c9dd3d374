; RUN: llume-opt -S -verify-each -passes=default %s | FileCheck %s
; The two constant addresses are 4096 bytes apart, so the load cannot see the first store, which
; the second overwrites. None of the accesses is volatile.
; CHECK-LABEL: define {{.*}}@exchange(
; CHECK-NOT: store i32 1,
; CHECK: store i32 2,

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @exchange() {
  store i32 1, ptr inttoptr (i64 1073745920 to ptr)
  %v = load i32, ptr inttoptr (i64 1073750016 to ptr)
  store i32 2, ptr inttoptr (i64 1073745920 to ptr)
  ret i32 %v
}
