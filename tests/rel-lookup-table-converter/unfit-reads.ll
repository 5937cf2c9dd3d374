; RUN: llume-opt -S -verify-each -passes=rel-lookup-table-converter %s | FileCheck %s
; Each table differs from @converted in one thing about how it is used.

; CHECK-NOT: i64 sub
; CHECK: @converted = internal constant [8 x i64]{{.*}}
; CHECK-NOT: i64 sub

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@a = internal constant [4 x i8] zeroinitializer
declare void @keep(ptr, ptr)

@converted = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_converted(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @converted, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@in_initializer = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_in_initializer(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @in_initializer, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}
@holder = global ptr @in_initializer

@stored = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_stored(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @stored, i64 %i
  %p = load ptr, ptr %entry
  store ptr %entry, ptr @holder
  ret ptr %p
}

@passed = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_passed(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @passed, i64 %i
  %p = load ptr, ptr %entry
  call void @keep(ptr %entry, ptr null)
  ret ptr %p
}

@passed_second = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_passed_second(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @passed_second, i64 %i
  %p = load ptr, ptr %entry
  call void @keep(ptr null, ptr %entry)
  ret ptr %p
}

@as_address = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_as_address(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @as_address, i64 %i
  %p = load ptr, ptr %entry
  ptrtoint ptr %entry to i64
  ret ptr %p
}

@vector_of_entries = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_vector_of_entries(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @vector_of_entries, i64 %i
  %p = load ptr, ptr %entry
  getelementptr ptr, ptr %entry, <2 x i64> zeroinitializer
  ret ptr %p
}

@unoptimized = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_unoptimized(i64 %i) noinline optnone {
  %entry = getelementptr inbounds ptr, ptr @unoptimized, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@volatile = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_volatile(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @volatile, i64 %i
  %p = load volatile ptr, ptr %entry
  ret ptr %p
}

@atomic = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_atomic(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @atomic, i64 %i
  %p = load atomic ptr, ptr %entry acquire, align 8
  ret ptr %p
}

@as_integer = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_as_integer(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @as_integer, i64 %i
  %p = load ptr, ptr %entry
  load i64, ptr %entry
  ret ptr %p
}

@in_part = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_in_part(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @in_part, i64 %i
  %p = load ptr, ptr %entry
  load i8, ptr @in_part
  ret ptr %p
}

@straddled = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_straddled(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @straddled, i64 %i
  %p = load ptr, ptr %entry
  load ptr, ptr getelementptr (i8, ptr @straddled, i64 4)
  ret ptr %p
}

@many_loads = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_many_loads(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @many_loads, i64 %i
  %p = load ptr, ptr %entry
  load ptr, ptr %entry
  load ptr, ptr %entry
  load ptr, ptr %entry
  load ptr, ptr %entry
  ret ptr %p
}

@selected_with_other = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_selected_with_other(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @selected_with_other, i64 %i
  %p = load ptr, ptr %entry
  select i1 true, ptr %entry, ptr @a
  ret ptr %p
}

@merged_with_other = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_merged_with_other(i64 %i, i1 %c) {
start:
  %entry = getelementptr inbounds ptr, ptr @merged_with_other, i64 %i
  br i1 %c, label %other, label %read
other:
  br label %read
read:
  %either = phi ptr [ %entry, %start ], [ @a, %other ]
  %p = load ptr, ptr %either
  ret ptr %p
}

@copy_overlaps = internal constant [8 x { ptr, ptr }] [
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a },
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a },
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a },
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a }]
define ptr @read_copy_overlaps(i64 %i) {
  %entry = getelementptr inbounds { ptr, ptr }, ptr @copy_overlaps, i64 %i
  %p = load ptr, ptr %entry
  %second = getelementptr inbounds i8, ptr %entry, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr @holder, ptr %second, i64 9, i1 false)
  ret ptr %p
}

@copy_of_unknown_length = internal constant [8 x { ptr, ptr }] [
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a },
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a },
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a },
  { ptr, ptr } { ptr @a, ptr @a }, { ptr, ptr } { ptr @a, ptr @a }]
define ptr @read_copy_of_unknown_length(i64 %i) {
  %entry = getelementptr inbounds { ptr, ptr }, ptr @copy_of_unknown_length, i64 %i
  %p = load ptr, ptr %entry
  %second = getelementptr inbounds i8, ptr %entry, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr @holder, ptr %second, i64 %i, i1 false)
  ret ptr %p
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
