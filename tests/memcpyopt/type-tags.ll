; RUN: llume-opt -S -verify-each -passes=memcpyopt %s | FileCheck %s
; A copy may change the type of bytes, so the tags go with it.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @use(ptr readonly captures(none)) memory(argmem: read, inaccessiblemem: readwrite) nosync nofree nounwind willreturn
declare void @update(ptr captures(none)) nofree

; CHECK-LABEL: define {{.*}}@pun(
; CHECK-NOT: call void @llvm.memcpy
; CHECK: load float, ptr %at, align 4{{$}}
define float @pun(ptr %from, i64 %i) {
  %a = alloca [16 x i8], align 8
  store i32 1, ptr %from, !tbaa !3
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  %at = getelementptr inbounds i8, ptr %a, i64 %i
  %v = load float, ptr %at, !tbaa !4
  ret float %v
}

; The tags of a callee cannot be taken off.
; CHECK-LABEL: define {{.*}}@pun_in_callee(
; CHECK: call void @llvm.memcpy
define void @pun_in_callee(ptr %from) {
  %a = alloca [16 x i8], align 8
  store i32 1, ptr %from, !tbaa !3
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@pun_between_callees(
; CHECK: call void @llvm.memcpy
define void @pun_between_callees() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  ret void
}

!0 = !{!"types"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
