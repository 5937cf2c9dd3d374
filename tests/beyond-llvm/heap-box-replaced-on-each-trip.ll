; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; Each trip makes a new box from the last one and frees that. No address gets out or is compared,
; so the contents can be carried in a register, or in two slots that take turns.
; CHECK-LABEL: define {{.*}}@fold(
; CHECK-NOT: call {{.*}}@{{malloc|free}}(
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)
declare void @free(ptr)

define i64 @fold(i64 %n) {
entry:
  %seed = call ptr @malloc(i64 8)
  store i64 1, ptr %seed
  br label %trip
trip:
  %i = phi i64 [ 0, %entry ], [ %i.next, %trip ]
  %old = phi ptr [ %seed, %entry ], [ %new, %trip ]
  %new = call ptr @malloc(i64 8)
  %v = load i64, ptr %old
  %scaled = mul i64 %v, 3
  %w = add i64 %scaled, %i
  store i64 %w, ptr %new
  call void @free(ptr %old)
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %trip, label %done
done:
  %result = load i64, ptr %new
  call void @free(ptr %new)
  ret i64 %result
}

define i32 @main() {
  %got = call i64 @fold(i64 3)
  %bad = icmp ne i64 %got, 32
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
