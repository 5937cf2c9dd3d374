; RUN: llume-opt -S -verify-each -passes=licm %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The callee captures the local only through its return value. The local has not escaped,
; yet the returned pointer may point to it, so a store through that pointer changes it.
; CHECK-LABEL: define {{.*}}@grow(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define weak ptr @locate(ptr captures(ret: address, provenance) %within) nounwind willreturn memory(none) {
  ret ptr %within
}

define i32 @grow(i64 %n) {
entry:
  %local = alloca i32
  store i32 1, ptr %local
  %found = call ptr @locate(ptr %local)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %v = load i32, ptr %local
  %twice = shl i32 %v, 1
  store i32 %twice, ptr %found
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %v
}

define i32 @main() {
  %got = call i32 @grow(i64 4)
  %bad = icmp ne i32 %got, 8
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
