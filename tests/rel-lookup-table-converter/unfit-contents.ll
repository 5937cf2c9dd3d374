; RUN: llume-opt -S -verify-each -passes=rel-lookup-table-converter %s | FileCheck %s
; Each table differs from @converted in one thing about itself or about what it points to.

; CHECK-NOT: i64 sub
; CHECK: @converted = internal constant [8 x i64]{{.*}}
; CHECK-NOT: i64 sub

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

$group = comdat any
@a = internal constant [4 x i8] zeroinitializer

@converted = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_converted(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @converted, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@visible = constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_visible(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @visible, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@mutable = internal global [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_mutable(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @mutable, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@set_from_outside = internal externally_initialized constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_set_from_outside(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @set_from_outside, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@per_thread = internal thread_local constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_per_thread(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @per_thread, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@in_section = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a], section "s"
define ptr @read_in_section(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @in_section, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@in_comdat = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a], comdat($group)
define ptr @read_in_comdat(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @in_comdat, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@in_partition = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a], partition "p"
define ptr @read_in_partition(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @in_partition, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@with_metadata = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a], !type !{i64 0, !"t"}
define ptr @read_with_metadata(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @with_metadata, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@other_address_space = internal addrspace(1) constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_other_address_space(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr addrspace(1) @other_address_space, i64 %i
  %p = load ptr, ptr addrspace(1) %entry
  ret ptr %p
}

@too_few = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr null]
define ptr @read_too_few(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @too_few, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@b = constant i8 0
@to_visible = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @b]
define ptr @read_to_visible(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @to_visible, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

define internal void @function() { ret void }
@of_function = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @function]
define ptr @read_of_function(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @of_function, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@variable = internal global i8 0
@writable_target = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @variable]
define ptr @read_writable_target(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @writable_target, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@c = internal thread_local constant i8 0
@to_thread_local = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @c]
define ptr @read_to_thread_local(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @to_thread_local, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@d = internal constant i8 0, comdat($group)
@to_comdat = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @d]
define ptr @read_to_comdat(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @to_comdat, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@e = internal constant i8 0, partition "p"
@to_partition = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @e]
define ptr @read_to_partition(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @to_partition, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@f = internal alias i8, ptr @a
@to_alias = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @f]
define ptr @read_to_alias(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @to_alias, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@before_target = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr getelementptr (i8, ptr @a, i64 -1)]
define ptr @read_before_target(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @before_target, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@beyond_target = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr getelementptr (i8, ptr @a, i64 5)]
define ptr @read_beyond_target(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @beyond_target, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@to_integer = internal constant [9 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr inttoptr (i64 1 to ptr)]
define ptr @read_to_integer(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @to_integer, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@to_itself = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @to_itself]
define ptr @read_to_itself(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @to_itself, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@nested_deeply = internal constant { { { { { { { { { { { { { { { [1 x [8 x ptr]] } } } } } } } } } } } } } } } {
  { { { { { { { { { { { { { { [1 x [8 x ptr]] } } } } } } } } } } } } } } {
  { { { { { { { { { { { { { [1 x [8 x ptr]] } } } } } } } } } } } } } {
  { { { { { { { { { { { { [1 x [8 x ptr]] } } } } } } } } } } } } {
  { { { { { { { { { { { [1 x [8 x ptr]] } } } } } } } } } } } {
  { { { { { { { { { { [1 x [8 x ptr]] } } } } } } } } } } {
  { { { { { { { { { [1 x [8 x ptr]] } } } } } } } } } {
  { { { { { { { { [1 x [8 x ptr]] } } } } } } } } {
  { { { { { { { [1 x [8 x ptr]] } } } } } } } {
  { { { { { { [1 x [8 x ptr]] } } } } } } {
  { { { { { [1 x [8 x ptr]] } } } } } {
  { { { { [1 x [8 x ptr]] } } } } {
  { { { [1 x [8 x ptr]] } } } {
  { { [1 x [8 x ptr]] } } {
  { [1 x [8 x ptr]] } {
  [1 x [8 x ptr]] [[8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]] } } } } } } } } } } } } } } }
define ptr @read_nested_deeply(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @nested_deeply, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

@in_vector = internal constant { <8 x ptr> } { <8 x ptr> <ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a> }
define ptr @read_in_vector(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @in_vector, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
