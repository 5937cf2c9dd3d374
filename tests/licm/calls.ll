; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; Calls that write nothing.

declare i1 @more() nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @harmless(i32) nounwind willreturn speculatable memory(none)
declare i32 @reads(ptr) nounwind willreturn memory(argmem: read)
declare i32 @throws(i32) willreturn memory(none)
declare i32 @spins(i32) nounwind memory(none)
declare i32 @votes(i32) convergent nounwind willreturn memory(none)
declare noalias ptr @fresh() nounwind willreturn memory(none)
declare void @llvm.assume(i1)

; CHECK-LABEL: @sure(
; CHECK: @pure
; CHECK: {{^}}loop:
; CHECK-NOT: @pure
; CHECK: {{^}}exit:
define void @sure(i32 %a) {
entry:
  br label %loop
loop:
  %r = call i32 @pure(i32 %a)
  call void (...) @use(i32 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded(
; CHECK-NOT: @pure
; CHECK: {{^}}loop:
; CHECK: @pure
; CHECK: {{^}}exit:
define void @guarded(i32 %a) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %r = call i32 @pure(i32 %a)
  call void (...) @use(i32 %r)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @speculatable_loses_noundef(
; CHECK: call i32 @harmless(i32 %a)
; CHECK: {{^}}loop:
; CHECK-NOT: call i32 @harmless(i32 %a)
; CHECK: {{^}}exit:
define void @speculatable_loses_noundef(i32 %a) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %r = call noundef i32 @harmless(i32 noundef %a)
  call void (...) @use(i32 %r)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @reader(
; CHECK: @reads
; CHECK: {{^}}loop:
; CHECK-NOT: @reads
; CHECK: {{^}}exit:
define void @reader(ptr %p) {
entry:
  br label %loop
loop:
  %r = call i32 @reads(ptr %p)
  call void (...) @use(i32 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @reader_of_written_memory(
; CHECK-NOT: @reads
; CHECK: {{^}}loop:
; CHECK: @reads
; CHECK: {{^}}exit:
define void @reader_of_written_memory(ptr %p) {
entry:
  br label %loop
loop:
  %r = call i32 @reads(ptr %p)
  call void (...) @use(i32 %r)
  store i32 %r, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @thrower_first(
; CHECK: @throws
; CHECK: load
; CHECK: {{^}}loop:
; CHECK-NOT: @throws
; CHECK-NOT: load
; CHECK: {{^}}exit:
define void @thrower_first(i32 %a, ptr %p) {
entry:
  br label %loop
loop:
  %r = call i32 @throws(i32 %a)
  %v = load i32, ptr %p
  call void (...) @use(i32 %r, i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @thrower_after_a_store(
; CHECK-NOT: @throws
; CHECK: {{^}}loop:
; CHECK: @throws
; CHECK: {{^}}exit:
define void @thrower_after_a_store(i32 %a, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %r, %loop ]
  store i32 %i, ptr %p
  %r = call i32 @throws(i32 %a)
  call void (...) @use(i32 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @spinner_after_a_store(
; CHECK: @spins
; CHECK: {{^}}loop:
; CHECK-NOT: @spins
; CHECK: {{^}}exit:
define void @spinner_after_a_store(i32 %a, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %r, %loop ]
  store i32 %i, ptr %p
  %r = call i32 @spins(i32 %a)
  call void (...) @use(i32 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @spinner_after_output(
; CHECK-NOT: @spins
; CHECK: {{^}}loop:
; CHECK: @spins
; CHECK: {{^}}exit:
define void @spinner_after_output(i32 %a) {
entry:
  br label %loop
loop:
  call void (...) @use(i32 %a)
  %r = call i32 @spins(i32 %a)
  call void (...) @use(i32 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @convergent(
; CHECK-NOT: @votes
; CHECK: {{^}}loop:
; CHECK: @votes
; CHECK: {{^}}exit:
define void @convergent(i32 %a) {
entry:
  br label %loop
loop:
  %r = call i32 @votes(i32 %a)
  call void (...) @use(i32 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @with_bundle(
; CHECK-NOT: @pure
; CHECK: {{^}}loop:
; CHECK: @pure
; CHECK: {{^}}exit:
define void @with_bundle(i32 %a) {
entry:
  br label %loop
loop:
  %r = call i32 @pure(i32 %a) [ "deopt"() ]
  call void (...) @use(i32 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @new_memory(
; CHECK-NOT: @fresh
; CHECK: {{^}}loop:
; CHECK: @fresh
; CHECK: {{^}}exit:
define void @new_memory() {
entry:
  br label %loop
loop:
  %r = call ptr @fresh()
  call void (...) @use(ptr %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @in_coroutine(
; CHECK-NOT: @pure
; CHECK: {{^}}loop:
; CHECK: @pure
; CHECK: {{^}}exit:
define void @in_coroutine(i32 %a) presplitcoroutine {
entry:
  br label %loop
loop:
  %r = call i32 @pure(i32 %a)
  call void (...) @use(i32 %r)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @sure_assumption(
; CHECK: @llvm.assume
; CHECK: {{^}}loop:
; CHECK-NOT: @llvm.assume
; CHECK: {{^}}exit:
define void @sure_assumption(i1 %c) {
entry:
  br label %loop
loop:
  call void @llvm.assume(i1 %c)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded_assumption(
; CHECK-NOT: @llvm.assume
; CHECK: {{^}}loop:
; CHECK: @llvm.assume
; CHECK: {{^}}exit:
define void @guarded_assumption(i1 %c) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  call void @llvm.assume(i1 %c)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The assumption leaves, and the store before it must still happen before the call unwinds.
; CHECK-LABEL: @assumption_between_store_and_throw(
; CHECK: @llvm.assume
; CHECK: {{^}}loop:
; CHECK: store i32 %last
; CHECK-NEXT: @throws
define void @assumption_between_store_and_throw(ptr %p, i32 %x, i1 %c) {
entry:
  br label %loop
loop:
  %last = phi i32 [ 0, %entry ], [ %v, %loop ]
  store i32 %last, ptr %p
  call void @llvm.assume(i1 %c)
  %v = call i32 @throws(i32 %x)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
