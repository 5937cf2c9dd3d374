; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; An atomic access hands out no address. No other thread can reach this block, so it can live on
; the stack or in registers, whatever the ordering of the accesses to it.
; CHECK-LABEL: define {{.*}}@area(
; CHECK-NOT: call {{.*}}@{{malloc|free}}(
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)
declare void @free(ptr)

define i64 @area(i64 %side) {
entry:
  %box = call ptr @malloc(i64 16)
  store i64 1, ptr %box
  %payload = getelementptr inbounds i8, ptr %box, i64 8
  store i64 %side, ptr %payload
  %v = load i64, ptr %payload
  %square = mul i64 %v, %v
  %count = atomicrmw sub ptr %box, i64 1 release, align 8
  %last = icmp eq i64 %count, 1
  br i1 %last, label %drop, label %done
drop:
  fence acquire
  call void @free(ptr %box)
  br label %done
done:
  ret i64 %square
}

define i32 @main() {
  %got = call i64 @area(i64 6)
  %bad = icmp ne i64 %got, 36
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
