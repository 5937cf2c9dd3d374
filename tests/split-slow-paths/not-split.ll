; RUN: llume-opt -S -verify-each -passes=split-slow-paths %s | FileCheck %s
; Each function differs from @split in one thing. The tests of `specialize` and `calling-conventions` have all the kinds
; of function that cannot be copied, or have a special frame or signature.
; Runs of `fence` only add size.

; CHECK-NOT: .slow
; CHECK: tail call void @split.slow(
; CHECK-NOT: .slow
; CHECK: define internal void @split.slow(
; CHECK-NOT: .slow

target triple = "x86_64-unknown-linux-gnu"

declare void @work()

@variable = global i8 0

define void @split(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @is_cold(ptr %p, i1 %c) cold {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @small_code(ptr %p, i1 %c) optsize {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @smallest_code(ptr %p, i1 %c) minsize {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @always_inlined(ptr %p, i1 %c) alwaysinline {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @never_returns(ptr %p, i1 %c) noreturn {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @special_frame(ptr %p, i1 %c) "split-stack" {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define weak void @not_clonable(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @special_signature(ptr %p, i1 %c, ptr byval(i8) %q) {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @stack_argument(ptr %p, i1 %c, i8, i8, i8, i8, i8) {
entry:
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define internal void @one_call(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}
define void @caller(ptr %p, i1 %c) {
  call void @one_call(ptr %p, i1 %c)
  ret void
}

define void @too_small(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @saves_one_register(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr @variable
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @fast_path_saves(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  call void @work()
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @often_slow(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !{!"branch_weights", i32 5, i32 1}
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

; A recursion could hold the slot three times at each level.
define void @keeps_large_slot(ptr %p, i1 %c) {
  %slot = alloca [33 x i8]
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store volatile i8 0, ptr %slot
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @mere_guard(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !{!"branch_weights", i32 25, i32 1}
fast:
  load i8, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @long_fast_path(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @long_test(ptr %p, i1 %c) {
  xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c
  xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c
  xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c
  xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c
  xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c xor i1 %c, %c
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

!0 = !{!"branch_weights", i32 1000, i32 1}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
