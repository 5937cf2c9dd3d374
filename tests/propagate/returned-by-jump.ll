; RUN: llume-opt -S -passes=attributor %s | FileCheck %s
; A cycle of sibling calls runs in constant stack space. Each call is one only while its result is returned, and LLVM would
; replace that by a `returned` argument.

; CHECK-LABEL: define ptr @ping(
; CHECK-NOT: returned
; CHECK: [[RESULT:%.+]] = tail call ptr @pong(
; CHECK-NEXT: ret ptr [[RESULT]]
define ptr @ping(ptr %p, i1 %stop) {
  br i1 %stop, label %done, label %again
done:
  ret ptr %p
again:
  %next = load volatile i1, ptr %p
  %result = tail call ptr @pong(ptr %p, i1 %next)
  ret ptr %result
}

; CHECK-LABEL: define ptr @pong(
; CHECK-NOT: returned
; CHECK: [[RESULT:%.+]] = tail call ptr @ping(
; CHECK-NEXT: ret ptr [[RESULT]]
define ptr @pong(ptr %p, i1 %stop) {
  %result = tail call ptr @ping(ptr %p, i1 %stop)
  ret ptr %result
}

; A call that is not marked `tail` was no jump before.
; CHECK-LABEL: define {{.*}}@recursive(ptr {{.*}}returned
define ptr @recursive(ptr %p, i1 %stop) {
  br i1 %stop, label %done, label %again
done:
  ret ptr %p
again:
  %next = load volatile i1, ptr %p
  %result = call ptr @recursive(ptr %p, i1 %next)
  ret ptr %result
}

; Outside a cycle, it costs one frame.
; CHECK-LABEL: define {{.*}}@once(ptr {{.*}}returned
define ptr @once(ptr %p, i1 %stop) {
  %result = tail call ptr @recursive(ptr %p, i1 %stop)
  ret ptr %result
}
