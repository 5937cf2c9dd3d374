; RUN: llume-opt -S -passes=drop-stale-promises %s | FileCheck %s
; LLVM has not run on this module, so nothing was merged.
; CHECK: getelementptr inbounds nuw
define ptr @end(ptr %start, i64 %length) {
  %end = getelementptr inbounds nuw i8, ptr %start, i64 %length
  ret ptr %end
}

!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
