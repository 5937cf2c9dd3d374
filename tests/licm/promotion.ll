; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; Memory that a loop reads and writes is kept in a register.

declare i1 @more() nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn nosync memory(inaccessiblemem: readwrite)
declare void @anything()
declare void @may_throw() willreturn nosync memory(inaccessiblemem: readwrite)
declare void @may_longjmp() nounwind nosync memory(inaccessiblemem: readwrite)
declare void @keep(ptr)
declare noalias ptr @malloc(i64)
declare i32 @setjmp(ptr) returns_twice
declare i32 @personality(...)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

; CHECK-LABEL: @counter(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: {{load|store}} i32
; CHECK: {{^}}exit:
; CHECK-NEXT: store i32
define void @counter(ptr %p) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @only_stored(
; CHECK-NOT: {{load|store}}
; CHECK: {{^}}exit:
; CHECK-NEXT: store i32 %i, ptr %p
define void @only_stored(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  store i32 %i, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @stored_on_both_paths(
; CHECK-NOT: {{load|store}}
; CHECK: phi i32 [ 1, %left ], [ 2, %right ]
; CHECK: {{^}}exit:
; CHECK-NEXT: store i32 %p.value
define void @stored_on_both_paths(ptr %p) {
entry:
  br label %loop
loop:
  %c = call i1 @more()
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %join
right:
  store i32 2, ptr %p
  br label %join
join:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @another_reader(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
; CHECK-NOT: store
; CHECK: ret void
define void @another_reader(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %other = load i8, ptr %q
  call void (...) @use(i8 %other)
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @another_writer(
; CHECK-NOT: load i32
; CHECK-NOT: store i32
; CHECK: {{^}}loop:
; CHECK: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
define void @another_writer(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  store i8 0, ptr %q
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @another_type(
; CHECK-NOT: load i32
; CHECK-NOT: store i32
; CHECK: {{^}}loop:
; CHECK: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
define void @another_type(ptr %p) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  store float 1.0, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @a_volatile_access(
; CHECK: {{^}}loop:
; CHECK: store i32
; CHECK: load volatile
; CHECK: {{^}}exit:
define void @a_volatile_access(ptr %p) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  %seen = load volatile i32, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @conditional_and_shared(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
; CHECK-NOT: store
; CHECK: ret void
define void @conditional_and_shared(ptr align 4 dereferenceable(4) %p) nofree nosync {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @conditional_and_maybe_absent(
; CHECK-NOT: load i32
; CHECK-NOT: store i32
; CHECK: {{^}}loop:
; CHECK: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
define void @conditional_and_maybe_absent(ptr %p) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @conditional_on_the_stack(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: {{load|store}} i32
; CHECK: {{^}}exit:
; CHECK-NEXT: store i32
define void @conditional_on_the_stack() {
entry:
  %p = alloca i32
  store i32 0, ptr %p
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  %last = load i32, ptr %p
  call void (...) @use(i32 %last)
  ret void
}

; CHECK-LABEL: @conditional_and_escaped(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
; CHECK-NOT: store
; CHECK: ret void
define void @conditional_and_escaped() {
entry:
  %p = alloca i32
  store i32 0, ptr %p
  call void @keep(ptr %p)
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @conditional_within_lifetime(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: {{load|store}} i32
; CHECK: {{^}}exit:
; CHECK-NEXT: store i32
define void @conditional_within_lifetime() {
entry:
  %p = alloca i32
  call void @llvm.lifetime.start.p0(ptr %p)
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  %last = load i32, ptr %p
  call void (...) @use(i32 %last)
  call void @llvm.lifetime.end.p0(ptr %p)
  ret void
}

; CHECK-LABEL: @conditional_maybe_outside_lifetime(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
; CHECK-NOT: store
; CHECK: ret void
define void @conditional_maybe_outside_lifetime(i1 %c) {
entry:
  %p = alloca i32
  call void @llvm.lifetime.start.p0(ptr %p)
  br i1 %c, label %ends, label %before
ends:
  call void @llvm.lifetime.end.p0(ptr %p)
  br label %before
before:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @conditional_and_writable(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: {{load|store}} i32
; CHECK: {{^}}exit:
; CHECK-NEXT: store i32
define void @conditional_and_writable(ptr noalias writable align 4 dereferenceable(4) %p) nofree nosync {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @conditional_and_maybe_read_only(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
; CHECK-NOT: store
; CHECK: ret void
define void @conditional_and_maybe_read_only(ptr noalias align 4 dereferenceable(4) %p) nofree nosync {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @conditional_on_the_heap(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: {{load|store}} i32
; CHECK: {{^}}exit:
; CHECK-NEXT: store i32
define void @conditional_on_the_heap() {
entry:
  %p = call ptr @malloc(i64 4)
  store i32 0, ptr %p
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void @keep(ptr %p)
  ret void
}

; CHECK-LABEL: @caller_may_catch(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
; CHECK-NOT: store
; CHECK: ret void
define void @caller_may_catch(ptr %p) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  call void @may_throw()
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @caller_may_have_called_setjmp(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
; CHECK-NOT: store
; CHECK: ret void
define void @caller_may_have_called_setjmp(ptr %p) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  call void @may_longjmp()
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @dead_on_unwind(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: {{load|store}} i32
; CHECK: {{^}}exit:
; CHECK-NEXT: store i32
define void @dead_on_unwind(ptr dead_on_unwind %p) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  call void @may_throw()
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @frame_is_lost_on_unwind(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: {{load|store}} i32
; CHECK: {{^}}exit:
; CHECK-NEXT: store i32
define void @frame_is_lost_on_unwind() {
entry:
  %p = alloca i32
  store i32 0, ptr %p
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  call void @anything()
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  %last = load i32, ptr %p
  call void (...) @use(i32 %last)
  ret void
}

; CHECK-LABEL: @frame_is_seen_after_longjmp(
; CHECK: {{^}}loop:
; CHECK: store i32
; CHECK: @may_longjmp
define void @frame_is_seen_after_longjmp(ptr %buffer) {
entry:
  %p = alloca i32
  store i32 0, ptr %p
  %second = call i32 @setjmp(ptr %buffer)
  %last = load i32, ptr %p
  call void (...) @use(i32 %last)
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  call void @may_longjmp()
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @no_way_out(
; CHECK: {{^}}loop:
; CHECK: store i32
; CHECK: br label %loop
define void @no_way_out(ptr %p) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %loop
}

; CHECK-LABEL: @shared_exit(
; CHECK: loop.preheader:
; CHECK-NEXT: load i32
; CHECK: exit.loopexit:
; CHECK-NEXT: store i32 %new
; CHECK: {{^}}exit:
; CHECK-NEXT: ret void
define void @shared_exit(ptr %p, i1 %c) {
entry:
  br i1 %c, label %loop, label %exit
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @exception_passes_the_pad(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: load i32
; CHECK: store i32
; CHECK: {{^}}exit:
; CHECK-NOT: store
; CHECK: ret void
define void @exception_passes_the_pad(ptr %p) personality ptr @personality {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  invoke void @may_throw() to label %loop unwind label %exit
exit:
  %e = landingpad { ptr, i32 } catch ptr @keep
  ret void
}

; CHECK-LABEL: @shared_landing_pad(
; CHECK: pad.loopexit:
; CHECK-NEXT: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: store i32 %new
; CHECK: pad.split-lp:
; CHECK-NEXT: landingpad
; CHECK: {{^}}pad:
; CHECK-NEXT: %e = phi
define void @shared_landing_pad(ptr %p) personality ptr @personality {
entry:
  invoke void @may_throw() to label %loop unwind label %pad
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  invoke void @may_throw() to label %loop unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

; CHECK-LABEL: @whole_nest(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: {{load|store}} i32
; CHECK: {{^}}exit:
; CHECK-NEXT: store i32
define void @whole_nest(ptr %p) {
entry:
  br label %loop
loop:
  br label %inner
inner:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  %c = call i1 @more()
  br i1 %c, label %inner, label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Storing back what was loaded would lose the bits that the type does not cover.
; CHECK-LABEL: @conditional_store_of_a_bit(
; CHECK: {{^}}then:
; CHECK-NEXT: store
define i64 @conditional_store_of_a_bit(i1 %c, i1 %x) {
entry:
  %slot = alloca i64
  store i64 -1, ptr %slot
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  store i1 %x, ptr %slot
  br label %latch
latch:
  br i1 %c, label %loop, label %exit
exit:
  %all = load i64, ptr %slot
  ret i64 %all
}

; CHECK-LABEL: @conditional_store_with_padding(
; CHECK: {{^}}then:
; CHECK-NEXT: store
define i64 @conditional_store_with_padding(i1 %c, { i8, i32 } %x) {
entry:
  %slot = alloca i64
  store i64 -1, ptr %slot
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  store { i8, i32 } %x, ptr %slot
  br label %latch
latch:
  br i1 %c, label %loop, label %exit
exit:
  %all = load i64, ptr %slot
  ret i64 %all
}

; CHECK-LABEL: @conditional_store_of_whole_bytes(
; CHECK: {{^}}exit:
; CHECK-NEXT: store i24
define i64 @conditional_store_of_whole_bytes(i1 %c, i24 %x) {
entry:
  %slot = alloca i64
  store i64 -1, ptr %slot
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %then, label %latch
then:
  store i24 %x, ptr %slot
  br label %latch
latch:
  br i1 %c, label %loop, label %exit
exit:
  %all = load i64, ptr %slot
  ret i64 %all
}

declare void @logs(ptr readonly captures(none))
declare void @updates(ptr captures(none))

; CHECK-LABEL: @callee_reads_it_and_writes_elsewhere(
; CHECK: %p.promoted = load
; CHECK: {{^}}loop:
; CHECK-NOT: load
; CHECK: store i32 %new
; CHECK-NEXT: @logs
define void @callee_reads_it_and_writes_elsewhere(ptr noalias %p) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  call void @logs(ptr %p)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @callee_reads_and_writes_it(
; CHECK: {{^}}loop:
; CHECK-NEXT: %old = load
define void @callee_reads_and_writes_it(ptr noalias %p) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  call void @updates(ptr %p)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @volatile_read_may_change_it(
; CHECK: {{^}}loop:
; CHECK-NEXT: %old = load
define void @volatile_read_may_change_it(ptr noalias %p) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  %seen = load volatile i32, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
