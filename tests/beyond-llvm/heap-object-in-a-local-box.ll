; RUN: llume-opt -S -verify-each -passes=default %s | FileCheck %s
; One object is kept only in another, as a closure's environment keeps what it captures. Neither
; outlives the frame, so both can be stack slots.
; CHECK-LABEL: define {{.*}}@nested(
; CHECK-NOT: call {{.*}}@gc_alloc(
; CHECK: ret void

declare noalias ptr @gc_alloc(i64) allockind("alloc,zeroed") allocsize(0) "alloc-family"="gc"
declare void @use(ptr captures(none)) nofree

define internal void @open(ptr %box) noinline {
  %inner = load ptr, ptr %box
  call void @use(ptr %inner)
  ret void
}

define void @nested() {
  %inner = call ptr @gc_alloc(i64 16)
  %box = call ptr @gc_alloc(i64 16)
  store ptr %inner, ptr %box
  call void @open(ptr %box)
  ret void
}
