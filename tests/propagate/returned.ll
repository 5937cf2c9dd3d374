; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A call's result becomes the argument that it returns, unless something needs the result itself.

declare void @tick()

define internal ptr @same(ptr %p) {
  call void @tick()
  ret ptr %p
}

define internal ptr @none(ptr %p) {
  call void @tick()
  ret ptr null
}

; CHECK-LABEL: @plain(
; CHECK: ret ptr %p
define ptr @plain(ptr %p) {
  %r = call ptr @same(ptr %p)
  ret ptr %r
}

; CHECK-LABEL: @must_tail(
; CHECK: ret ptr %r
define ptr @must_tail(ptr %p) {
  %r = musttail call ptr @same(ptr %p)
  ret ptr %r
}

; CHECK-LABEL: @must_tail_through_a_cast(
; CHECK: ret ptr %cast
define ptr @must_tail_through_a_cast(ptr %p) {
  %r = musttail call ptr @none(ptr %p)
  %cast = bitcast ptr %r to ptr
  ret ptr %cast
}

; Code generators rely on the very bits coming back, which poison does not promise.
; CHECK-LABEL: @same_or_poison(
; CHECK-NOT: returned
; CHECK: br i1
define i64 @same_or_poison(i64 %x, i1 %c) {
  br i1 %c, label %same, label %none
same:
  ret i64 %x
none:
  call void @tick()
  ret i64 poison
}
