; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; What only the code after a loop uses is computed there.

declare i1 @more() nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn nosync memory(inaccessiblemem: readwrite)

; CHECK-LABEL: @chain(
; CHECK-NOT: mul i32 %i, %i
; CHECK-NOT: lshr i32 %x.le, 3
; CHECK: {{^}}exit:
; CHECK: mul i32 %i, %i
; CHECK: lshr i32 %x.le, 3
define void @chain() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %x = mul i32 %i, %i
  %y = lshr i32 %x, 3
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(i32 %y)
  ret void
}

; CHECK-LABEL: @through_closing_phi(
; CHECK-NOT: mul
; CHECK: {{^}}exit:
; CHECK-NEXT: %x.le = mul
; CHECK-NEXT: @use(i32 %x.le)
define void @through_closing_phi() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %x = mul i32 %i, %i
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  %closed = phi i32 [ %x, %loop ]
  call void (...) @use(i32 %closed)
  ret void
}

; CHECK-LABEL: @also_used_inside(
; CHECK-NOT: mul
; CHECK: {{^}}loop:
; CHECK: mul
; CHECK: {{^}}exit:
define void @also_used_inside() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %x = mul i32 %i, %i
  call void (...) @use(i32 %x)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(i32 %x)
  ret void
}

; CHECK-LABEL: @unused(
; CHECK-NOT: {{load|mul}}
; CHECK: ret void
define void @unused(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %at = getelementptr i32, ptr %p, i32 %i
  %v = load i32, ptr %at
  %x = mul i32 %v, %v
  store i32 0, ptr %at
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @load(
; CHECK-NOT: getelementptr
; CHECK-NOT: load
; CHECK: {{^}}exit:
; CHECK: getelementptr
; CHECK: load
define void @load(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %at = getelementptr i32, ptr %p, i32 %i
  %v = load i32, ptr %at
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(i32 %v)
  ret void
}

; CHECK-LABEL: @load_after_store(
; CHECK-NOT: load
; CHECK: {{^}}exit:
; CHECK: load
define void @load_after_store(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %at = getelementptr i32, ptr %p, i32 %i
  store i8 1, ptr %at
  %v = load i32, ptr %at
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(i32 %v)
  ret void
}

; CHECK-LABEL: @load_before_store(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @load_before_store(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %at = getelementptr i32, ptr %p, i32 %i
  %v = load i32, ptr %at
  store i8 1, ptr %at
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(i32 %v)
  ret void
}

; CHECK-LABEL: @onto_an_edge(
; CHECK: exit.loopexit:
; CHECK-NEXT: %x.le = mul
; CHECK: phi i32 [ 0, %entry ], [ %x.le, %exit.loopexit ]
define i32 @onto_an_edge(i1 %c) {
entry:
  br i1 %c, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %x = mul i32 %i, %i
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  %r = phi i32 [ 0, %entry ], [ %x, %loop ]
  ret i32 %r
}

; CHECK-LABEL: @two_exits(
; CHECK-NOT: mul
; CHECK: {{^}}early:
; CHECK-NEXT: mul
; CHECK: {{^}}late:
; CHECK-NEXT: mul
define i32 @two_exits() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  %x = mul i32 %i, %i
  %c = call i1 @more()
  br i1 %c, label %latch, label %early
latch:
  %d = call i1 @more()
  br i1 %d, label %loop, label %late
early:
  ret i32 %x
late:
  ret i32 %x
}

; CHECK-LABEL: @not_into_another_loop(
; CHECK-NOT: mul
; CHECK: {{^}}loop:
; CHECK: mul
; CHECK: {{^}}exit:
define void @not_into_another_loop() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %x = mul i32 %i, %i
  %c = call i1 @more()
  br i1 %c, label %loop, label %exit
exit:
  call void (...) @use(i32 %x)
  br label %exit
}

; CHECK-LABEL: @in_coroutine(
; CHECK-NOT: mul
; CHECK: {{^}}loop:
; CHECK: mul
; CHECK: {{^}}exit:
define void @in_coroutine() presplitcoroutine {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %x = mul i32 %i, %i
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(i32 %x)
  ret void
}

; A tag that says "never written" says nothing of `free`, and bytes are promised only where they were.
; CHECK-LABEL: @promises_end_at_free(
; CHECK: {{^}}loop:
; CHECK: %invariant = load
; CHECK-NEXT: %immutable = load
; CHECK-NEXT: %pointer = load
; CHECK-NEXT: %by_call = call
; CHECK-NEXT: %by_callee = call
; CHECK-NEXT: @release
; CHECK: {{^}}exit:
; CHECK-NEXT: %plain.le = call
define void @promises_end_at_free(ptr noalias %table) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %p = call ptr @acquire()
  %entry.of.table = getelementptr ptr, ptr %table, i64 %i
  %q = load volatile ptr, ptr %p
  %invariant = load i32, ptr %q, !invariant.load !0
  %immutable = load i32, ptr %q, !tbaa !1
  %pointer = load ptr, ptr %entry.of.table, !dereferenceable !4
  %by_call = call i32 @hash(ptr dereferenceable(4) %q)
  %by_callee = call i32 @hash_reference(ptr %q)
  %plain = call i32 @hash(ptr %q)
  call void @release(ptr %q)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(i32 %invariant, i32 %immutable, ptr %pointer, i32 %by_call, i32 %by_callee, i32 %plain)
  ret void
}

declare ptr @acquire()
declare void @release(ptr)
declare i32 @hash(ptr) nounwind willreturn memory(none)
declare i32 @hash_reference(ptr dereferenceable(4)) nounwind willreturn memory(none)

!0 = !{}
!1 = !{!2, !2, i64 0, i64 1}
!2 = !{!"int", !3, i64 0}
!3 = !{!"root"}
!4 = !{i64 4}
