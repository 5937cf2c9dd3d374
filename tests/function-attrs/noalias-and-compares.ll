; RUN: llume-opt -S -passes=function-attrs %s | FileCheck %s
; A stated `noalias` may be of a global. LLVM would inline @is_log, fold its load, and store to @log in place of the
; parameter. `weaken-attrs` does not follow the address through memory, so deduction must hold back.
; CHECK-LABEL: define internal void @of_stated(
; CHECK-NOT: noalias
; CHECK-SAME: %p)
; CHECK-LABEL: define internal void @of_local(ptr noalias
; CHECK-LABEL: define internal void @not_compared(ptr noalias
@log = global i32 0
@current = internal global ptr @log

define i1 @is_log(ptr %a) {
  %b = load ptr, ptr @current
  %same = icmp eq ptr %a, %b
  ret i1 %same
}

define internal void @of_stated(ptr %p) {
  %same = call i1 @is_log(ptr %p)
  store i1 %same, ptr %p
  ret void
}

define internal void @of_local(ptr %p) {
  %same = call i1 @is_log(ptr %p)
  store i1 %same, ptr %p
  ret void
}

define internal void @not_compared(ptr %p) {
  %is_null = icmp eq ptr %p, null
  store i1 %is_null, ptr %p
  ret void
}

define void @caller(ptr noalias %p) {
  %local = alloca i32
  call void @of_stated(ptr %p)
  call void @of_local(ptr %local)
  call void @not_compared(ptr %p)
  ret void
}
