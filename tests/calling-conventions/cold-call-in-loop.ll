; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; Both functions save all registers anyway. Only in a loop does the cold call cost more than that.

target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare i1 @use(...)
define void @rare() cold nounwind { ret void }

; CHECK-LABEL: define internal void @in_loop(
; The thunk is not among the listed callees, so the list goes.
; CHECK: call preserve_mostcc void @rare.preserving(){{$}}
define internal void @in_loop(i1 %cond, i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) {
  call void @work()
  br label %head
head:
  br i1 %cond, label %rare, label %latch
rare:
  call void @rare(), !callees !0
  br label %latch
latch:
  %again = call i1 (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  br i1 %again, label %head, label %done
done:
  ret void
}

; CHECK-LABEL: define internal void @in_no_loop(
; CHECK: call void @rare()
define internal void @in_no_loop(i1 %cond, i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) {
  call void @work()
  br label %head
head:
  br i1 %cond, label %rare, label %latch
rare:
  call void @rare()
  br label %latch
latch:
  %again = call i1 (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  br i1 %again, label %done, label %done
done:
  ret void
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}

!0 = !{ptr @rare}
