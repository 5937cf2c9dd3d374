; RUN: llume-opt -S -passes=drop-stale-promises %s | FileCheck %s
; `fastcc` alone shows that LLVM has run on the module.
; CHECK: %end = getelementptr i8
declare fastcc void @other()

define ptr @end(ptr %start, i64 %length) {
  %end = getelementptr inbounds nuw i8, ptr %start, i64 %length
  ret ptr %end
}

!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
