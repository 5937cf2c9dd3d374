; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; LLVM takes `dereferenceable` on a parameter to hold for the whole body. Here code that cannot be
; seen unmaps the page, and the later loads are guarded. With the attribute, LLVM moves one of them
; ahead of its guard.
; CHECK-LABEL: define {{.*}}@read_and_release(
; CHECK-NOT: dereferenceable
; CHECK: load

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@release = global ptr @munmap
@again = global i1 false

declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
declare i32 @munmap(ptr, i64)

define i32 @read_and_release(ptr %page, i32 %n) noinline {
entry:
  %first = load i32, ptr %page
  %callee = load volatile ptr, ptr @release
  call i32 %callee(ptr %page, i64 4096)
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ %first, %entry ], [ %total, %latch ]
  %wanted = load volatile i1, ptr @again
  br i1 %wanted, label %use, label %latch
use:
  %value = load i32, ptr %page
  br label %latch
latch:
  %part = phi i32 [ %value, %use ], [ 0, %loop ]
  %total = add i32 %sum, %part
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %total
}

define i32 @main() {
  %page = call ptr @mmap(ptr null, i64 4096, i32 3, i32 34, i32 -1, i64 0)
  %sum = call i32 @read_and_release(ptr %page, i32 1000)
  ret i32 %sum
}
