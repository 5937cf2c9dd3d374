; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Untouched bytes of a zeroed block read as zero, whatever its run-time size.
; CHECK-LABEL: define {{.*}}@untouched(
; CHECK-NOT: load
; CHECK: ret i64 0

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @calloc(i64, i64)
declare void @free(ptr)

define i64 @untouched(i64 %count, i64 %v) {
  %table = call ptr @calloc(i64 %count, i64 8)
  store i64 %v, ptr %table
  %slot = getelementptr inbounds i64, ptr %table, i64 3
  %got = load i64, ptr %slot
  call void @free(ptr %table)
  ret i64 %got
}
