; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; `fscanf` is a cancellation point, and glibc does not declare it `nothrow`. A thread that
; is cancelled in it unwinds, and the cleanup must run.
; CHECK-LABEL: define {{.*}}@reader(
; CHECK: invoke {{.*}}@__isoc99_fscanf(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@format = constant [3 x i8] c"%d\00"
@mode = constant [2 x i8] c"r\00"
@status = global i32 1

declare i32 @__isoc99_fscanf(ptr, ptr, ...)
declare ptr @fdopen(i32, ptr) nounwind
declare i32 @pipe(ptr) nounwind
declare i64 @pthread_self() nounwind
declare i32 @pthread_cancel(i64) nounwind
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)
declare i32 @__gxx_personality_v0(...)

define ptr @reader(ptr %stream) uwtable personality ptr @__gxx_personality_v0 {
  %number = alloca i32
  %self = call i64 @pthread_self()
  call i32 @pthread_cancel(i64 %self)
  invoke i32 (ptr, ptr, ...) @__isoc99_fscanf(ptr %stream, ptr @format, ptr %number) to label %done unwind label %cleanup
done:
  ret ptr null
cleanup:
  %pad = landingpad { ptr, i32 } cleanup
  store i32 0, ptr @status
  resume { ptr, i32 } %pad
}

define i32 @main() {
  %ends = alloca [2 x i32]
  %thread = alloca i64
  call i32 @pipe(ptr %ends)
  %end = load i32, ptr %ends
  %stream = call ptr @fdopen(i32 %end, ptr @mode)
  call i32 @pthread_create(ptr %thread, ptr null, ptr @reader, ptr %stream)
  %id = load i64, ptr %thread
  call i32 @pthread_join(i64 %id, ptr null)
  %rc = load i32, ptr @status
  ret i32 %rc
}
