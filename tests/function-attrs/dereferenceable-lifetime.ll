; RUN: llume-opt -S -passes=function-attrs %s | FileCheck %s
; LLVM takes `dereferenceable` to hold for a whole body, so it is written only where the memory lasts.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@table = global [4 x i64] zeroinitializer
@per_thread = thread_local global i64 0

declare ptr @malloc(i64)
declare void @unknown()
declare void @wait_only() nofree nounwind willreturn
declare void @grow(ptr) nofree nosync nounwind willreturn

; CHECK: define i32 @frees_nothing({{.*}}dereferenceable(4) %p)
define i32 @frees_nothing(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: define i32 @calls_unknown_code(
; CHECK-NOT: dereferenceable
; CHECK-SAME: {
define i32 @calls_unknown_code(ptr %p) {
  %v = load i32, ptr %p
  call void @unknown()
  ret i32 %v
}

; CHECK-LABEL: define i32 @lets_a_thread_free(
; CHECK-NOT: dereferenceable
; CHECK-SAME: {
define i32 @lets_a_thread_free(ptr %p) {
  %v = load i32, ptr %p
  call void @wait_only()
  ret i32 %v
}

; Its caller's stack slot outlives any call.
; CHECK: define internal i32 @gets_a_local({{.*}}dereferenceable(8) %p)
define internal i32 @gets_a_local(ptr %p) {
  call void @unknown()
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @passes_a_local() {
  %local = alloca i64
  %v = call i32 @gets_a_local(ptr %local)
  ret i32 %v
}

; The caller may free the result.
; CHECK-NOT: dereferenceable
; CHECK-LABEL: @returns_heap(
define ptr @returns_heap() {
  %p = call ptr @malloc(i64 16)
  ret ptr %p
}

; CHECK-NOT: dereferenceable
; CHECK-LABEL: @returns_argument(
define ptr @returns_argument(ptr %p) {
  store i32 0, ptr %p
  ret ptr %p
}

; CHECK: define {{.*}}dereferenceable(32) ptr @returns_global(
define ptr @returns_global() {
  ret ptr @table
}

; CHECK-NOT: dereferenceable
; CHECK-LABEL: @returns_thread_local(
define ptr @returns_thread_local() {
  ret ptr @per_thread
}

; The second page may have been unmapped, though the first is still there.
; CHECK: define {{.*}}@gets_a_shrunk_mapping({{.*}}dereferenceable(1) %p)
define internal i1 @gets_a_shrunk_mapping(ptr %p) {
  %is_null = icmp eq ptr %p, null
  ret i1 %is_null
}

define i1 @shrinks(ptr %p) {
  %second = getelementptr inbounds i8, ptr %p, i64 4096
  store i8 0, ptr %second
  call void @unknown()
  store i8 0, ptr %p
  %r = call i1 @gets_a_shrunk_mapping(ptr %p)
  ret i1 %r
}

; The bytes may be mapped only by the call.
; CHECK-LABEL: define i32 @grows_first(
; CHECK-NOT: dereferenceable
; CHECK-SAME: {
define i32 @grows_first(ptr %p) {
  call void @grow(ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}
