; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Addresses that are constants, but not the same memory, or the same name for it, everywhere.

@mine = thread_local global i32 0
@published = internal global i64 undef
declare void @use(i32)

; With the address in place of the parameter, the store would break `memory(argmem: write)`.
; CHECK-LABEL: @set(
; CHECK-NEXT: store i32 %v, ptr %p
define internal void @set(ptr %p, i32 %v) memory(argmem: write) {
  store i32 %v, ptr %p
  ret void
}

; CHECK-LABEL: @fixed_address(
; CHECK-NEXT: call void @set
define void @fixed_address(i32 %v) {
  call void @set(ptr inttoptr (i64 65536 to ptr), i32 %v)
  ret void
}

define internal void @poke(ptr %p) null_pointer_is_valid {
  store i32 1, ptr %p
  ret void
}

define internal void @passes_null() {
  call void @poke(ptr null)
  ret void
}

; CHECK-LABEL: @null_is_valid_further_down(
; CHECK-NEXT: call void @passes_null
define void @null_is_valid_further_down() {
  call void @passes_null()
  ret void
}

define void @publish() {
  store i64 ptrtoint (ptr @mine to i64), ptr @published
  ret void
}

; CHECK-LABEL: @on_another_thread(
; CHECK-NEXT: load i64
define i64 @on_another_thread() {
  %v = load i64, ptr @published
  ret i64 %v
}

; The caller may write `%p` while the coroutine is suspended.
; CHECK-LABEL: @suspends(
; CHECK: load i32, ptr %p
define void @suspends(ptr noalias %p) presplitcoroutine {
  store i32 1, ptr %p
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  %v = load i32, ptr %p
  call void @use(i32 %v)
  ret void
}

; CHECK-LABEL: @keep_promise(
; CHECK-NOT: readnone
; CHECK: store i32
define internal void @keep_promise(ptr %handle, i32 %v) {
  %promise = call ptr @llvm.coro.promise(ptr %handle, i32 4, i1 false)
  store i32 %v, ptr %promise
  ret void
}

; CHECK-LABEL: @promise_is_in_the_frame(
; CHECK: load i32, ptr %field
define i32 @promise_is_in_the_frame(i32 %v) {
  %frame = alloca [32 x i8], align 8
  %field = getelementptr i8, ptr %frame, i64 16
  store i32 0, ptr %field
  call void @keep_promise(ptr %frame, i32 %v)
  %r = load i32, ptr %field
  ret i32 %r
}
