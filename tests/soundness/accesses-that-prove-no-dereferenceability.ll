; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; None of these accesses makes the argument dereferenceable on entry: one is volatile, one
; follows a call that may never return, one is skipped by a path that spins for ever.
; CHECK-LABEL: define {{.*}}@device_read(
; CHECK-NOT: dereferenceable
; CHECK-LABEL: define {{.*}}@checked_read(
; CHECK-NOT: {{(dereferenceable|noundef).*[{]$}}
; CHECK-LABEL: define {{.*}}@read_or_spin(
; CHECK-NOT: dereferenceable{{.*[{]$}}

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @exit_if_unready() nounwind

define i32 @device_read(ptr %port) {
  %v = load volatile i32, ptr %port
  ret i32 %v
}

define i32 @checked_read(ptr %cell) {
  call void @exit_if_unready()
  %v = load i32, ptr %cell
  ret i32 %v
}

define i32 @read_or_spin(ptr %slot, i1 %ready) {
entry:
  br label %wait
wait:
  br i1 %ready, label %go, label %wait
go:
  %v = load i32, ptr %slot
  ret i32 %v
}
