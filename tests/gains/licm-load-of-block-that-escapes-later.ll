; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; The unknown call cannot reach a block that is handed out only after the loop.
; CHECK-LABEL: define {{.*}}@drain(
; CHECK: load i32, ptr %limits
; CHECK: trip:
; CHECK-NOT: load
; CHECK: ret ptr

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)
declare void @read_limits(ptr captures(none))
declare i32 @poll()
declare void @keep(ptr)

define ptr @drain() {
entry:
  %limits = call ptr @malloc(i64 4)
  call void @read_limits(ptr %limits)
  br label %trip
trip:
  %limit = load i32, ptr %limits
  %level = call i32 @poll()
  %more = icmp ult i32 %level, %limit
  br i1 %more, label %trip, label %done
done:
  call void @keep(ptr %limits)
  ret ptr %limits
}
