; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; Each function differs from @changed in one thing about its signature or frame.

; CHECK-NOT: preserve_nonecc
; CHECK: define internal preserve_nonecc void @changed(
; CHECK-NOT: preserve_nonecc
; CHECK: call preserve_nonecc void @changed(
; CHECK-NOT: preserve_nonecc

target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare void @use(...)
declare i32 @personality(...)

define internal void @changed(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal coldcc void @other_convention(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @variadic(i8 %a, i8 %b, i8 %c, i8 %d, ...) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @wide_parameter(i8 %a, i8 %b, i8 %c, i8 %d, i128 %x) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @vector_parameter(i8 %a, i8 %b, i8 %c, i8 %d, <2 x i8> %x) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @struct_parameter(i8 %a, i8 %b, i8 %c, i8 %d, { i8 } %x) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @by_value(i8 %a, i8 %b, i8 %c, i8 %d, ptr byval(i8) %x) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @by_reference(i8 %a, i8 %b, i8 %c, i8 %d, ptr byref(i8) %x) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @in_register(i8 %a, i8 %b, i8 %c, i8 %d, ptr inreg %x) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @static_chain(i8 %a, i8 %b, i8 %c, i8 %d, ptr nest %x) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @swift_self(i8 %a, i8 %b, i8 %c, i8 %d, ptr swiftself %x) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @swift_async(i8 %a, i8 %b, i8 %c, i8 %d, ptr swiftasync %x) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal i128 @wide_result(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret i128 0
}

define internal { i8, i8, i8, i8 } @four_results(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret { i8, i8, i8, i8 } poison
}

define internal void @eleven_parameters(i8 %a, i8 %b, i8 %c, i8 %d, i8, i8, i8, i8, i8, i8, i8) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @jumps_with_stack_arguments(i8 %a, i8 %b, i8 %c, i8 %d, i8, i8, i8) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  tail call void (...) @use(i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  ret void
}

define internal void @never_returns(i8 %a, i8 %b, i8 %c, i8 %d) noreturn {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @collected(i8 %a, i8 %b, i8 %c, i8 %d) gc "shadow-stack" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @with_prefix(i8 %a, i8 %b, i8 %c, i8 %d) prefix i8 0 {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @with_prologue(i8 %a, i8 %b, i8 %c, i8 %d) prologue i8 0 {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @unoptimized(i8 %a, i8 %b, i8 %c, i8 %d) noinline optnone {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @sanitized(i8 %a, i8 %b, i8 %c, i8 %d) sanitize_address noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @split_stack(i8 %a, i8 %b, i8 %c, i8 %d) "split-stack" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @interrupt(i8 %a, i8 %b, i8 %c, i8 %d) "interrupt" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @no_caller_saved(i8 %a, i8 %b, i8 %c, i8 %d) "no_caller_saved_registers" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @no_callee_saved(i8 %a, i8 %b, i8 %c, i8 %d) "no_callee_saved_registers" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @instrumented(i8 %a, i8 %b, i8 %c, i8 %d) "instrument-function-entry"="mcount" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @traced(i8 %a, i8 %b, i8 %c, i8 %d) "function-instrument"="xray-always" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @traced_if_long(i8 %a, i8 %b, i8 %c, i8 %d) "xray-instruction-threshold"="1" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @fentry(i8 %a, i8 %b, i8 %c, i8 %d) "fentry-call"="true" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @patchable(i8 %a, i8 %b, i8 %c, i8 %d) "patchable-function-entry"="1" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @zeroes_registers(i8 %a, i8 %b, i8 %c, i8 %d) "zero-call-used-regs"="all" {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @calls_setjmp(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  call void @work() returns_twice
  ret void
}

define internal void @variable_slot(i8 %a, i8 %b, i8 %c, i8 %d) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  alloca i8, i8 %a
  ret void
}

define internal void @late_slot(i8 %a, i8 %b, i8 %c, i8 %d) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  br label %late
late:
  alloca i8
  ret void
}

define internal void @moves_stack_pointer(i8 %a, i8 %b, i8 %c, i8 %d) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  call void asm "", "~{rsp}"()
  ret void
}

; It pushes all six registers anyway.
define void @caller(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @changed(i8 0, i8 0, i8 0, i8 0)
  call coldcc void @other_convention(i8 0, i8 0, i8 0, i8 0)
  call void (i8, i8, i8, i8, ...) @variadic(i8 0, i8 0, i8 0, i8 0)
  call void @wide_parameter(i8 0, i8 0, i8 0, i8 0, i128 0)
  call void @vector_parameter(i8 0, i8 0, i8 0, i8 0, <2 x i8> poison)
  call void @struct_parameter(i8 0, i8 0, i8 0, i8 0, { i8 } poison)
  call void @by_value(i8 0, i8 0, i8 0, i8 0, ptr byval(i8) null)
  call void @by_reference(i8 0, i8 0, i8 0, i8 0, ptr byref(i8) null)
  call void @in_register(i8 0, i8 0, i8 0, i8 0, ptr inreg null)
  call void @static_chain(i8 0, i8 0, i8 0, i8 0, ptr nest null)
  call void @swift_self(i8 0, i8 0, i8 0, i8 0, ptr swiftself null)
  call void @swift_async(i8 0, i8 0, i8 0, i8 0, ptr swiftasync null)
  call i128 @wide_result(i8 0, i8 0, i8 0, i8 0)
  call { i8, i8, i8, i8 } @four_results(i8 0, i8 0, i8 0, i8 0)
  call void @eleven_parameters(i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  call void @jumps_with_stack_arguments(i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  call void @never_returns(i8 0, i8 0, i8 0, i8 0)
  call void @collected(i8 0, i8 0, i8 0, i8 0)
  call void @with_prefix(i8 0, i8 0, i8 0, i8 0)
  call void @with_prologue(i8 0, i8 0, i8 0, i8 0)
  call void @unoptimized(i8 0, i8 0, i8 0, i8 0)
  call void @sanitized(i8 0, i8 0, i8 0, i8 0)
  call void @split_stack(i8 0, i8 0, i8 0, i8 0)
  call void @interrupt(i8 0, i8 0, i8 0, i8 0)
  call void @no_caller_saved(i8 0, i8 0, i8 0, i8 0)
  call void @no_callee_saved(i8 0, i8 0, i8 0, i8 0)
  call void @instrumented(i8 0, i8 0, i8 0, i8 0)
  call void @traced(i8 0, i8 0, i8 0, i8 0)
  call void @traced_if_long(i8 0, i8 0, i8 0, i8 0)
  call void @fentry(i8 0, i8 0, i8 0, i8 0)
  call void @patchable(i8 0, i8 0, i8 0, i8 0)
  call void @zeroes_registers(i8 0, i8 0, i8 0, i8 0)
  call void @calls_setjmp(i8 0, i8 0, i8 0, i8 0)
  call void @variable_slot(i8 0, i8 0, i8 0, i8 0)
  call void @late_slot(i8 0, i8 0, i8 0, i8 0)
  call void @moves_stack_pointer(i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define internal void @returns_twice(i8 %a, i8 %b, i8 %c, i8 %d) returns_twice {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_returns_twice(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @returns_twice(i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
