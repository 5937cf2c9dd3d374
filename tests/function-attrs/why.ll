; RUN: llume-opt -disable-output -passes='print<attributor>' %s 2>&1 | FileCheck %s

@kept = global ptr null

declare void @may_throw()
declare ptr @source() nounwind
declare i32 @personality(...)

; CHECK-LABEL: function @inner
; CHECK: %p nonnull: path-skips %p in @inner <- comes-from %p in @outer <- may-be-null %found in @top{{$}}
define internal void @inner(ptr %p, ptr %q) {
  call void @may_throw()
  %null = icmp eq ptr %p, null
  store ptr %p, ptr @kept
  store i8 0, ptr %q
  ret void
}

; CHECK-LABEL: function @outer
; CHECK: function nounwind: callee-unwinds @inner in @outer <- callee-unwinds @may_throw in @inner <- only-declared @may_throw in @may_throw{{$}}
; CHECK: %p captures: passed @inner in @outer <- stored-to-global @kept in @inner{{$}}
; CHECK: %q readonly: passed @inner in @outer <- writes in @inner{{$}}
define internal void @outer(ptr %p, ptr %q) {
  call void @inner(ptr %p, ptr %q)
  ret void
}

; CHECK-LABEL: function @top
; CHECK: %q nonnull: path-skips %q in @top <- unknown-callers @top in @top{{$}}
define void @top(ptr %q) {
  %found = call ptr @source()
  call void @outer(ptr %found, ptr %q)
  ret void
}

; A chain through a recursion ends at the real cause.
; CHECK-LABEL: function @ping
; CHECK: function nounwind: callee-unwinds @pong in @ping <- callee-unwinds @replaceable in @pong <- replaceable-body @replaceable in @replaceable{{$}}
define void @ping(i1 %c) {
  br i1 %c, label %more, label %done
more:
  call void @pong(i1 %c)
  ret void
done:
  ret void
}

define void @pong(i1 %c) {
  call void @ping(i1 %c)
  call void @replaceable()
  ret void
}

define weak void @replaceable() {
  ret void
}
