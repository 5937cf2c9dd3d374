; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; LLVM takes a callee's `noundef` or `dereferenceable` to hold of the call's result. Each of these calls
; makes poison, which is harmless until its callee has one of them.

@sink = global i32 0
@byte = global [2 x i8] zeroinitializer, align 2
@slot = global ptr @through_pointer

; CHECK: define range(i32 100, 101) i32 @by_attribute()
define i32 @by_attribute() {
  store volatile i32 0, ptr @sink
  ret i32 100
}

; CHECK: define range(i32 100, 101) i32 @by_metadata()
define i32 @by_metadata() {
  store volatile i32 0, ptr @sink
  ret i32 100
}

; CHECK: define float @by_flag()
define float @by_flag() {
  store volatile i32 0, ptr @sink
  ret float 0x7FF8000000000000
}

; CHECK: define nonnull ptr @by_alignment()
define ptr @by_alignment() {
  store volatile i32 0, ptr @sink
  ret ptr getelementptr (i8, ptr @byte, i64 1)
}

; CHECK: define range(i16 100, 101) i16 @through_pointer()
define i16 @through_pointer() {
  ret i16 100
}

; CHECK: define range(i32 100, 101) i32 @from_unanalysed_body()
define i32 @from_unanalysed_body() {
  ret i32 100
}

define void @unanalysed() noinline optnone {
  %r = call range(i32 0, 8) i32 @from_unanalysed_body()
  ret void
}

; Poison was undefined at this call already.
; CHECK: define noundef range(i32 7, 8) i32 @call_is_noundef()
define i32 @call_is_noundef() {
  store volatile i32 0, ptr @sink
  ret i32 7
}

; CHECK: define noundef nonnull align 2 dereferenceable(2) ptr @call_repeats_callee()
define nonnull ptr @call_repeats_callee() {
  store volatile i32 0, ptr @sink
  ret ptr @byte
}

define i32 @main() {
  %a = call range(i32 0, 8) i32 @by_attribute()
  %b = call i32 @by_metadata(), !range !0
  %c = call nnan float @by_flag()
  %d = call align 2 ptr @by_alignment()
  %target = load volatile ptr, ptr @slot
  %e = call range(i16 0, 8) i16 %target()
  call void @unanalysed()
  %f = call noundef range(i32 0, 8) i32 @call_is_noundef()
  %g = call nonnull ptr @call_repeats_callee()
  ret i32 0
}

!0 = !{i32 0, i32 8}
