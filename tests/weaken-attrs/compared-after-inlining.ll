; RUN: llume-opt -S -passes=weaken-attrs %s | FileCheck %s
; CHECK-DAG: define void @passes_global(ptr %p) [[WIDE:#[0-9]+]]
; CHECK-DAG: define void @gets_global(ptr %p) [[WIDE]]
; CHECK-DAG: define void @loads_global(ptr %p) [[WIDE]]
; CHECK-DAG: define void @global_in_aggregate(ptr %p) [[WIDE]]
; CHECK-DAG: define void @unknown_callee(ptr %p, ptr %callee) [[WIDE]]
; CHECK-DAG: define void @set_by_constructor(ptr %p) [[WIDE]]
; CHECK-DAG: define void @given_as_integer(ptr %p, i64 %q) [[WIDE]]
; CHECK-DAG: define void @compared_as_integer(ptr %p, i64 %q) [[WIDE]]
; CHECK-DAG: define void @given_in_union(ptr %p, i64 %q) [[WIDE]]
; CHECK-DAG: call void @gets_global(ptr %slot) [[WIDE]]
; CHECK-DAG: call void %callee(ptr %slot) [[WIDE]]
; CHECK-DAG: call void @states_nothing(ptr %slot) [[WIDE]]
; CHECK-DAG: define void @no_global(ptr %p, ptr %q) [[NARROW:#[0-9]+]]
; CHECK-DAG: define void @only_null_test(ptr captures(address_is_null) %p) [[NARROW]]
; CHECK-DAG: define void @copy(ptr byval(i32) %p) [[NARROW]]
; CHECK-DAG: define void @constant_global(ptr %p) [[NARROW]]
; CHECK-DAG: define void @narrow_load(ptr %p) [[READS:#[0-9]+]]
; CHECK-DAG: define void @narrow_spill(ptr %p, i32 %q) [[NARROW]]
; CHECK-DAG: define void @only_accessed(ptr %p) [[READS]]
; CHECK-DAG: attributes [[WIDE]] = { memory(write, inaccessiblemem: none,
; CHECK-DAG: attributes [[NARROW]] = { memory(argmem: write) }
; CHECK-DAG: attributes [[READS]] = { memory(read, argmem: write) }
@log = global i32 0
@logs = constant [1 x ptr] [ptr @log]
@default_log = internal global ptr null
@seven = constant i32 7

define i1 @same(ptr %a, ptr %b) memory(none) {
  %same = icmp eq ptr %a, %b
  ret i1 %same
}

define ptr @the_log() memory(none) {
  ret ptr @log
}

; Once the callees are inlined, each of these may compare %p with @log.
define void @passes_global(ptr noalias %p) memory(argmem: write) {
  %same = call i1 @same(ptr %p, ptr @log)
  ret void
}

define void @gets_global(ptr %p) memory(argmem: write) {
  %log = call ptr @the_log()
  %same = icmp eq ptr %p, %log
  ret void
}

define void @loads_global(ptr %p) memory(argmem: write) {
  %log = load ptr, ptr @logs
  %same = icmp eq ptr %p, %log
  ret void
}

define void @global_in_aggregate(ptr %p) memory(argmem: write) {
  %log = extractvalue { ptr, i8 } { ptr @log, i8 0 }, 0
  %same = icmp eq ptr %p, %log
  ret void
}

define void @unknown_callee(ptr %p, ptr %callee) memory(argmem: write) {
  %same = call i1 %callee(ptr %p) memory(none)
  ret void
}

define void @set_by_constructor(ptr %p) memory(argmem: write) {
  %log = load ptr, ptr @default_log
  ret void
}

define void @given_as_integer(ptr %p, i64 %q) memory(argmem: write) {
  %log = inttoptr i64 %q to ptr
  ret void
}

define void @compared_as_integer(ptr %p, i64 %q) memory(argmem: write) {
  %address = ptrtoint ptr %p to i64
  ret void
}

define void @given_in_union(ptr %p, i64 %q) memory(argmem: write) {
  %union = alloca i64
  store i64 %q, ptr %union
  ret void
}

define void @states_nothing(ptr %p) {
  %same = icmp eq ptr %p, @log
  ret void
}

define void @caller(ptr %callee) {
  %slot = alloca i32
  call void @gets_global(ptr %slot) memory(argmem: write)
  call void %callee(ptr %slot) memory(argmem: write)
  call void @states_nothing(ptr %slot) memory(argmem: write)
  ret void
}

; None of these can.
define void @no_global(ptr %p, ptr %q) memory(argmem: write) {
  %same = call i1 @same(ptr %p, ptr %q)
  ret void
}

define void @only_null_test(ptr captures(address_is_null) %p) memory(argmem: write) {
  %log = call ptr @the_log()
  ret void
}

define void @copy(ptr byval(i32) %p) memory(argmem: write) {
  %same = call i1 @same(ptr %p, ptr @log)
  ret void
}

define void @constant_global(ptr %p) memory(argmem: write) {
  %same = call i1 @same(ptr %p, ptr @seven)
  ret void
}

define void @only_accessed(ptr %p) memory(read, argmem: write) {
  %count = load i32, ptr @log
  ret void
}

define void @narrow_load(ptr %p) memory(read, argmem: write) {
  %count = load i32, ptr @default_log
  ret void
}

define void @narrow_spill(ptr %p, i32 %q) memory(argmem: write) {
  %slot = alloca i32
  store i32 %q, ptr %slot
  ret void
}
