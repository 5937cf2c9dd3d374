; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Each load or store here stays, for the reason in its function's name.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@counter = internal global i32 0
@parked = internal global ptr null
@in_initializer = internal global i32 0
@pointer = global ptr @in_initializer
declare void @work()
declare void @keep(ptr)
declare void @poke(ptr captures(none))
declare ptr @find(ptr captures(ret: address, provenance)) memory(none)
declare void @lock(ptr) memory(argmem: readwrite)
declare void @keep_int(i64)
declare ptr @malloc(i64)

; CHECK-LABEL: @escaped(
; CHECK: store i32 1
; CHECK: load i32
define i32 @escaped() {
  %slot = alloca i32
  call void @keep(ptr %slot)
  store i32 1, ptr %slot
  call void @work()
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK-LABEL: @lent_to_writer(
; CHECK: store i32 1
; CHECK: load i32
define i32 @lent_to_writer() {
  %slot = alloca i32
  store i32 1, ptr %slot
  call void @poke(ptr %slot)
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK-LABEL: @comes_back_as_result(
; CHECK: load i32
define i32 @comes_back_as_result() {
  %slot = alloca i32
  store i32 1, ptr %slot
  %same = call ptr @find(ptr %slot)
  store i32 2, ptr %same
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK-LABEL: @written_through_select(
; CHECK: load i32
define i32 @written_through_select(i1 %c, ptr %other) {
  %slot = alloca i32
  store i32 1, ptr %slot
  %either = select i1 %c, ptr %slot, ptr %other
  store i32 2, ptr %either
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK-LABEL: @index_may_hit(
; CHECK: load i32
define i32 @index_may_hit(i32 %x, i64 %i) {
  %a = alloca [5 x i32]
  %last = getelementptr i32, ptr %a, i64 4
  store i32 %x, ptr %last
  %small = and i64 %i, 4
  %some = getelementptr i32, ptr %a, i64 %small
  store i32 0, ptr %some
  %v = load i32, ptr %last
  ret i32 %v
}

; CHECK-LABEL: @may_be_called_back(
; CHECK: load i32
define i32 @may_be_called_back(i32 %x) {
  store i32 %x, ptr @counter
  call void @work()
  %v = load i32, ptr @counter
  ret i32 %v
}

; CHECK-LABEL: @other_thread_may_write(
; CHECK: fence
; CHECK-NEXT: load i32
; CHECK: @lock(
; CHECK-NEXT: load i32
define i32 @other_thread_may_write(i32 %x, ptr %mutex) {
  store i32 %x, ptr @counter
  fence seq_cst
  %a = load i32, ptr @counter
  store i32 %a, ptr @counter
  call void @lock(ptr %mutex)
  %b = load i32, ptr @counter
  ret i32 %b
}

define internal void @write_parked() {
  %p = load ptr, ptr @parked
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @callee_finds_it_in_memory(
; CHECK: load i32
define i32 @callee_finds_it_in_memory() {
  %slot = alloca i32
  store ptr %slot, ptr @parked
  store i32 1, ptr %slot
  call void @write_parked()
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK-LABEL: @pointer_read_as_integer(
; CHECK: store i32 1
; CHECK: load i32
define i32 @pointer_read_as_integer() {
  %slot = alloca i32
  %box = alloca ptr
  store ptr %slot, ptr %box
  store i32 1, ptr %slot
  %address = load i64, ptr %box
  call void @keep_int(i64 %address)
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK-LABEL: @pointer_copied_out(
; CHECK: store i32 1
; CHECK: load i32
define i32 @pointer_copied_out(ptr %out) {
  %slot = alloca i32
  %box = alloca ptr
  store ptr %slot, ptr %box
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %box, i64 8, i1 false)
  store i32 1, ptr %slot
  call void @work()
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK-LABEL: @named_by_initializer(
; CHECK: load i32
define i32 @named_by_initializer() {
  %v = load i32, ptr @in_initializer
  ret i32 %v
}

; CHECK-LABEL: @volatile_access(
; CHECK: store i32 1
; CHECK: load volatile i32
define i32 @volatile_access() {
  %slot = alloca i32
  store i32 1, ptr %slot
  %v = load volatile i32, ptr %slot
  ret i32 %v
}

; One poison lane must not spread to the other.
; CHECK-LABEL: @part_of_vector(
; CHECK: load i32
define i32 @part_of_vector(<2 x i32> %x) {
  %slot = alloca <2 x i32>
  store <2 x i32> %x, ptr %slot
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK-LABEL: @block_of_earlier_trip(
; CHECK: store i32 %i
; CHECK: load i32, ptr %previous
define i32 @block_of_earlier_trip(ptr %first, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %previous = phi ptr [ %first, %entry ], [ %block, %loop ]
  %block = call ptr @malloc(i64 4)
  store i32 %i, ptr %block
  %v = load i32, ptr %previous
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %v
}

; CHECK-LABEL: @write_is_promised(
; CHECK-NEXT: store i32 1
define internal void @write_is_promised(ptr initializes((0, 4)) %p) {
  store i32 1, ptr %p
  call void @work()
  ret void
}

define void @never_reads_it() {
  %slot = alloca i32
  call void @write_is_promised(ptr %slot)
  ret void
}

; A list that links itself has no end to unfold.
; CHECK-LABEL: @walks_a_ring(
; CHECK: load i32
define i32 @walks_a_ring(i32 %x, i32 %y, i32 %steps) {
entry:
  %a = alloca { ptr, ptr, i32 }
  %b = alloca { ptr, ptr, i32 }
  call void @link(ptr %a, ptr %b, i32 %x)
  call void @link(ptr %b, ptr %a, i32 %y)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %node = phi ptr [ %a, %entry ], [ %far, %loop ]
  %near = load ptr, ptr %node
  %back = getelementptr i8, ptr %near, i64 8
  %far = load ptr, ptr %back
  store ptr %far, ptr %near
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %steps
  br i1 %more, label %loop, label %done
done:
  %field = getelementptr i8, ptr %far, i64 16
  %v = load i32, ptr %field
  ret i32 %v
}

define internal void @link(ptr %node, ptr %other, i32 %v) {
  %back = getelementptr i8, ptr %node, i64 8
  %field = getelementptr i8, ptr %node, i64 16
  store ptr %other, ptr %node
  store ptr %back, ptr %back
  store i32 %v, ptr %field
  ret void
}
