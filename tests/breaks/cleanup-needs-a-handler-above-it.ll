; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The unwinder first searches for a handler, and goes past a cleanup even if that never
; resumes. If the caller's catch is removed the search fails, the program is terminated,
; and the cleanup never runs.
; CHECK-LABEL: define {{.*}}@main(
; CHECK: invoke void @guarded(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@_ZTIi = external constant ptr

declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @__gxx_personality_v0(...)
declare void @_exit(i32) noreturn nounwind

define void @guarded() noinline personality ptr @__gxx_personality_v0 {
  %thrown = call ptr @__cxa_allocate_exception(i64 4)
  invoke void @__cxa_throw(ptr %thrown, ptr @_ZTIi, ptr null) to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %pad = landingpad { ptr, i32 } cleanup
  call void @_exit(i32 0)
  unreachable
}

define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke void @guarded() to label %returned unwind label %caught
returned:
  ret i32 1
caught:
  %pad = landingpad { ptr, i32 } catch ptr null
  ret i32 2
}
