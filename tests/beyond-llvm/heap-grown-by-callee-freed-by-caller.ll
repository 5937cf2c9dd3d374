; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; An empty vector gets its first buffer from @grow, and its owner frees it. The element is known
; without reading the buffer, and the address stays in a local, so no buffer is needed.
; CHECK-NOT: call {{.*}}@{{malloc|realloc}}(
; CHECK: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)
declare void @free(ptr)
declare ptr @realloc(ptr, i64)
declare void @abort() noreturn nounwind

define internal void @grow(ptr %vec) noinline {
entry:
  %room = load i64, ptr %vec
  %data = getelementptr inbounds i8, ptr %vec, i64 8
  %twice = shl i64 %room, 1
  %more = or i64 %twice, 4
  %bytes = shl i64 %more, 3
  %empty = icmp eq i64 %room, 0
  br i1 %empty, label %first, label %again
first:
  %fresh = call ptr @malloc(i64 %bytes)
  br label %check
again:
  %old = load ptr, ptr %data
  %moved = call ptr @realloc(ptr %old, i64 %bytes)
  br label %check
check:
  %buffer = phi ptr [ %fresh, %first ], [ %moved, %again ]
  %failed = icmp eq ptr %buffer, null
  br i1 %failed, label %fail, label %done
fail:
  call void @abort()
  unreachable
done:
  store ptr %buffer, ptr %data
  store i64 %more, ptr %vec
  ret void
}

define i64 @push_and_read(i64 %item) {
  %vec = alloca { i64, ptr }
  %data = getelementptr inbounds i8, ptr %vec, i64 8
  store i64 0, ptr %vec
  store ptr inttoptr (i64 8 to ptr), ptr %data
  call void @grow(ptr %vec)
  %buffer = load ptr, ptr %data
  store i64 %item, ptr %buffer
  %v = load i64, ptr %buffer
  call void @free(ptr %buffer)
  ret i64 %v
}

define i32 @main() {
  %got = call i64 @push_and_read(i64 11)
  %bad = icmp ne i64 %got, 11
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
