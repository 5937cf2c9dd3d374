; RUN: llume-opt -disable-output -passes='print<alias-analysis>' %s 2>&1 | FileCheck %s
; An internal global whose address stays in the instructions that name it.
@private = internal global i32 0
@cleared = internal global i32 0
@unwritten = internal global i32 7
@visible = global i32 0
@listed = internal global i32 0
@lent = internal global i32 0
@returned = internal global [2 x i32] zeroinitializer
@in.section = internal global i32 0, section "counters"
@list = global ptr @listed

declare void @unknown()
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK: function @through_a_pointer
; CHECK-NEXT: store %p, load @private: no (objects)
; CHECK-NEXT: store %p, load @cleared: no (objects)
; CHECK-NEXT: store %p, load @visible: may (may-write %p <- global-is-visible @visible)
; CHECK-NEXT: store %p, load @listed: may (may-write %p <- global-address-taken @listed)
; CHECK-NEXT: store %p, load @lent: may (may-write %p <- global-address-taken @lent)
; CHECK-NEXT: store %p, load @returned: may (may-write %p <- global-address-taken @returned)
; CHECK-NEXT: store %p, load @in.section: may (may-write %p <- global-is-visible @in.section)
define void @through_a_pointer(ptr captures(none) %p) {
  store i32 0, ptr %p
  %a = load i32, ptr @private
  %b = load i32, ptr @cleared
  %c = load i32, ptr @visible
  %d = load i32, ptr @listed
  %e = load i32, ptr @lent
  %f = load i32, ptr @returned
  %g = load i32, ptr @in.section
  ret void
}

; CHECK-NEXT: function @gives_out
define ptr @gives_out(i64 %i) {
  call void @through_a_pointer(ptr @lent)
  %element = getelementptr i32, ptr @returned, i64 %i
  ret ptr %element
}

; CHECK-NEXT: function @sets
define void @sets() {
  store i32 1, ptr @private
  ret void
}

; CHECK-NEXT: function @clears
define void @clears() {
  call void @llvm.memset.p0.i64(ptr @cleared, i8 0, i64 4, i1 false)
  ret void
}

; CHECK-NEXT: function @recurses
define void @recurses() {
  call void @calls_both()
  ret void
}

; CHECK-NEXT: function @calls_both
; CHECK-NEXT: call @sets, call @recurses: may read and write (call-may-write)
define void @calls_both() {
  call void @recurses()
  call void @sets()
  ret void
}

; CHECK-NEXT: function @replaceable
define weak void @replaceable() {
  ret void
}

; CHECK-NEXT: function @waits
define void @waits() {
  fence acquire
  ret void
}

; CHECK-NEXT: function @through_calls
; CHECK-NEXT: call @clears, load @private: untouched
; CHECK-NEXT: call @recurses, load @private: may write (call-may-write <- callee-may-use-global @private)
; CHECK-NEXT: call @recurses, call @clears: may read and write (call-may-write)
define void @through_calls() {
  %x = load i32, ptr @private
  call void @clears()
  call void @recurses()
  ret void
}

; CHECK-NEXT: function @through_other_code
; CHECK-NEXT: call @replaceable, load @private: may read and write (call-may-write <- callee-may-use-global @private)
; CHECK-NEXT: call @waits, load @private: may read and write (call-may-write <- callee-may-use-global @private)
; CHECK-NEXT: call @waits, call @replaceable: may read and write (call-may-write)
define void @through_other_code() {
  %x = load i32, ptr @private
  call void @replaceable()
  call void @waits()
  ret void
}

; CHECK-NEXT: function @never_written
; CHECK-NEXT: call @unknown, load @unwritten: may read (call-may-read <- callee-may-use-global @unwritten)
define void @never_written() {
  %x = load i32, ptr @unwritten
  call void @unknown()
  ret void
}
