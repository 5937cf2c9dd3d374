; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A call that gives a new block, but whose result seemed to be something else at first.

declare noalias ptr @malloc(i64)
declare ptr @clone(ptr captures(ret: address, provenance)) allockind("alloc,zeroed") memory(argmem: read)

define internal noalias ptr @refuse() {
  ret ptr null
}

define internal noalias ptr @grant() {
  %block = call ptr @malloc(i64 4)
  ret ptr %block
}

; The callee is `@refuse` on the first trip only.
; CHECK-LABEL: @second_allocator(
; CHECK: br i1 %failed, label %try, label %done
define ptr @second_allocator() {
entry:
  br label %try
try:
  %allocator = phi ptr [ @refuse, %entry ], [ @grant, %try ]
  %block = call noalias ptr %allocator()
  %failed = icmp eq ptr %block, null
  br i1 %failed, label %try, label %done
done:
  ret ptr %block
}

; The result is a block of zeros, and no part of the object that `captures` lets it be derived from.
; CHECK-LABEL: @allocator_that_may_return_its_argument(
; CHECK-NOT: ret i32 {{undef|poison}}
; CHECK: ret i32 0
define i32 @allocator_that_may_return_its_argument() {
  %slot = alloca i32
  %block = call ptr @clone(ptr %slot)
  %v = load i32, ptr %block
  ret i32 %v
}

declare void @other()

define linkonce_odr noalias ptr @inline_allocator() {
  %block = call ptr @malloc(i64 4)
  ret ptr %block
}

; The body may be replaced, but any version gives a new block.
; CHECK-LABEL: @allocator_that_is_not_followed(
; CHECK: ret i32 7
define i32 @allocator_that_is_not_followed() {
  %block = call ptr @inline_allocator()
  store i32 7, ptr %block
  call void @other()
  %v = load i32, ptr %block
  ret i32 %v
}
