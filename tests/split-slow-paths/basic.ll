; RUN: llume-opt -S -verify-each -passes=split-slow-paths %s | FileCheck %s
; The slow paths move to a copy, which starts over and has no fast paths.
; Runs of `fence` only add size.

target triple = "x86_64-unknown-linux-gnu"

declare void @work()

; CHECK-LABEL: define void @plain(
; CHECK-NEXT: br i1 %c, label %fast, label %slow
; CHECK-NOT: @work
; CHECK: slow:
; CHECK-NEXT: tail call void @plain.slow(ptr %p, i1 %c)
; CHECK-NEXT: ret void
define void @plain(ptr %p, i1 %c) {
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

; CHECK-LABEL: define fastcc signext i8 @with_result(
; CHECK: [[RESULT:%.+]] = tail call fastcc signext i8 @with_result.slow(ptr %p, i8 zeroext %k)
; CHECK-NEXT: ret i8 [[RESULT]]
define fastcc signext i8 @with_result(ptr %p, i8 zeroext %k) {
  %old = load i8, ptr %p
  %most = call i8 @llvm.umax.i8(i8 %old, i8 %k)
  switch i8 %most, label %fast [ i8 1, label %costly ], !prof !0
fast:
  store i8 0, ptr %p
  br label %done
costly:
  call void @work()
  store i8 %k, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  br label %done
done:
  %result = phi i8 [ 0, %fast ], [ %old, %costly ]
  ret i8 %result
}

; CHECK-LABEL: define void @writes_own_slot(
; CHECK: tail call void @writes_own_slot.slow(
define void @writes_own_slot(ptr %p, i1 %c) {
  %slot = alloca [2 x i8]
  call void @llvm.lifetime.start.p0(ptr %slot)
  %second = getelementptr i8, ptr %slot, i64 1
  store i8 0, ptr %second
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

; CHECK-LABEL: define void @keeps_small_slot(
; CHECK: tail call void @keeps_small_slot.slow(
define void @keeps_small_slot(ptr %p, i1 %c) {
  %slot = alloca [32 x i8]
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

; Its fast path would be inlined into too many callers.
; CHECK: Function Attrs: noinline
; CHECK-NEXT: define internal void @many_calls(
; CHECK: tail call void @many_calls.slow(
define internal void @many_calls(ptr %p, i1 %c) {
  br i1 %c, label %fast, label %costly, !prof !0
fast:
  store i8 0, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
costly:
  call void @work()
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

define void @caller(ptr %p, i1 %c) {
  call void @many_calls(ptr %p, i1 %c)
  call void @many_calls(ptr %p, i1 %c)
  ret void
}

; CHECK: declare i8 @llvm.umax.i8(
; CHECK: Function Attrs: noinline
; CHECK-NEXT: define internal void @plain.slow(
; CHECK-NEXT: br label %costly
; CHECK-NOT: store i8 0
; CHECK: call void @work()
; CHECK-LABEL: define internal fastcc signext i8 @with_result.slow(
; CHECK-NEXT: %old = load i8, ptr %p
; CHECK-NOT: switch
; CHECK: call void @work()
; CHECK-LABEL: define internal void @writes_own_slot.slow(
; CHECK: store i8 0, ptr %second

!0 = !{!"branch_weights", i32 1000, i32 1}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
