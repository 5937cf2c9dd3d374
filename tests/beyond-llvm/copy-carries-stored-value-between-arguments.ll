; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The two sides of a memcpy are equal or disjoint. Either way, the first word of the destination
; is afterwards the word just stored at the start of the source.
; CHECK-LABEL: define {{.*}}@stamp_and_copy(
; CHECK-NOT: = load
; CHECK: ret i32 6

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@left = global [1000 x i32] zeroinitializer
@right = global [1000 x i32] zeroinitializer

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i32 @stamp_and_copy(ptr %from, ptr %to) {
  store i32 6, ptr %from
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 4000, i1 false)
  %v = load i32, ptr %to
  ret i32 %v
}

define i32 @main() {
  %got = call i32 @stamp_and_copy(ptr @left, ptr @right)
  %bad = icmp ne i32 %got, 6
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
