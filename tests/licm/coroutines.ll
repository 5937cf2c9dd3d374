; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; A coroutine's caller runs between the way out and the resumption, though no edge shows that.

declare noalias ptr @calloc(i64, i64)
declare void @use(i32) nounwind willreturn memory(inaccessiblemem: readwrite)
declare i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
declare i8 @llvm.coro.suspend(token, i1)

; CHECK-LABEL: @block_is_returned(
; CHECK: {{^}}loop:
; CHECK-NEXT: %v = load
define ptr @block_is_returned() presplitcoroutine {
entry:
  %block = call ptr @calloc(i64 1, i64 4)
  br label %loop
loop:
  %v = load i32, ptr %block
  call void @use(i32 %v)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %suspended [ i8 0, label %loop ]
suspended:
  ret ptr %block
}

; CHECK-LABEL: @block_is_handed_over_on_the_way_out(
; CHECK: {{^}}loop:
; CHECK-NEXT: %v = load
define ptr @block_is_handed_over_on_the_way_out(ptr %out) presplitcoroutine {
entry:
  %block = call ptr @calloc(i64 1, i64 4)
  br label %loop
loop:
  %v = load i32, ptr %block
  call void @use(i32 %v)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %suspended [ i8 0, label %loop ]
suspended:
  store ptr %block, ptr %out
  ret ptr null
}

; CHECK-LABEL: @block_is_kept(
; CHECK: %v = load
; CHECK: {{^}}loop:
define ptr @block_is_kept() presplitcoroutine {
entry:
  %block = call ptr @calloc(i64 1, i64 4)
  br label %loop
loop:
  %v = load i32, ptr %block
  call void @use(i32 %v)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %suspended [ i8 0, label %loop ]
suspended:
  ret ptr null
}

; The caller may free what it has lent once the coroutine is suspended.
; CHECK-LABEL: @borrowed_until_suspended(
; CHECK: {{^}}then:
; CHECK-NEXT: %v = load
define void @borrowed_until_suspended(ptr noalias readonly align 4 dereferenceable(4) %p) presplitcoroutine {
entry:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %exit [ i8 0, label %loop ]
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %exit
then:
  %v = load i32, ptr %p
  call void @use(i32 %v)
  br label %loop
exit:
  ret void
}
