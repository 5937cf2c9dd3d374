; RUN: llume-opt -S -verify-each -passes=dse %s | FileCheck %s
; A write to a stack slot or a `noalias` argument goes if nothing reads it.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @use(ptr readonly captures(none)) memory(argmem: read, inaccessiblemem: readwrite) nosync nofree nounwind willreturn
declare void @update(ptr captures(none)) nofree
declare void @keep(ptr)
declare void @unknown()
declare void @may_throw() memory(none) willreturn
declare void @may_jump() memory(inaccessiblemem: readwrite) nosync nounwind
declare i32 @setjmp(ptr) returns_twice
declare i32 @personality(...)

; CHECK-LABEL: define {{.*}}@reads_second(
define i64 @reads_second(ptr %p) {
  %second = getelementptr inbounds i8, ptr %p, i64 8
  %v = load i64, ptr %second
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@callee_reads_other_field(
; CHECK: @llvm.memcpy{{.*}}, i64 8, i1 false)
; CHECK-NOT: store i64 1
; CHECK: ret 
define void @callee_reads_other_field(ptr %from) {
  %p = alloca [64 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %p, ptr align 8 %from, i64 64, i1 false)
  store i64 1, ptr %p
  call i64 @reads_second(ptr captures(none) %p)
  ret void
}

; CHECK-LABEL: define {{.*}}@chain_of_copies(
; CHECK-NOT: call void @llvm.memcpy
; CHECK: ret 
define void @chain_of_copies(ptr %from) {
  %p = alloca [64 x i8], align 8
  %q = alloca [64 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %p, ptr align 8 %from, i64 64, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %q, ptr align 8 %p, i64 64, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@lifetime_ends(
; CHECK-NOT: store i64 1
; CHECK: ret 
define void @lifetime_ends() {
  %p = alloca [64 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr %p)
  store i64 1, ptr %p
  call void @llvm.lifetime.end.p0(ptr %p)
  call void @llvm.lifetime.start.p0(ptr %p)
  call void @use(ptr %p)
  ret void
}

; CHECK-LABEL: define {{.*}}@dead_on_unwind(
; CHECK-NOT: store i64 1
; CHECK: ret 
define void @dead_on_unwind(ptr noalias dead_on_unwind %p) {
  store i64 1, ptr %p
  call void @may_throw()
  store i64 2, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@dead_on_return(
; CHECK-NOT: store i64 1
; CHECK: ret 
define void @dead_on_return(ptr noalias dead_on_return %p) {
  store i64 1, ptr %p
  call void @may_throw()
  ret void
}

; CHECK-LABEL: define {{.*}}@seen_on_return(
; CHECK: store i64 1
define void @seen_on_return(ptr noalias dead_on_unwind %p) {
  store i64 1, ptr %p
  call void @may_throw()
  ret void
}

; CHECK-LABEL: define {{.*}}@seen_on_unwind(
; CHECK: store i64 1
define void @seen_on_unwind(ptr noalias %p) {
  store i64 1, ptr %p
  call void @may_throw()
  store i64 2, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@seen_after_longjmp(
; CHECK: store i64 1
define void @seen_after_longjmp(ptr noalias dead_on_return %p) {
  store i64 1, ptr %p
  call void @may_jump()
  ret void
}

; CHECK-LABEL: define {{.*}}@read_in_next_iteration(
; CHECK: store i64 1
define void @read_in_next_iteration(i1 %c) {
  %p = alloca [64 x i8], align 8
  br label %loop
loop:
  call void @use(ptr %p)
  store i64 1, ptr %p
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@escaped(
; CHECK: store i64 1
define void @escaped() {
  %p = alloca [64 x i8], align 8
  call void @keep(ptr %p)
  store i64 1, ptr %p
  call void @unknown()
  ret void
}

; CHECK-LABEL: define {{.*}}@out_of_bounds(
; CHECK: store i64 1
define void @out_of_bounds() {
  %p = alloca [64 x i8], align 8
  %beyond = getelementptr inbounds i8, ptr %p, i64 64
  store i64 1, ptr %beyond
  ret void
}

; CHECK-LABEL: define {{.*}}@may_go_elsewhere(
; CHECK: store i64 1
define void @may_go_elsewhere(ptr %other, i1 %c) {
  %p = alloca [64 x i8], align 8
  %either = select i1 %c, ptr %p, ptr %other
  store i64 1, ptr %either
  ret void
}

; `initializes` promises nothing if the callee unwinds.
; CHECK-LABEL: define {{.*}}@initialized_unless_unwinding(
; CHECK: store i64 1
define void @initialized_unless_unwinding() personality ptr @personality {
  %p = alloca [64 x i8], align 8
  store i64 1, ptr %p
  invoke void @update(ptr initializes((0, 8)) %p) to label %fine unwind label %pad
fine:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @use(ptr %p)
  resume { ptr, i32 } %e
}

; CHECK-LABEL: define {{.*}}@beside_setjmp(
; CHECK: store i64 1
define void @beside_setjmp(ptr %env) {
  %p = alloca [64 x i8], align 8
  call i32 @setjmp(ptr %env)
  call void @use(ptr %p)
  store i64 1, ptr %p
  call void @unknown()
  ret void
}
