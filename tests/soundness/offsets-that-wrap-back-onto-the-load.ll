; RUN: llume-opt -S -verify-each -passes=licm %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; Two huge offsets without no-wrap flags add up, modulo the address width, to a small one.
; The store does hit the cell that is loaded, so the load is not invariant.
; CHECK-LABEL: define {{.*}}@far_and_back(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @far_and_back(ptr %base, i64 %n) {
entry:
  %near = getelementptr inbounds i8, ptr %base, i64 4
  %far = getelementptr i8, ptr %base, i64 -9223372036854775804
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %loop ]
  %v = load i32, ptr %near
  %sum.next = add i32 %sum, %v
  %odd = or i64 %i, 1
  %half = shl i64 %odd, 63
  %back = getelementptr i8, ptr %far, i64 %half
  store i32 20, ptr %back
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum.next
}

define i32 @main() {
  %buf = alloca i64
  store i64 0, ptr %buf
  %got = call i32 @far_and_back(ptr %buf, i64 3)
  %bad = icmp ne i32 %got, 40
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
