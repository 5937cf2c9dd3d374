; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Edges that are never taken go, with the blocks and functions behind them.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @abort() noreturn nounwind
declare void @work()
declare void @quiet() nounwind
declare i32 @__gxx_personality_v0(...)
declare i32 @__C_specific_handler(...)

; CHECK-NOT: @only_after_failure
define internal void @only_after_failure() {
  call void @work()
  ret void
}

define internal void @fail() {
  call void @abort()
  ret void
}

define internal void @calm() {
  call void @quiet()
  ret void
}

; CHECK-LABEL: @after_no_return(
; CHECK-NEXT: call void @fail()
; CHECK-NEXT: unreachable
define void @after_no_return() {
  call void @fail()
  call void @only_after_failure()
  ret void
}

; CHECK-LABEL: @cannot_unwind(
; CHECK: call void @calm()
; CHECK-NOT: landingpad
; CHECK: ret void
define void @cannot_unwind() personality ptr @__gxx_personality_v0 {
  invoke void @calm() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
done:
  ret void
}

; An exception of another type goes past this pad.
define internal void @catches_some() personality ptr @__gxx_personality_v0 {
  invoke void @work() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr @work
  ret void
done:
  ret void
}

; CHECK-LABEL: @may_unwind(
; CHECK: invoke void @catches_some()
define void @may_unwind() personality ptr @__gxx_personality_v0 {
  invoke void @catches_some() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
done:
  ret void
}

; CHECK-LABEL: @hardware_faults(
; CHECK: invoke void @quiet()
define void @hardware_faults() personality ptr @__C_specific_handler {
  invoke void @quiet() to label %done unwind label %pad
pad:
  %p = cleanuppad within none []
  cleanupret from %p unwind to caller
done:
  ret void
}

define internal void @run(ptr %callee) {
  call void %callee()
  ret void
}

; CHECK-LABEL: @run(
; CHECK-NEXT: call void @work()
; CHECK-LABEL: @signed_pointer(
; CHECK: call void %callee()
define internal void @signed_pointer(ptr %callee) {
  call void %callee() [ "ptrauth"(i32 0, i64 0) ]
  ret void
}

define void @one_callee() {
  call void @run(ptr @work)
  call void @signed_pointer(ptr @work)
  ret void
}
