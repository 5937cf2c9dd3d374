; RUN: llume-opt -S -verify-each -passes=default %s | FileCheck %s
; The constructor's only caller keeps the object to itself, so that caller's frame can hold it.
; CHECK-NOT: call {{.*}}@gc_alloc(

declare noalias ptr @gc_alloc(i64) allockind("alloc,zeroed") allocsize(0) "alloc-family"="gc"
declare void @use(ptr captures(none)) nofree

define internal ptr @new_point(i64 %x) {
  %point = call ptr @gc_alloc(i64 16)
  store i64 %x, ptr %point
  ret ptr %point
}

define void @show(i64 %x) {
  %point = call ptr @new_point(i64 %x)
  call void @use(ptr %point)
  ret void
}
