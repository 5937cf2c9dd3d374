; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; One path returns the block and the other only frees it. The allocation can move into the path
; that keeps it, which removes a matched pair of calls from the other.
; CHECK-LABEL: define {{.*}}@maybe_box(
; CHECK-NOT: call {{.*}}@free(
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)
declare void @free(ptr)

define ptr @maybe_box(i1 %keep, i64 %v) {
entry:
  %box = call ptr @malloc(i64 8)
  store i64 %v, ptr %box
  br i1 %keep, label %done, label %drop
drop:
  call void @free(ptr %box)
  br label %done
done:
  %result = phi ptr [ %box, %entry ], [ null, %drop ]
  ret ptr %result
}

define i32 @main() {
  %none = call ptr @maybe_box(i1 false, i64 4)
  %some = call ptr @maybe_box(i1 true, i64 5)
  %is.null = icmp eq ptr %none, null
  %v = load i64, ptr %some
  %got = select i1 %is.null, i64 %v, i64 0
  %bad = icmp ne i64 %got, 5
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
