; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Other threads of a GPU cannot reach the stack, so there a block that escapes stays, though it is sure to be freed.

target triple = "nvptx64-nvidia-cuda"

declare noalias align 8 ptr @get(i64) nounwind allockind("alloc,uninitialized") allocsize(0) "alloc-family"="pool"
declare void @put(ptr allocptr) nounwind allockind("free") "alloc-family"="pool"
declare void @keep(ptr) nofree nounwind willreturn
declare void @borrow(ptr captures(none)) nofree nounwind willreturn

; CHECK-LABEL: @escapes(
; CHECK: @get
define void @escapes() {
  %p = call ptr @get(i64 8)
  call void @keep(ptr %p)
  call void @put(ptr %p)
  ret void
}

; CHECK-LABEL: @is_borrowed(
; CHECK-NEXT: alloca
define void @is_borrowed() {
  %p = call ptr @get(i64 8)
  call void @borrow(ptr %p)
  call void @put(ptr %p)
  ret void
}
