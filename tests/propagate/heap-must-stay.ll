; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Each block here stays on the heap, for the reason in its function's name.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; RUN: llume-opt -S -passes=attributor -max-heap-to-stack-size=129 %s | FileCheck --check-prefix=RAISED %s
; CHECK-NOT: = alloca
; RAISED: alloca [129 x i8]

@parked = internal global ptr null
declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
declare ptr @aligned_alloc(i64, i64)
declare void @free(ptr)
declare void @_ZdlPv(ptr)
declare i1 @borrow(ptr captures(none)) nofree
declare void @consume(ptr captures(none))
declare void @keep(ptr) nofree
declare i32 @_setjmp(ptr) returns_twice
declare void @work()

define void @too_large() {
  %p = call ptr @malloc(i64 129)
  call i1 @borrow(ptr %p)
  ret void
}

define void @size_unknown(i64 %n) {
  %p = call ptr @malloc(i64 %n)
  call i1 @borrow(ptr %p)
  ret void
}

define void @alignment_unknown(i64 %n) {
  %p = call ptr @aligned_alloc(i64 %n, i64 64)
  call i1 @borrow(ptr %p)
  ret void
}

define void @captured() {
  %p = call ptr @malloc(i64 8)
  call void @keep(ptr %p)
  ret void
}

define void @callee_may_free() {
  %p = call ptr @malloc(i64 8)
  call void @consume(ptr %p)
  ret void
}

define void @reallocated() {
  %p = call ptr @malloc(i64 8)
  %q = call ptr @realloc(ptr %p, i64 16)
  call void @keep(ptr %q)
  ret void
}

define void @freed_by_other_family() {
  %p = call ptr @malloc(i64 8)
  call i1 @borrow(ptr %p)
  call void @_ZdlPv(ptr %p)
  ret void
}

define void @freed_through_select(i1 %c, ptr %other) {
  %p = call ptr @malloc(i64 8)
  call i1 @borrow(ptr %p)
  %either = select i1 %c, ptr %p, ptr %other
  call void @free(ptr %either)
  ret void
}

define internal ptr @returned() {
  %p = call ptr @malloc(i64 8)
  ret ptr %p
}

define void @outlives_in_memory() {
  %p = call ptr @malloc(i64 8)
  store ptr %p, ptr @parked
  ret void
}

define void @uses_them_later() {
  %p = call ptr @returned()
  call i1 @borrow(ptr %p)
  %q = load ptr, ptr @parked
  call i1 @borrow(ptr %q)
  ret void
}

define void @two_alive_in_loop() {
entry:
  br label %loop
loop:
  %previous = phi ptr [ null, %entry ], [ %p, %loop ]
  %p = call ptr @malloc(i64 8)
  call i1 @borrow(ptr %p)
  %more = call i1 @borrow(ptr %previous)
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @recursive() {
entry:
  %p = call ptr @malloc(i64 8)
  %more = call i1 @borrow(ptr %p)
  br i1 %more, label %again, label %done
again:
  call void @recursive()
  ret void
done:
  ret void
}

define void @returns_twice(ptr %buffer) {
  call i32 @_setjmp(ptr %buffer)
  %p = call ptr @malloc(i64 8)
  call i1 @borrow(ptr %p)
  ret void
}

define void @coroutine() presplitcoroutine {
  %p = call ptr @malloc(i64 8)
  call i1 @borrow(ptr %p)
  ret void
}

define void @must_tail() {
  %p = call ptr @malloc(i64 8)
  call i1 @borrow(ptr %p)
  musttail call void @work()
  ret void
}
