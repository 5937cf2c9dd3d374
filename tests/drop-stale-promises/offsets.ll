; RUN: llume-opt -S -passes=drop-stale-promises %s | FileCheck %s
@table = constant [4 x { ptr, ptr, ptr }] zeroinitializer

; The end of a slice, which mergefunc may have made serve for a `wrapping_add`.
; CHECK: %end = getelementptr i8, ptr %start, i64 %length
define ptr @end(ptr %start, i64 %length) norecurse {
  %end = getelementptr inbounds nuw i8, ptr %start, i64 %length
  ret ptr %end
}

; CHECK: %row = getelementptr inbounds { ptr, ptr, ptr }, ptr @table, i64 %i
; CHECK: %field = getelementptr i8, ptr %row, i64 8
define ptr @only_read(i64 %i) {
  %row = getelementptr inbounds nuw { ptr, ptr, ptr }, ptr @table, i64 %i
  %field = getelementptr inbounds i8, ptr %row, i64 8
  %value = load ptr, ptr %field
  ret ptr %value
}

; CHECK: %row = getelementptr { ptr, ptr, ptr }, ptr @table, i64 %i
define ptr @gets_out(i64 %i) {
  %row = getelementptr inbounds nuw { ptr, ptr, ptr }, ptr @table, i64 %i
  %field = getelementptr inbounds i8, ptr %row, i64 8
  ret ptr %field
}

!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
