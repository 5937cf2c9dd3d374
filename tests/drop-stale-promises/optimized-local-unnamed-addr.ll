; RUN: llume-opt -S -passes=drop-stale-promises %s | FileCheck %s
; `local_unnamed_addr` alone shows that LLVM has run on the module.
; CHECK: %end = getelementptr i8
declare void @other() local_unnamed_addr

define ptr @end(ptr %start, i64 %length) {
  %end = getelementptr inbounds nuw i8, ptr %start, i64 %length
  ret ptr %end
}

!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
