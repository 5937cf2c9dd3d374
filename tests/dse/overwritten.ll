; RUN: llume-opt -S -verify-each -passes=dse %s | FileCheck %s
; A write to any memory goes if it is overwritten or freed before it can be read.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @use(ptr readonly captures(none)) memory(argmem: read, inaccessiblemem: readwrite) nosync nofree nounwind willreturn
declare void @may_throw() memory(none) willreturn
declare void @may_jump() memory(inaccessiblemem: readwrite) nosync nounwind
declare void @free(ptr) nounwind

; CHECK-LABEL: define {{.*}}@on_both_paths(
; CHECK-NOT: store i64 1
; CHECK: ret 
define void @on_both_paths(ptr %p, i1 %c) {
  store i64 1, ptr %p
  br i1 %c, label %then, label %else
then:
  store i64 2, ptr %p
  ret void
else:
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@in_two_halves(
; CHECK-NOT: store i64 1
; CHECK: ret 
define void @in_two_halves(ptr %p) {
  store i64 1, ptr %p
  store i32 2, ptr %p
  %high = getelementptr inbounds i8, ptr %p, i64 4
  store i32 3, ptr %high
  ret void
}

; CHECK-LABEL: define {{.*}}@freed(
; CHECK-NOT: store i64 1
; CHECK: ret 
define void @freed(ptr %p) {
  store i64 1, ptr %p
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: define {{.*}}@on_one_path(
; CHECK: store i64 1
define void @on_one_path(ptr %p, i1 %c) {
  store i64 1, ptr %p
  br i1 %c, label %then, label %done
then:
  store i64 2, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@in_part(
; CHECK: store i64 1
define void @in_part(ptr %p) {
  store i64 1, ptr %p
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@may_be_read(
; CHECK: store i64 1
define void @may_be_read(ptr %p, ptr %q) {
  store i64 1, ptr %p
  call void @use(ptr %q)
  store i64 2, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@may_unwind(
; CHECK: store i64 1
define void @may_unwind(ptr %p) {
  store i64 1, ptr %p
  call void @may_throw()
  store i64 2, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@may_not_return(
; CHECK: store i64 1
define void @may_not_return(ptr %p) {
  store i64 1, ptr %p
  call void @may_jump()
  store i64 2, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@other_thread(
; CHECK: store i64 1
define void @other_thread(ptr %p, ptr noalias %flag) {
  store i64 1, ptr %p
  store atomic i8 1, ptr %flag release, align 1
  store i64 2, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@endless_loop(
; CHECK: store i64 1
define void @endless_loop(ptr %p, i1 %c) {
  store i64 1, ptr %p
  br label %wait
wait:
  br i1 %c, label %wait, label %done
done:
  store i64 2, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@volatile(
; CHECK: store volatile i64 1
define void @volatile(ptr %p) {
  store volatile i64 1, ptr %p
  store i64 2, ptr %p
  ret void
}
