; RUN: llume-opt -S -verify-each -passes=split-slow-paths %s | FileCheck %s
; Each function differs from @split in one instruction that might not do the same if it ran again.
; Runs of `fence` only add size.

; CHECK-NOT: .slow
; CHECK: tail call void @split.slow(
; CHECK-NOT: .slow
; CHECK: define internal void @split.slow(
; CHECK-NOT: .slow

target triple = "x86_64-unknown-linux-gnu"

declare void @work()

define void @split(ptr %p, i1 %c) {
  load i8, ptr %p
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

define void @volatile_load(ptr %p, i1 %c) {
  load volatile i8, ptr %p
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

define void @atomic_load(ptr %p, i1 %c) {
  load atomic i8, ptr %p monotonic, align 1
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

define void @store(ptr %p, i1 %c) {
  %slot = alloca i8
  store i8 0, ptr %p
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

define void @volatile_store(ptr %p, i1 %c) {
  %slot = alloca i8
  store volatile i8 0, ptr %slot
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

define void @load_of_slot(ptr %p, i1 %c) {
  %slot = alloca i8
  load i8, ptr %slot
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

define void @address_of_slot(ptr %p, i1 %c) {
  %slot = alloca i8
  %inner = getelementptr i8, ptr %slot, i64 1
  icmp ult ptr %inner, %p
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

define void @freeze(ptr %p, i1 %c) {
  freeze i1 %c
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

define void @float_result(ptr %p, i1 %c) {
  uitofp i1 %c to float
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

define void @float_operand(ptr %p, i1 %c, float %x) {
  bitcast float %x to i32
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

define void @call(ptr %p, i1 %c) {
  call void @work()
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

define void @other_intrinsic(ptr %p, i1 %c) {
  call i64 @llvm.readcyclecounter()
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

define void @after_loop(ptr %p, i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %test
test:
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
