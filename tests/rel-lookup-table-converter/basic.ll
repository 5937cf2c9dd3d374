; RUN: llume-opt -S -verify-each -passes=rel-lookup-table-converter %s | FileCheck %s
; The pointers of a constant table become distances from it.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@a = internal constant [4 x i8] zeroinitializer

; CHECK: @plain = internal constant [8 x i64] [i64 sub (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr @plain to i64)),
; CHECK: @with_null = internal constant [9 x i64] [{{.*}}, i64 1]
; CHECK: @just_past = internal constant [8 x i64]
; CHECK: @walked = internal constant [8 x i64]
; CHECK: @selected = internal constant [8 x i64]
; CHECK: @one_field = internal constant [8 x { i64, ptr }]
@plain = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
@with_null = internal constant [9 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr null]
@just_past = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr getelementptr (i8, ptr @a, i64 4)]
@walked = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
@selected = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
@one_field = internal constant [8 x { ptr, ptr }] [
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a },
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a },
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a },
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a }]

; CHECK-LABEL: define ptr @read_plain(
; CHECK: [[DISTANCE:%.+]] = load i64, ptr %entry, align 8{{$}}
; CHECK-NEXT: [[ADDRESS:%.+]] = add i64 [[DISTANCE]], ptrtoint (ptr @plain to i64)
; CHECK-NEXT: [[P:%.+]] = inttoptr i64 [[ADDRESS]] to ptr
; CHECK-NEXT: ret ptr [[P]]
define ptr @read_plain(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @plain, i64 %i
  %p = load ptr, ptr %entry, !nonnull !{}
  ret ptr %p
}

; CHECK-LABEL: define ptr @read_with_null(
; CHECK: [[DISTANCE:%.+]] = load i64, ptr %entry
; CHECK: [[P:%.+]] = inttoptr
; CHECK-NEXT: [[IS_NULL:%.+]] = icmp eq i64 [[DISTANCE]], 1
; CHECK-NEXT: select i1 [[IS_NULL]], ptr null, ptr [[P]]
define ptr @read_with_null(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @with_null, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

define ptr @read_just_past(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @just_past, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

; CHECK-LABEL: define ptr @read_walked(
; CHECK: load i64, ptr %entry
define ptr @read_walked(ptr %end) {
start:
  br label %loop
loop:
  %entry = phi ptr [ @walked, %start ], [ %next, %loop ]
  %p = load ptr, ptr %entry
  %next = getelementptr inbounds ptr, ptr %entry, i64 1
  %is_last = icmp eq ptr %next, %end
  br i1 %is_last, label %done, label %loop
done:
  ret ptr %p
}

define ptr @read_selected(i64 %i, i1 %c) {
  %entry = getelementptr inbounds ptr, ptr @selected, i64 %i
  %either = select i1 %c, ptr %entry, ptr poison
  %p = load ptr, ptr %either
  ret ptr %p
}

; The field that is copied out keeps its pointers.
; CHECK-LABEL: define ptr @read_one_field(
; CHECK: load i64, ptr %entry
define ptr @read_one_field(i64 %i, ptr %out) {
  %entry = getelementptr inbounds { ptr, ptr }, ptr @one_field, i64 %i
  %p = load ptr, ptr %entry
  %second = getelementptr inbounds i8, ptr %entry, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %second, i64 8, i1 false)
  ret ptr %p
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
