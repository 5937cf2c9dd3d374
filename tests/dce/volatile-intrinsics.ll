; RUN: llume-opt -S -passes=dce %s | FileCheck %s

declare i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8), i32, i32, i32 immarg) nocallback nofree nosync nounwind willreturn memory(argmem: read)

; CHECK-LABEL: @matrix(
; CHECK-NEXT: %volatile = call
; CHECK-NEXT: ret void
define void @matrix(ptr %p) {
  %volatile = call <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr %p, i64 2, i1 true, i32 2, i32 2) memory(argmem: read)
  %plain = call <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr %p, i64 2, i1 false, i32 2, i32 2)
  ret void
}

; CHECK-LABEL: @cache_policy(
; CHECK-NEXT: %volatile = call
; CHECK-NEXT: ret void
define void @cache_policy(ptr addrspace(8) %buffer) {
  %volatile = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 -2147483648)
  %plain = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 1)
  ret void
}
