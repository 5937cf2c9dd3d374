; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; Funclets, `callbr` and tokens limit where code can go.

declare i1 @more() nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare void @may_throw() willreturn nosync memory(inaccessiblemem: readwrite)
declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @__CxxFrameHandler3(...)

; Nothing can be put in a `catchswitch` block, so the store stays. The load still comes from a register.
; CHECK-LABEL: @exit_to_catchswitch(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK: store i32 %new
; CHECK-NEXT: invoke
define void @exit_to_catchswitch(ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  invoke void @may_throw() to label %loop unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %exit
exit:
  ret void
}

; A store can go into a cleanup. A call there would need a bundle.
; CHECK-LABEL: @exit_to_cleanup(
; CHECK: {{^}}loop:
; CHECK-NOT: store
; CHECK: call i32 @pure
; CHECK-NEXT: invoke
; CHECK: cleanuppad
; CHECK-NEXT: store i32 %new
define void @exit_to_cleanup(ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  %late = call i32 @pure(i32 %new)
  invoke void @may_throw() to label %loop unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call void (...) @use(i32 %late) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
}

; The personality function fills the slot of a `catchpad`, with no store to show for it.
; CHECK-LABEL: @caught_object(
; CHECK: catchpad
; CHECK-NEXT: %caught = load
define void @caught_object() personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  br label %loop
loop:
  invoke void @may_throw() to label %exit unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 0, ptr %object]
  %caught = load i32, ptr %object
  call void (...) @use(i32 %caught) [ "funclet"(token %pad) ]
  catchret from %pad to label %loop
exit:
  ret void
}

; CHECK-LABEL: @entered_by_callbr(
; CHECK: {{^}}loop:
; CHECK-NEXT: %square = mul
define void @entered_by_callbr(i32 %x) {
entry:
  callbr void asm "", "!i"() to label %exit [label %loop]
loop:
  %square = mul i32 %x, %x
  call void (...) @use(i32 %square)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The exit is shared, and the edge from the `callbr` cannot be given a block.
; CHECK-LABEL: @left_by_callbr(
; CHECK: {{^}}loop:
; CHECK: store i32 %new
; CHECK-NEXT: callbr
define void @left_by_callbr(ptr noalias %p, i1 %c) {
entry:
  br i1 %c, label %loop, label %exit
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  callbr void asm "", "!i"() nounwind willreturn memory(none) to label %latch [label %exit]
latch:
  br label %loop
exit:
  ret void
}

; CHECK-LABEL: @call_on_a_token(
; CHECK: {{^}}loop:
; CHECK: %moved = call
; CHECK: {{^}}exit:
define ptr addrspace(1) @call_on_a_token(ptr addrspace(1) %object) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %point = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @may_throw, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %object) ]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %point, i32 0, i32 0)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret ptr addrspace(1) %moved
}

declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
