; RUN: llume-opt -S -verify-each -passes=specialize %s | FileCheck %s
; Each function differs from @copied in one thing that makes a copy useless or unwanted.
; Runs of `fence` and of `unreachable` only add size.

; CHECK-NOT: .specialized
; CHECK: call void @copied.specialized(
; CHECK-NEXT: call void @copied.specialized(
; CHECK-NOT: .specialized
; CHECK: define internal void @copied.specialized(
; CHECK-NOT: .specialized

@variable = global i8 0

declare void @a()

define void @copied(ptr %f) {
  call void %f()
  ret void
}

define void @small_code(ptr %f) optsize {
  call void %f()
  ret void
}

define void @smallest_code(ptr %f) minsize {
  call void %f()
  ret void
}

define void @never_returns(ptr %f) noreturn {
  call void %f()
  unreachable
}

define void @variadic(ptr %f, ...) {
  call void %f()
  ret void
}

define void @one_call(ptr %f) {
  call void %f()
  ret void
}

define internal void @same_in_all_calls(ptr %f) {
  call void %f()
  ret void
}

define void @not_a_function(ptr %f) {
  call void %f()
  ret void
}

define void @passed_by_value(ptr byval(i8) %f) {
  call void %f()
  ret void
}

define void @called_from_unoptimized(ptr %f) {
  call void %f()
  ret void
}

define void @spares_too_few(i8 %k) {
  %a = mul i8 %k, %k
  %b = mul i8 %a, %k
  %c = mul i8 %b, %k
  %d = mul i8 %c, %k
  store i8 %d, ptr @variable
  ret void
}

define void @spares_small_share(ptr %f) {
  call void %f()
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @too_large(ptr %f) {
  call void %f()
  ret void
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable unreachable unreachable unreachable unreachable unreachable unreachable
  unreachable unreachable
  unreachable
}

define void @caller() {
  call void @copied(ptr @a)
  call void @copied(ptr @a)
  call void @small_code(ptr @a)
  call void @small_code(ptr @a)
  call void @smallest_code(ptr @a)
  call void @smallest_code(ptr @a)
  call void @never_returns(ptr @a)
  call void @never_returns(ptr @a)
  call void (ptr, ...) @variadic(ptr @a)
  call void (ptr, ...) @variadic(ptr @a)
  call void @one_call(ptr @a)
  call void @same_in_all_calls(ptr @a)
  call void @same_in_all_calls(ptr @a)
  call void @not_a_function(ptr @variable)
  call void @not_a_function(ptr @variable)
  call void @passed_by_value(ptr byval(i8) @a)
  call void @passed_by_value(ptr byval(i8) @a)
  call void @spares_too_few(i8 3)
  call void @spares_too_few(i8 3)
  call void @spares_small_share(ptr @a)
  call void @spares_small_share(ptr @a)
  call void @too_large(ptr @a)
  call void @too_large(ptr @a)
  ret void
}

define void @unoptimized_caller() noinline optnone {
  call void @called_from_unoptimized(ptr @a)
  call void @called_from_unoptimized(ptr @a)
  ret void
}
