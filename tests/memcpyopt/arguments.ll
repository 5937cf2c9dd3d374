; RUN: llume-opt -S -verify-each -passes=memcpyopt %s | FileCheck %s
; A value is built in the memory of an argument.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @release(ptr captures(none)) nounwind willreturn

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @make(ptr writeonly captures(none)) memory(argmem: write) nosync nofree nounwind willreturn
declare void @use(ptr readonly captures(none)) memory(argmem: read, inaccessiblemem: readwrite) nosync nofree nounwind willreturn
declare void @update(ptr captures(none)) nofree
declare void @keep(ptr)
declare void @may_throw() memory(none) willreturn
declare void @may_jump() memory(inaccessiblemem: readwrite) nosync nounwind
declare i32 @setjmp(ptr) returns_twice

; CHECK-LABEL: define {{.*}}@result(
; CHECK-NOT: alloca
; CHECK: @make(ptr %out)
; CHECK-NOT: call void @llvm.memcpy
; CHECK: ret 
define void @result(ptr noalias writable dead_on_unwind align 8 dereferenceable(16) %out) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  call void @may_throw()
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@by_value(
; CHECK-NEXT: @update(ptr %own)
define void @by_value(ptr byval([16 x i8]) align 8 %own) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %own, i64 16, i1 false)
  call void @update(ptr %a)
  ret void
}

; The only caller passes a new slot, so the other path may leave anything, and `longjmp` takes the slot away.
; CHECK-LABEL: define {{.*}}@all_callers_known(
; CHECK: @update(ptr %out)
; CHECK-NOT: call void @llvm.memcpy
; CHECK: ret 
define internal void @all_callers_known(ptr noalias writable dead_on_unwind align 8 dereferenceable(16) %out, i1 %c) {
  %a = alloca [16 x i8], align 8
  call void @update(ptr %a)
  br i1 %c, label %copy, label %skip
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  br label %done
skip:
  br label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@caller_has_contents(
; CHECK: call void @llvm.memcpy
define internal void @caller_has_contents(ptr noalias writable dead_on_unwind align 8 dereferenceable(16) %out, i1 %c) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  br i1 %c, label %copy, label %skip
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  br label %done
skip:
  br label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@caller_has_setjmp(
; CHECK: call void @llvm.memcpy
define internal void @caller_has_setjmp(ptr noalias writable dead_on_unwind align 8 dereferenceable(16) %out) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  call void @may_jump()
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@caller(
define void @caller(i1 %c) {
  %a = alloca [16 x i8], align 8
  call void @all_callers_known(ptr %a, i1 %c)
  call void @caller_has_contents(ptr %a, i1 %c)
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@jumping_caller(
define void @jumping_caller(ptr %env) {
  %a = alloca [16 x i8], align 8
  call i32 @setjmp(ptr %env)
  call void @use(ptr %a)
  call void @caller_has_setjmp(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@seen_after_longjmp(
; CHECK: call void @llvm.memcpy
define void @seen_after_longjmp(ptr noalias writable dead_on_unwind align 8 dereferenceable(16) %out) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  call void @may_jump()
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@seen_after_unwinding(
; CHECK: call void @llvm.memcpy
define void @seen_after_unwinding(ptr noalias writable align 8 dereferenceable(16) %out) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  call void @may_throw()
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@may_alias(
; CHECK: call void @llvm.memcpy
define void @may_alias(ptr writable align 8 dereferenceable(16) %out, ptr %other) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  call void @use(ptr %other)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@not_writable(
; CHECK: call void @llvm.memcpy
define void @not_writable(ptr noalias align 8 dereferenceable(16) %out) {
  %a = alloca [16 x i8], align 8
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@too_small(
; CHECK: call void @llvm.memcpy
define void @too_small(ptr noalias writable dead_on_unwind align 8 dereferenceable(16) %out) {
  %a = alloca [24 x i8], align 8
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@less_aligned(
; CHECK: call void @llvm.memcpy
define void @less_aligned(ptr noalias writable dead_on_unwind align 8 dereferenceable(16) %out) {
  %a = alloca [16 x i8], align 16
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@argument_escapes(
; CHECK: call void @llvm.memcpy
define void @argument_escapes(ptr noalias writable dead_on_unwind align 8 dereferenceable(16) %out) {
  %a = alloca [16 x i8], align 8
  call void @keep(ptr %out)
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr align 8 %a, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@argument_freed(
; CHECK: call void @llvm.memcpy
define void @argument_freed(ptr noalias writable dead_on_return align 8 dereferenceable(16) %own) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %own, i64 16, i1 false)
  call void @release(ptr %own)
  call void @make(ptr %a)
  call void @use(ptr %a)
  ret void
}
