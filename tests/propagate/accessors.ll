; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A call of a getter or a setter stands for its accesses.

declare void @tick()
declare void @use(i32)
declare void @llvm.experimental.guard(i1, ...)
declare ptr @calloc(i64, i64)
declare i32 @personality(...)

define internal void @put(ptr %p, i32 %x) {
  call void @tick()
  store i32 %x, ptr %p
  ret void
}

define internal void @put_both(ptr %p, ptr %q, i32 %x) {
  %second = getelementptr i8, ptr %p, i64 4
  store i32 %x, ptr %second
  store i32 7, ptr %q
  ret void
}

define internal i32 @get(ptr %p) {
  %second = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %second
  ret i32 %v
}

; CHECK-LABEL: @sets_argument(
; CHECK-NOT: load
; CHECK: ret i32 %x
define i32 @sets_argument(i32 %x) {
  %p = call ptr @calloc(i64 1, i64 4)
  call void @put(ptr %p, i32 %x)
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @sets_two_objects(
; CHECK: %sum = add i32 %x, 7
define i32 @sets_two_objects(i32 %x) {
  %p = alloca [2 x i32]
  %q = alloca i32
  store i32 0, ptr %q
  call void @put_both(ptr %p, ptr %q, i32 %x)
  %a = call i32 @get(ptr %p)
  %b = load i32, ptr %q
  %sum = add i32 %a, %b
  ret i32 %sum
}

; CHECK-LABEL: @later_store_wins(
; CHECK: ret i32 7
define i32 @later_store_wins(i32 %x) {
  %p = alloca [2 x i32]
  %second = getelementptr i8, ptr %p, i64 4
  call void @put_both(ptr %p, ptr %second, i32 %x)
  %v = call i32 @get(ptr %p)
  ret i32 %v
}

; CHECK-LABEL: @later_store_may_win(
; CHECK: load i32
define i32 @later_store_may_win(i32 %x, i64 %i) {
  %p = alloca [2 x i32]
  %any = getelementptr i32, ptr %p, i64 %i
  call void @put_both(ptr %p, ptr %any, i32 %x)
  %second = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %second
  ret i32 %v
}

define internal void @put_sometimes(ptr %p, i32 %x, i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  store i32 %x, ptr %p
  ret void
no:
  ret void
}

define internal void @put_then_spoil(ptr %p, i32 %x, i64 %i) {
  store i32 %x, ptr %p
  %any = getelementptr i8, ptr %p, i64 %i
  store i8 1, ptr %any
  ret void
}

define internal void @put_then_call(ptr %p, i32 %x, i32 %y) {
  store i32 %x, ptr %p
  call void @put(ptr %p, i32 %y)
  ret void
}

define internal void @put_guarded(ptr %p, i32 %x, i1 %c) {
  call void (i1, ...) @llvm.experimental.guard(i1 %c) [ "deopt"() ]
  store i32 %x, ptr %p
  ret void
}

define internal void @put_in_copy(ptr byval(i32) %p, i32 %x) {
  store i32 %x, ptr %p
  ret void
}

define weak void @put_replaceable(ptr captures(none) %p, i32 %x) {
  store i32 %x, ptr %p
  ret void
}

; CHECK-LABEL: @not_sure_to_be_last(
; CHECK: call void @use(i32 %a)
; CHECK: call void @use(i32 %b)
; CHECK: call void @use(i32 %d)
; CHECK: call void @use(i32 %e)
; CHECK: call void @use(i32 %e)
; CHECK: call void @use(i32 %g)
define void @not_sure_to_be_last(i32 %x, i32 %y, i1 %c, i64 %i) {
  %p = alloca i32
  store i32 0, ptr %p
  call void @put_sometimes(ptr %p, i32 %x, i1 %c)
  %a = load i32, ptr %p
  call void @use(i32 %a)
  call void @put_then_spoil(ptr %p, i32 %x, i64 %i)
  %b = load i32, ptr %p
  call void @use(i32 %b)
  call void @put_then_call(ptr %p, i32 %x, i32 %y)
  %d = load i32, ptr %p
  call void @use(i32 %d)
  call void @put_guarded(ptr %p, i32 %x, i1 %c)
  %e = load i32, ptr %p
  call void @use(i32 %e)
  call void @put_in_copy(ptr byval(i32) %p, i32 %y)
  call void @use(i32 %e)
  call void @put_replaceable(ptr %p, i32 %x)
  %g = load i32, ptr %p
  call void @use(i32 %g)
  ret void
}

; CHECK-LABEL: @unwinds_before_the_store(
; CHECK: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: load i32
define i32 @unwinds_before_the_store(i32 %x) personality ptr @personality {
  %p = alloca i32
  store i32 0, ptr %p
  invoke void @put(ptr %p, i32 %x) to label %done unwind label %pad
done:
  ret i32 1
pad:
  %exception = landingpad { ptr, i32 } cleanup
  %v = load i32, ptr %p
  ret i32 %v
}

define internal i32 @get_and_tick(ptr %p) {
  %v = load i32, ptr %p
  call void @tick()
  ret i32 %v
}

; CHECK-LABEL: @getter_with_an_effect(
; CHECK: call i32 @get_and_tick
define i32 @getter_with_an_effect(i32 %x) {
  %p = alloca i32
  store i32 %x, ptr %p
  %v = call i32 @get_and_tick(ptr %p)
  ret i32 %v
}
