; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; The pass knows only x86-64 Linux.

; CHECK-NOT: preserve_

target triple = "aarch64-unknown-linux-gnu"

declare void @work()
declare void @use(...)

define internal void @plain(i8 %a, i8 %b, i8 %c, i8 %d) {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

; It pushes all six registers anyway.
define void @caller(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @plain(i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

define void @rare() noinline cold nounwind { ret void }

define i8 @cold_call(i1 %c, i8 %x) noinline {
  br i1 %c, label %rare, label %done
rare:
  call void @rare()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
