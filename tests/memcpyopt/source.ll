; RUN: llume-opt -S -verify-each -passes=memcpyopt %s | FileCheck %s
; The source of a copy is read in place of the copy.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @reads_and_more(ptr readonly captures(none))

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @use(ptr readonly captures(none)) memory(argmem: read, inaccessiblemem: readwrite) nosync nofree nounwind willreturn
declare void @free(ptr) nounwind

; CHECK-LABEL: define {{.*}}@passed_on(
; CHECK-NOT: call void @llvm.memcpy
; CHECK: @use(ptr %from)
define void @passed_on(ptr %from) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@variable_index(
; CHECK-NOT: call void @llvm.memcpy
; CHECK: getelementptr inbounds i8, ptr %from, i64 %i
; CHECK-NEXT: load i64, ptr %at, align 2
define i64 @variable_index(ptr %from, i64 %i) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr align 2 %from, i64 16, i1 false)
  %at = getelementptr inbounds i8, ptr %a, i64 %i
  %v = load i64, ptr %at, align 8
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@chain(
; CHECK-NOT: call void @llvm.memcpy
; CHECK: @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %from
; CHECK-NEXT: ret
define void @chain(ptr %from, ptr noalias %to) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %b, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define {{.*}}@source_written(
; CHECK: @use(ptr %a)
define void @source_written(ptr %from) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  store i8 0, ptr %from
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@source_freed(
; CHECK: @use(ptr %a)
define void @source_freed(ptr %from) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  call void @free(ptr %from)
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@other_thread_may_write(
; CHECK: @use(ptr %a)
define void @other_thread_may_write(ptr %from) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  fence acquire
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@reader_may_write_source(
; CHECK: @reads_and_more(ptr %a)
define void @reader_may_write_source(ptr %from) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  call void @reads_and_more(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@written_in_loop(
; CHECK: @use(ptr %a)
define void @written_in_loop(ptr %from, i1 %c) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  br label %loop
loop:
  call void @use(ptr %a)
  store i8 0, ptr %from
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@copy_is_written(
; CHECK: @use(ptr %a)
define void @copy_is_written(ptr %from) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  store i8 0, ptr %a
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@address_observed(
; CHECK: @use(ptr %a)
define i1 @address_observed(ptr %from) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  call void @use(ptr %a)
  %same = icmp eq ptr %a, %from
  ret i1 %same
}

; CHECK-LABEL: define {{.*}}@not_always_copied(
; CHECK: @use(ptr %a)
define void @not_always_copied(ptr %from, i1 %c) {
  %a = alloca [16 x i8], align 8
  br i1 %c, label %copy, label %join
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  br label %join
join:
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@partly_copied(
; CHECK: @use(ptr %a)
define void @partly_copied(ptr %from) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 8, i1 false)
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@less_aligned(
; CHECK: @use(ptr %a)
define void @less_aligned(ptr %from) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %from, i64 16, i1 false)
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@may_overlap(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %a
define void @may_overlap(ptr %from, ptr %to) {
  %a = alloca [16 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %a, i64 16, i1 false)
  ret void
}
