; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A noalias argument is forwarded through, but the caller may look later: the store stays.
; CHECK-LABEL: define {{.*}}@stamp(
; CHECK: store i32 8, ptr %out
; CHECK: ret i32 8

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @stamp(ptr noalias %out, ptr %other) {
  store i32 8, ptr %out
  store i32 9, ptr %other
  %v = load i32, ptr %out
  ret i32 %v
}
