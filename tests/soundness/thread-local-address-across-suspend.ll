; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; A coroutine may resume on another thread, so the address of a thread-local variable is
; not loop invariant. It must be computed again after each suspension.
; CHECK-LABEL: define {{.*}}@pump(
; CHECK: call i8 @llvm.coro.suspend(
; CHECK: call {{.*}}@llvm.threadlocal.address

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@per_thread = thread_local global i32 0

declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare void @llvm.coro.end(ptr, i1, token)
declare ptr @llvm.threadlocal.address.p0(ptr)
declare void @report(ptr)

define ptr @pump(ptr %frame) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %self = call ptr @llvm.coro.begin(token %id, ptr %frame)
  br label %park
park:
  %why = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %why, label %leave [ i8 0, label %awake
                                 i8 1, label %leave ]
awake:
  %mine = call ptr @llvm.threadlocal.address.p0(ptr @per_thread)
  call void @report(ptr %mine)
  br label %park
leave:
  call void @llvm.coro.end(ptr %self, i1 false, token none)
  ret ptr %self
}
