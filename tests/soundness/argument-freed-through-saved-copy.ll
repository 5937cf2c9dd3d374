; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The first callee does not free the pointer but may keep it, and the second may free what
; was kept. So the argument is not nofree, and a block passed in must stay on the heap.
; CHECK-LABEL: define {{.*}}@retire(
; CHECK-NOT: nofree{{[^)]*(\([^)]*\)[^)]*)*}} %{{.*[{]$}}
; CHECK-LABEL: define {{.*}}@main(
; CHECK-NOT: alloca

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@pending = global ptr null

declare noalias ptr @malloc(i64)
declare void @free(ptr)

define weak void @enqueue(ptr nofree %item) nofree nosync nounwind willreturn {
  store ptr %item, ptr @pending
  ret void
}

define weak void @drain() nounwind willreturn {
  %item = load ptr, ptr @pending
  call void @free(ptr %item)
  ret void
}

define void @retire(ptr %block) {
  call void @enqueue(ptr %block)
  call void @drain()
  ret void
}

define i32 @main() {
  %fresh = call ptr @malloc(i64 16)
  call void @retire(ptr %fresh)
  ret i32 0
}
