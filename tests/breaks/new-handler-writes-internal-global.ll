; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; An `operator new` that stays and fails runs the new-handler, which is this module's code and
; writes an internal global. The store before the call does not reach the load after it.
; CHECK-LABEL: define {{.*}}@main(
; CHECK: call {{.*}}@_ZnamRKSt9nothrow_t(
; CHECK: load i32, ptr @status

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@status = internal global i32 2
@size = global i64 4611686018427387904
@last = global ptr null
@_ZSt7nothrow = external global i8

declare ptr @_ZSt15set_new_handlerPFvvE(ptr) nounwind
declare ptr @_ZnamRKSt9nothrow_t(i64, ptr) nobuiltin nounwind

define internal void @handler() {
  store i32 0, ptr @status
  call ptr @_ZSt15set_new_handlerPFvvE(ptr null)
  ret void
}

define i32 @main() {
  call ptr @_ZSt15set_new_handlerPFvvE(ptr @handler)
  %size = load volatile i64, ptr @size
  store i32 1, ptr @status
  %block = call noalias ptr @_ZnamRKSt9nothrow_t(i64 %size, ptr @_ZSt7nothrow) builtin
  %rc = load i32, ptr @status
  store volatile ptr %block, ptr @last
  ret i32 %rc
}
