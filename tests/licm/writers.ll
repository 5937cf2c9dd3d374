; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; Stores and write-only calls leave with all that may write the same memory, or not at all.

declare i1 @more() nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare void @set(ptr captures(none), i32) nounwind memory(argmem: write)
declare void @set_or_throw(ptr captures(none)) willreturn memory(argmem: write)
declare i32 @get(ptr captures(none)) nounwind willreturn memory(argmem: read)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK-LABEL: @store(
; CHECK: store
; CHECK: {{^}}loop:
; CHECK-NOT: store
; CHECK: {{^}}exit:
define void @store(ptr %p) {
entry:
  br label %loop
loop:
  store i32 1, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @store_then_reader(
; CHECK: store
; CHECK: load
; CHECK: {{^}}loop:
; CHECK-NOT: store
; CHECK-NOT: load
; CHECK: {{^}}exit:
define void @store_then_reader(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  store i32 1, ptr %p
  %v = load i8, ptr %q
  call void (...) @use(i8 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @reader_then_store(
; CHECK-NOT: load
; CHECK-NOT: store
; CHECK: {{^}}loop:
; CHECK: load
; CHECK: store
; CHECK: {{^}}exit:
define void @reader_then_store(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %v = load i8, ptr %q
  store i32 1, ptr %p
  call void (...) @use(i8 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @guarded_store(
; CHECK-NOT: store
; CHECK: {{^}}loop:
; CHECK: store
; CHECK: {{^}}exit:
define void @guarded_store(ptr %p) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  store i32 1, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @volatile_store(
; CHECK-NOT: store
; CHECK: {{^}}loop:
; CHECK: store
; CHECK: {{^}}exit:
define void @volatile_store(ptr %p) {
entry:
  br label %loop
loop:
  store volatile i32 1, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @memset(
; CHECK: @llvm.memset
; CHECK: {{^}}loop:
; CHECK-NOT: @llvm.memset
; CHECK: {{^}}exit:
define void @memset(ptr %p) {
entry:
  br label %loop
loop:
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 32, i1 false)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @group(
; CHECK: @set(ptr %p, i32 1)
; CHECK: store i8 2
; CHECK: @set(ptr %p, i32 3)
; CHECK: {{^}}loop:
; CHECK-NOT: @set(ptr %p, i32 1)
; CHECK-NOT: store i8 2
; CHECK-NOT: @set(ptr %p, i32 3)
; CHECK: {{^}}exit:
define void @group(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  call void @set(ptr %p, i32 1)
  store i8 2, ptr %q
  call void @set(ptr %p, i32 3)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @partner_varies(
; CHECK-NOT: @set(ptr %p, i32 1)
; CHECK: {{^}}loop:
; CHECK: @set(ptr %p, i32 1)
; CHECK: {{^}}exit:
define void @partner_varies(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %loop ]
  call void @set(ptr %p, i32 1)
  call void @set(ptr %p, i32 %i)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @partner_is_guarded(
; CHECK-NOT: @set(ptr %p, i32 2)
; CHECK-NOT: @set(ptr %p, i32 1)
; CHECK: {{^}}loop:
; CHECK: @set(ptr %p, i32 2)
; CHECK: @set(ptr %p, i32 1)
; CHECK: {{^}}exit:
define void @partner_is_guarded(ptr %p) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  call void @set(ptr %p, i32 2)
  br label %latch
latch:
  call void @set(ptr %p, i32 1)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @reader_between_stores(
; CHECK-NOT: store i32
; CHECK-NOT: store i16
; CHECK: {{^}}loop:
; CHECK: store i32
; CHECK: store i16
; CHECK: {{^}}exit:
define void @reader_between_stores(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  store i32 1, ptr %p
  %v = load i8, ptr %q
  store i16 2, ptr %p
  call void (...) @use(i8 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @call_then_reader(
; CHECK-NOT: @set
; CHECK: {{^}}loop:
; CHECK: @set
; CHECK: {{^}}exit:
define void @call_then_reader(ptr %p) {
entry:
  br label %loop
loop:
  call void @set(ptr %p, i32 1)
  %v = call i32 @get(ptr %p)
  call void (...) @use(i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_unwind(
; CHECK-NOT: @set_or_throw
; CHECK: {{^}}loop:
; CHECK: @set_or_throw
; CHECK: {{^}}exit:
define void @may_unwind(ptr %p) {
entry:
  br label %loop
loop:
  call void @set_or_throw(ptr %p)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_not_return_after_output(
; CHECK-NOT: @set
; CHECK: {{^}}loop:
; CHECK: @set
; CHECK: {{^}}exit:
define void @may_not_return_after_output(ptr %p) {
entry:
  br label %loop
loop:
  call void (...) @use(i32 0)
  call void @set(ptr %p, i32 1)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @behind_one_that_stays(
; CHECK-NOT: @set(ptr %p
; CHECK-NOT: @set(ptr %q
; CHECK: {{^}}loop:
; CHECK: @set(ptr %p
; CHECK: @set(ptr %q
; CHECK: {{^}}exit:
define void @behind_one_that_stays(ptr noalias %p, ptr noalias %q) {
entry:
  br label %loop
loop:
  call void @set(ptr %p, i32 1)
  %v = call i32 @get(ptr %p)
  call void @set(ptr %q, i32 2)
  call void (...) @use(i32 %v)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @last_trip_ends_between(
; CHECK-NOT: store i32
; CHECK-NOT: store i16
; CHECK: {{^}}loop:
; CHECK: store i32
; CHECK: store i16
; CHECK: {{^}}exit:
define void @last_trip_ends_between(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  store i32 1, ptr %p
  %c = icmp slt i32 %i, 10
  br i1 %c, label %body, label %exit
body:
  store i16 2, ptr %p
  %next = add i32 %i, 1
  br label %loop
exit:
  ret void
}

declare void @logs(ptr readonly captures(none)) nounwind willreturn

; CHECK-LABEL: @later_reader_writes_elsewhere(
; CHECK: store i32 1
; CHECK: {{^}}loop:
define void @later_reader_writes_elsewhere(ptr noalias %p) {
entry:
  br label %loop
loop:
  store i32 1, ptr %p
  call void @logs(ptr %p)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @earlier_reader_writes_elsewhere(
; CHECK: {{^}}loop:
; CHECK-NEXT: @logs
; CHECK-NEXT: store i32 1
define void @earlier_reader_writes_elsewhere(ptr noalias %p) {
entry:
  br label %loop
loop:
  call void @logs(ptr %p)
  store i32 1, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
