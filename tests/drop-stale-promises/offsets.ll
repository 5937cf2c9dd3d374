; RUN: llume-opt -S -passes=drop-stale-promises %s | FileCheck %s
@table = constant [4 x { ptr, ptr, ptr }] zeroinitializer
@buffer = global [8 x i8] zeroinitializer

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

; CHECK: %copied = getelementptr inbounds { ptr, ptr, ptr }, ptr @table, i64 %i
define void @picked_and_copied(ptr %out, i64 %i, i1 %which) {
  %copied = getelementptr inbounds { ptr, ptr, ptr }, ptr @table, i64 %i
  %row = select i1 %which, ptr %copied, ptr @table
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %row, i64 24, i1 false)
  ret void
}

; The reads are in bounds even if the first steps are not.
; CHECK: %first = getelementptr i8, ptr @table, i64 %i
; CHECK: %second = getelementptr i8, ptr @table, i64 %i
define void @steps_back(i64 %i, i64 %j) {
  %first = getelementptr inbounds i8, ptr @table, i64 %i
  %back = getelementptr i8, ptr %first, i64 -1000
  %one = load i8, ptr %back
  %second = getelementptr inbounds i8, ptr @table, i64 %i
  %anywhere = getelementptr i8, ptr %second, i64 %j
  %other = load i8, ptr %anywhere
  ret void
}

; CHECK: %fixed = getelementptr i8, ptr null, i64 %i
; CHECK: %element = getelementptr i8, ptr @buffer, i64 %i
define void @no_table(i64 %i) {
  %fixed = getelementptr nusw i8, ptr null, i64 %i
  %one = load i8, ptr %fixed
  %element = getelementptr inbounds i8, ptr @buffer, i64 %i
  %other = load i8, ptr %element
  ret void
}

!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
