; RUN: llume-opt -S -verify-each -passes=split-slow-paths %s | FileCheck %s
; The choice rests on guesses of probabilities. Each function differs from @drop in one thing.
; Runs of `fence` only add size.

target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare void @use(ptr, i64, i64, i64, i64)

; Most variants of the enum need no work.
; CHECK-LABEL: define void @drop(
; CHECK: tail call void @drop.slow(
define void @drop(ptr %p, i64 %a, i64 %b, i64 %c, i64 %d) {
  %tag = load i8, ptr %p
  switch i8 %tag, label %owner [ i8 0, label %done  i8 1, label %done ]
owner:
  call void @work()
  call void @use(ptr %p, i64 %a, i64 %b, i64 %c, i64 %d)
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  br label %done
done:
  ret void
}

; A branch to an exit that writes nothing looks like a check for an error. The weights are those of the switch.
; CHECK-LABEL: define void @guarded(
; CHECK-NOT: .slow
define void @guarded(ptr %p, i64 %a, i64 %b, i64 %c, i64 %d) {
  %tag = load i8, ptr %p
  %is_plain = icmp ult i8 %tag, 2
  br i1 %is_plain, label %done, label %owner, !prof !{!"branch_weights", i32 2, i32 1}
owner:
  call void @work()
  call void @use(ptr %p, i64 %a, i64 %b, i64 %c, i64 %d)
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  br label %done
done:
  ret void
}

; LLVM may inline it whole.
; CHECK-LABEL: define void @inlinable(
; CHECK-NOT: .slow
define void @inlinable(ptr %p, i64 %a, i64 %b, i64 %c, i64 %d) {
  %tag = load i8, ptr %p
  switch i8 %tag, label %owner [ i8 0, label %done  i8 1, label %done ]
owner:
  call void @work()
  call void @use(ptr %p, i64 %a, i64 %b, i64 %c, i64 %d)
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  br label %done
done:
  ret void
}

; Too much stays for the split to be cheap.
; CHECK-LABEL: define void @long_fast_path(
; CHECK-NOT: .slow
define void @long_fast_path(ptr %p, i64 %a, i64 %b, i64 %c, i64 %d) {
  %tag = load i8, ptr %p
  switch i8 %tag, label %owner [ i8 0, label %done  i8 1, label %done ]
owner:
  call void @work()
  call void @use(ptr %p, i64 %a, i64 %b, i64 %c, i64 %d)
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  br label %done
done:
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

; A loop with a call is no fast path, however few registers it keeps.
; CHECK-LABEL: define void @calls_in_loop(
; CHECK-NOT: .slow
define void @calls_in_loop(ptr %p, i64 %a, i64 %b, i64 %c, i64 %d) {
  %tag = load i8, ptr %p
  switch i8 %tag, label %owner [ i8 0, label %loop  i8 1, label %loop ]
owner:
  call void @work()
  call void @use(ptr %p, i64 %a, i64 %b, i64 %c, i64 %d)
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  br label %done
loop:
  %again = call i1 @step()
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: declare i1 @step(
declare i1 @step()

define void @caller(ptr %p) {
  call void @inlinable(ptr %p, i64 0, i64 0, i64 0, i64 0)
  ret void
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
