; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; A counted box is handed to its destructor through a local slot. Only this block ever gets to
; that free, and no copy of its address outlives @area, so it needs no heap.
; CHECK-NOT: call {{.*}}@malloc(
; CHECK: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)
declare void @free(ptr)

define internal void @release(ptr %owner) noinline {
entry:
  %box = load ptr, ptr %owner
  %count = load i64, ptr %box
  %left = add i64 %count, -1
  store i64 %left, ptr %box
  %last = icmp eq i64 %left, 0
  br i1 %last, label %drop, label %done
drop:
  call void @free(ptr %box)
  br label %done
done:
  ret void
}

define i64 @area(i64 %side) {
  %owner = alloca ptr
  %box = call ptr @malloc(i64 16)
  store i64 1, ptr %box
  %payload = getelementptr inbounds i8, ptr %box, i64 8
  store i64 %side, ptr %payload
  store ptr %box, ptr %owner
  %v = load i64, ptr %payload
  %square = mul i64 %v, %v
  call void @release(ptr %owner)
  ret i64 %square
}

define i32 @main() {
  %got = call i64 @area(i64 6)
  %bad = icmp ne i64 %got, 36
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
