; RUN: llume-opt -S -verify-each -passes=heap-to-stack %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64) nounwind
declare void @free(ptr) nounwind
@first = global ptr null
@second = global ptr null

; The new place starts with an offset of the allocation, which is itself replaced.
; CHECK-LABEL: @starts_with_an_offset(
; CHECK: keep:
; CHECK-NEXT: call ptr @malloc
; CHECK-NEXT: call void @llvm.memcpy
define void @starts_with_an_offset(i1 %keeps) {
  %p = call ptr @malloc(i64 16)
  store i64 5, ptr %p
  br i1 %keeps, label %keep, label %drop
keep:
  %field = getelementptr i8, ptr %p, i64 8
  store i64 6, ptr %field
  store ptr %p, ptr @first
  ret void
drop:
  call void @free(ptr %p)
  ret void
}

; At %join, the path that has freed it would allocate again, and leak.
; CHECK-LABEL: @is_reached_after_the_free(
; CHECK-NEXT: call ptr @malloc
; CHECK: call void @free
define void @is_reached_after_the_free(i32 %which) {
  %p = call ptr @malloc(i64 64)
  store i64 5, ptr %p
  %drops = icmp eq i32 %which, 0
  br i1 %drops, label %drop, label %join
drop:
  call void @free(ptr %p)
  br label %join
join:
  switch i32 %which, label %done [i32 1, label %one  i32 2, label %two]
one:
  store ptr %p, ptr @first
  ret void
two:
  store ptr %p, ptr @second
  ret void
done:
  ret void
}
