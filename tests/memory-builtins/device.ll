; RUN: llume-opt -disable-output -passes='print<memory-builtins>' %s 2>&1 | FileCheck %s
; A GPU has `malloc` and OpenMP's shared memory, and no C library.
target triple = "nvptx64-nvidia-cuda"

declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @__kmpc_alloc_shared(i64)
declare void @__kmpc_free_shared(ptr, i64)

; CHECK: function @kernel
; CHECK-NEXT: %block: family malloc, 32 bytes, align 1 to 16, undef
; CHECK-NEXT: call @calloc: unknown
; CHECK-NEXT: %shared: family __kmpc_alloc_shared, 4 bytes, align 1 to 16, undef
; CHECK-NEXT: frees %shared: family __kmpc_alloc_shared
define void @kernel() {
  %block = call ptr @malloc(i64 32)
  %zeroed = call ptr @calloc(i64 1, i64 32)
  %shared = call ptr @__kmpc_alloc_shared(i64 4)
  call void @__kmpc_free_shared(ptr %shared, i64 4)
  ret void
}
