; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; A function that only reads its argument does not make that memory constant: the caller
; changes it between two calls. The load must not be tagged as invariant.
; CHECK-LABEL: define {{.*}}@level(
; CHECK-NOT: !invariant.load

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @level(ptr noalias %gauge) noinline {
  %v = load i32, ptr %gauge
  ret i32 %v
}

define i32 @rise(i32 %from, i32 %to) {
  %gauge = alloca i32
  store i32 %from, ptr %gauge
  %low = call i32 @level(ptr %gauge)
  store i32 %to, ptr %gauge
  %high = call i32 @level(ptr %gauge)
  %diff = sub i32 %high, %low
  ret i32 %diff
}

define i32 @main() {
  %got = call i32 @rise(i32 4, i32 9)
  %bad = icmp ne i32 %got, 5
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
