; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; A load leaves if nothing writes its memory, and running it early is harmless.

declare i1 @more() nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare void @anything()
declare void @may_not_return() nounwind nosync memory(inaccessiblemem: readwrite)
declare void @free(ptr)
declare i32 @setjmp(ptr) returns_twice nounwind memory(argmem: write)
@table = external constant i32

; CHECK-LABEL: @sure(
; CHECK: load
; CHECK: {{^}}loop:
; CHECK-NOT: load
; CHECK: {{^}}exit:
define void @sure(ptr %p) {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @chain(
; CHECK: load ptr
; CHECK: load i32
; CHECK: {{^}}loop:
; CHECK-NOT: load ptr
; CHECK-NOT: load i32
; CHECK: {{^}}exit:
define void @chain(ptr %pp) {
entry:
  br label %loop
loop:
  %p = load ptr, ptr %pp
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_be_written(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @may_be_written(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  store i16 0, ptr %q
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @written_by_call(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @written_by_call(ptr %p) {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  call void @anything()
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @constant_memory(
; CHECK: load
; CHECK: {{^}}loop:
; CHECK-NOT: load
; CHECK: {{^}}exit:
define void @constant_memory() {
entry:
  br label %loop
loop:
  call void @anything()
  %v = load i32, ptr @table
  call void (...) @use(i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @volatile(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @volatile(ptr %p) {
entry:
  br label %loop
loop:
  %v = load volatile i32, ptr %p
  call void (...) @use(i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @monotonic(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @monotonic(ptr %p) {
entry:
  br label %loop
loop:
  %v = load atomic i32, ptr %p monotonic, align 4
  call void (...) @use(i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @before_a_fence(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @before_a_fence(ptr %p) {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  fence acquire
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @guarded(ptr %p) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded_but_there(
; CHECK: load i32, ptr %p, align 4, !range !{{[0-9]+$}}
; CHECK: {{^}}loop:
; CHECK-NOT: load i32, ptr %p, align 4, !range !{{[0-9]+$}}
; CHECK: {{^}}exit:
define void @guarded_but_there(ptr align 4 dereferenceable(4) %p) nofree nosync {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %v = load i32, ptr %p, !range !0, !noundef !1
  call void (...) @use(i32 %v)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded_under_sanitizer(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @guarded_under_sanitizer(ptr align 4 dereferenceable(4) %p) nofree nosync sanitize_address {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded_but_stored_before(
; CHECK: load
; CHECK: {{^}}loop:
; CHECK-NOT: load
; CHECK: {{^}}exit:
define void @guarded_but_stored_before(ptr %p) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded_and_freed_since(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @guarded_and_freed_since(ptr %p) {
entry:
  store i32 1, ptr %p
  call void @free(ptr %p)
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @after_a_call_that_may_not_return(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @after_a_call_that_may_not_return(ptr %p) {
entry:
  br label %loop
loop:
  call void @may_not_return()
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @after_a_counted_loop(
; CHECK: load
; CHECK: {{^}}loop:
; CHECK-NOT: load
; CHECK: {{^}}exit:
define void @after_a_counted_loop(ptr %p) {
entry:
  br label %loop
loop:
  br label %inner
inner:
  %i = phi i32 [ 0, %loop ], [ %next, %inner ]
  %next = add i32 %i, 2
  %c = icmp ult i32 %next, 100
  br i1 %c, label %inner, label %after
after:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @after_a_loop_that_may_not_end(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @after_a_loop_that_may_not_end(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  br label %inner
inner:
  %i = phi i32 [ 0, %loop ], [ %next, %inner ]
  %next = add i32 %i, 2
  %c = icmp ne i32 %next, %n
  br i1 %c, label %inner, label %after
after:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @exit_not_taken_at_first(
; CHECK: load
; CHECK: {{^}}loop:
; CHECK-NOT: load
; CHECK: {{^}}exit:
define void @exit_not_taken_at_first(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %c = icmp slt i32 %i, 10
  br i1 %c, label %body, label %exit
body:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  %next = add i32 %i, 1
  br label %loop
exit:
  ret void
}

; CHECK-LABEL: @loop_that_longjmp_enters(
; CHECK-NOT: load
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: {{^}}exit:
define void @loop_that_longjmp_enters(ptr noalias %p, ptr %buffer) {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  call void (...) @use(i32 %v)
  %second = call i32 @setjmp(ptr %buffer)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

!0 = !{i32 0, i32 9}
!1 = !{}
