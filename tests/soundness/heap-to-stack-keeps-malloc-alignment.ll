; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; On this target malloc gives 16-byte alignment, and the opaque callee relies on it.
; If the block moves to the stack, the new slot must be aligned at least as well.
; CHECK-LABEL: define {{.*}}@first_lane(
; CHECK-NOT: alloca {{.*}}align {{(1|2|4|8)($|,)}}

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64) nounwind willreturn allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"
declare void @free(ptr allocptr captures(none)) nounwind willreturn allockind("free") "alloc-family"="malloc"

define weak void @fill_lanes(ptr nofree captures(none) %dst) nofree nosync nounwind willreturn {
  store <4 x i32> <i32 6, i32 7, i32 8, i32 9>, ptr %dst, align 16
  ret void
}

define i32 @first_lane() {
  %block = call ptr @malloc(i64 20)
  call void @fill_lanes(ptr %block)
  %lane = load i32, ptr %block, align 4
  call void @free(ptr %block)
  ret i32 %lane
}

define i32 @main() {
  %got = call i32 @first_lane()
  %bad = icmp ne i32 %got, 6
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
