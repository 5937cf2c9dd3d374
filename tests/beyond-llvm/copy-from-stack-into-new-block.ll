; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; An array is built in a local and then copied into a new block. The loop ends and touches only the
; local, so the block can be allocated first and filled in place, with no local and no copy.
; CHECK-LABEL: define {{.*}}@boxed_ramp(
; CHECK-NOT: {{= alloca |call .*@llvm.mem(cpy|move)}}
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define ptr @boxed_ramp(i64 %base) {
entry:
  %local = alloca [500 x i64]
  br label %fill
fill:
  %i = phi i64 [ 0, %entry ], [ %i.next, %fill ]
  %v = add i64 %base, %i
  %at = getelementptr inbounds i64, ptr %local, i64 %i
  store i64 %v, ptr %at
  %i.next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %i.next, 500
  br i1 %more, label %fill, label %done
done:
  %box = call ptr @malloc(i64 4000)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %box, ptr align 8 %local, i64 4000, i1 false)
  ret ptr %box
}

define i32 @main() {
  %box = call ptr @boxed_ramp(i64 10)
  %last = getelementptr inbounds i64, ptr %box, i64 499
  %got = load i64, ptr %last
  %bad = icmp ne i64 %got, 509
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
