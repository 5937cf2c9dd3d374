; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A callee that only reads may wait for another thread. The store before it is then no longer the last.

@g = internal global i32 0
@h = internal global i32 0
declare void @wait() memory(read)
declare void @look() nosync memory(read)

define void @other_thread() {
  store i32 2, ptr @g
  store i32 2, ptr @h
  ret void
}

define internal void @set_and_wait(ptr %p) {
  store i32 1, ptr %p
  call void @wait()
  ret void
}

define internal void @set_and_look(ptr %p) {
  store i32 1, ptr %p
  call void @look()
  ret void
}

; CHECK-LABEL: @waits(
; CHECK: ret i32 %v
define i32 @waits() {
  call void @set_and_wait(ptr @g)
  %v = load i32, ptr @g
  ret i32 %v
}

; CHECK-LABEL: @only_looks(
; CHECK: ret i32 1
define i32 @only_looks() {
  call void @set_and_look(ptr @h)
  %v = load i32, ptr @h
  ret i32 %v
}
