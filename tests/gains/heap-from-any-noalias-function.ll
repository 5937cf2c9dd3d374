; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Any noalias result is a fresh object, so a stored value is forwarded. Its first
; contents are unknown, so the other load stays.
; CHECK-LABEL: define {{.*}}@pooled(
; CHECK: [[OLD:%.*]] = load i32
; CHECK-NOT: load
; CHECK: add i32 {{(5, )?}}[[OLD]]

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @pool_take()
declare void @tick()

define i32 @pooled() {
  %node = call ptr @pool_take()
  %tag = getelementptr inbounds i8, ptr %node, i64 4
  store i32 5, ptr %tag
  call void @tick()
  %old = load i32, ptr %node
  %new = load i32, ptr %tag
  %sum = add i32 %old, %new
  ret i32 %sum
}
