; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; The store is in one callee and the load in another. The block is too big for the stack.
; CHECK-LABEL: define {{.*}}@handle_id(
; CHECK: ret i32 77

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @aligned_alloc(i64, i64)
declare void @free(ptr)

define internal void @open(ptr %state) noinline {
  %id = getelementptr inbounds i8, ptr %state, i64 64
  store i32 77, ptr %id
  ret void
}

define internal i32 @id_of(ptr %state) noinline {
  %id = getelementptr inbounds i8, ptr %state, i64 64
  %v = load i32, ptr %id
  ret i32 %v
}

define i32 @handle_id() {
  %state = call ptr @aligned_alloc(i64 64, i64 1048576)
  call void @open(ptr %state)
  %v = call i32 @id_of(ptr %state)
  call void @free(ptr %state)
  ret i32 %v
}
