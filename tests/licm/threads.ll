; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; A call that may synchronize shows the writes and frees of other threads, whatever its `memory(...)` says.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@data = global i32 0
@flag = global i32 0
@mailbox = global ptr null

declare void @use(i32, i64) nounwind memory(none)
declare void @lock(ptr) nounwind willreturn memory(argmem: readwrite)
declare void @quiet(ptr) nounwind willreturn nosync memory(argmem: readwrite)
declare void @barrier() nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @wait(ptr) nounwind memory(argmem: read)
declare ptr @malloc(i64) nounwind willreturn memory(inaccessiblemem: readwrite)
declare ptr @_Znwm(i64) nobuiltin

define void @locks_inside(ptr %mutex) nounwind willreturn memory(argmem: readwrite) {
  call void @lock(ptr %mutex)
  ret void
}

define weak void @replaceable(ptr %mutex) nounwind willreturn memory(argmem: readwrite) {
  ret void
}

define void @counts(ptr %counter) nounwind willreturn memory(argmem: readwrite) {
  atomicrmw add ptr %counter, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @declared(
; CHECK: {{^}}loop:
; CHECK: load i32, ptr @data
; CHECK: {{^}}done:
define void @declared() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data
  call void @use(i32 %v, i64 %i)
  call void @lock(ptr @flag)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @not_synchronizing(
; CHECK: load i32, ptr @data
; CHECK: {{^}}loop:
define void @not_synchronizing() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data
  call void @use(i32 %v, i64 %i)
  call void @quiet(ptr @flag)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @hidden_state(
; CHECK: {{^}}loop:
; CHECK: load i32, ptr @data
; CHECK: {{^}}done:
define void @hidden_state() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data
  call void @use(i32 %v, i64 %i)
  call void @barrier()
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @only_waits(
; CHECK: {{^}}loop:
; CHECK: load i32, ptr @data
; CHECK: {{^}}done:
define void @only_waits() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data
  call void @use(i32 %v, i64 %i)
  call void @wait(ptr @flag)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @in_a_callee(
; CHECK: {{^}}loop:
; CHECK: load i32, ptr @data
; CHECK: {{^}}done:
define void @in_a_callee() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data
  call void @use(i32 %v, i64 %i)
  call void @locks_inside(ptr @flag)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @in_a_replacement(
; CHECK: {{^}}loop:
; CHECK: load i32, ptr @data
; CHECK: {{^}}done:
define void @in_a_replacement() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data
  call void @use(i32 %v, i64 %i)
  call void @replaceable(ptr @flag)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @relaxed_callee(
; CHECK: load i32, ptr @data
; CHECK: {{^}}loop:
define void @relaxed_callee() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data
  call void @use(i32 %v, i64 %i)
  call void @counts(ptr @flag)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @through_a_pointer(
; CHECK: {{^}}loop:
; CHECK: load i32, ptr @data
; CHECK: {{^}}done:
define void @through_a_pointer(ptr %callee) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data
  call void @use(i32 %v, i64 %i)
  call void %callee(ptr @flag) nounwind willreturn memory(argmem: readwrite)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @allocates(
; CHECK: load i32, ptr @data
; CHECK: {{^}}loop:
define void @allocates() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data
  call void @use(i32 %v, i64 %i)
  call ptr @malloc(i64 %i)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @new_handler(
; CHECK: {{^}}loop:
; CHECK: load i32, ptr @data
; CHECK: {{^}}done:
define void @new_handler() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data
  call void @use(i32 %v, i64 %i)
  call ptr @_Znwm(i64 %i) builtin nounwind willreturn memory(inaccessiblemem: readwrite)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The scope on the call speaks of its own accesses only.
; CHECK-LABEL: @scoped(
; CHECK: {{^}}loop:
; CHECK: load i32, ptr @data
; CHECK: {{^}}done:
define void @scoped() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @data, !alias.scope !0
  call void @use(i32 %v, i64 %i)
  call void @lock(ptr @flag), !noalias !0
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Another thread may have freed the published argument, though this one does not.
; CHECK-LABEL: @published(
; CHECK: {{^}}guarded:
; CHECK: load i32, ptr %p
define void @published(ptr noalias nofree align 4 dereferenceable(4) %p, i1 %wanted) {
entry:
  store ptr %p, ptr @mailbox
  call void @lock(ptr @flag)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %wanted, label %guarded, label %latch
guarded:
  %v = load i32, ptr %p
  call void @use(i32 %v, i64 %i)
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
