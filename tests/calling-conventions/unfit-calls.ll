; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; Each function differs from @changed in one thing about its calls, or about what they cost.
; Runs of `alloca` only add size.

; CHECK-NOT: preserve_nonecc
; CHECK: define internal preserve_nonecc void @changed(
; CHECK-NOT: preserve_nonecc
; CHECK: call preserve_nonecc void @changed(
; CHECK-NOT: preserve_nonecc

target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare void @use(...)
declare i32 @personality(...)

define internal void @changed(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define void @visible(i8 %a, i8 %b, i8 %c, i8 %d) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @address_taken(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
@holder = global ptr @address_taken

define internal void @with_bundle(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @pushes_few(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 0)
  ret void
}

define internal void @allocator(i8 %a, i8 %b, i8 %c, i8 %d) allocsize(0) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

define internal void @with_callback(i8 %a, i8 %b, i8 %c, i8 %d, ptr %f) !callback !{!{i64 4, i1 false}} {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

; It pushes all six registers anyway.
define void @caller(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @changed(i8 0, i8 0, i8 0, i8 0)
  call void @visible(i8 0, i8 0, i8 0, i8 0)
  call void @address_taken(i8 0, i8 0, i8 0, i8 0)
  call void @with_bundle(i8 0, i8 0, i8 0, i8 0) [ "deopt"() ]
  call void @pushes_few(i8 0, i8 0, i8 0, i8 0)
  call void @allocator(i8 0, i8 0, i8 0, i8 0)
  call void @with_callback(i8 0, i8 0, i8 0, i8 0, ptr null)
  call void @work()
  ret void
}

define internal void @jumped_to(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_jumped_to(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @jumped_to(i8 0, i8 0, i8 0, i8 0)
  ret void
}

define internal void @jumped_to_through_block(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_jumped_to_through_block(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @jumped_to_through_block(i8 0, i8 0, i8 0, i8 0)
  br label %done
done:
  call void @llvm.assume(i1 true)
  zext i8 0 to i16
  ret void
}

; @jumps is jumped to, so it stays as it is, and so must its own target.
define internal void @second_in_chain(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define internal void @jumps(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @second_in_chain(i8 0, i8 0, i8 0, i8 0)
  ret void
}
define void @first_in_chain(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @jumps(i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  ret void
}

define internal void @from_unoptimized(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_from_unoptimized(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline optnone {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @from_unoptimized(i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define internal void @from_cold(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_from_cold(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline cold {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @from_cold(i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define internal void @from_smallest_code(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @calls_from_smallest_code(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline minsize {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @from_smallest_code(i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define internal void @caller_would_push(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}
define void @pushes_nothing() noinline {
  call void @caller_would_push(i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define internal void @not_worth_the_bytes(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8 alloca i8
  ret void
}
define void @pushes_none() noinline {
  call void @not_worth_the_bytes(i8 0, i8 0, i8 0, i8 0)
  call void @not_worth_the_bytes(i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
