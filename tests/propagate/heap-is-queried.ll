; RUN: llume-opt -S -verify-each -passes=default %s | FileCheck %s
; `malloc_usable_size` is defined only for the allocator's own allocations, even if it captures nothing.
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @free(ptr)
declare i64 @malloc_usable_size(ptr readonly captures(none)) nofree nounwind willreturn

; CHECK-LABEL: @room(
; CHECK: call {{.*}}@malloc(
define i64 @room() {
  %p = call ptr @malloc(i64 8)
  %n = call i64 @malloc_usable_size(ptr %p)
  call void @free(ptr %p)
  ret i64 %n
}
