; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A block that escapes still moves to the stack if its function is sure to free it.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @free(ptr)
declare ptr @realloc(ptr, i64)
declare noalias ptr @pool_get(i64) nounwind allockind("alloc,uninitialized") allocsize(0) "alloc-family"="pool"
declare void @pool_put(ptr allocptr) nounwind allockind("free") "alloc-family"="pool"
declare void @keep(ptr) nofree nounwind nosync willreturn memory(readwrite, inaccessiblemem: none)
declare i1 @look() nofree nounwind nosync willreturn memory(readwrite, inaccessiblemem: none)
declare void @may_throw() nofree willreturn nosync memory(readwrite, inaccessiblemem: none)
declare void @may_exit() nofree nounwind nosync memory(readwrite, inaccessiblemem: none)
declare void @may_resize() nounwind willreturn nosync memory(readwrite, inaccessiblemem: none)

; CHECK-LABEL: @on_both_paths(
; CHECK-NOT: {{@malloc|@free|tail}}
; CHECK: ret i32 2
define i32 @on_both_paths() {
  %p = call ptr @malloc(i64 8)
  %failed = icmp eq ptr %p, null
  br i1 %failed, label %none, label %some
none:
  ret i32 0
some:
  call void @keep(ptr %p)
  %c = tail call i1 @look()
  br i1 %c, label %left, label %right
left:
  call void @free(ptr %p)
  ret i32 1
right:
  call void @free(ptr %p)
  ret i32 2
}

; CHECK-LABEL: @on_one_path(
; CHECK: @malloc
define void @on_one_path(i1 %c) {
  %p = call ptr @malloc(i64 8)
  call void @keep(ptr %p)
  br i1 %c, label %left, label %right
left:
  call void @free(ptr %p)
  br label %right
right:
  ret void
}

; CHECK-LABEL: @after_unwinding(
; CHECK: @malloc
define void @after_unwinding() {
  %p = call ptr @malloc(i64 8)
  call void @keep(ptr %p)
  call void @may_throw()
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: @after_exit(
; CHECK: @malloc
define void @after_exit() {
  %p = call ptr @malloc(i64 8)
  call void @keep(ptr %p)
  call void @may_exit()
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: @after_a_failed_realloc(
; CHECK: @malloc
define void @after_a_failed_realloc() {
  %p = call ptr @malloc(i64 8)
  %none = call ptr @realloc(ptr %p, i64 -1)
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: @after_a_callee_that_may_try_realloc(
; CHECK: @malloc
define void @after_a_callee_that_may_try_realloc() {
  %p = call ptr @malloc(i64 8)
  call void @keep(ptr %p)
  call void @may_resize()
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: @after_a_loop(
; CHECK: @malloc
define void @after_a_loop() {
  %p = call ptr @malloc(i64 8)
  call void @keep(ptr %p)
  br label %loop
loop:
  %c = call i1 @look()
  br i1 %c, label %loop, label %done
done:
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: @only_the_last_of_a_loop(
; CHECK: @malloc
define void @only_the_last_of_a_loop() {
  br label %loop
loop:
  %p = call ptr @malloc(i64 8)
  call void @keep(ptr %p)
  %c = call i1 @look()
  br i1 %c, label %loop, label %done
done:
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: @alignment_not_stated(
; CHECK: @pool_get
define void @alignment_not_stated() {
  %p = call ptr @pool_get(i64 64)
  call void @keep(ptr %p)
  call void @pool_put(ptr %p)
  ret void
}
