; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; An internal function handed to the thread library runs while the caller waits. The
; caller's store is read by that thread, and the caller's load sees that thread's store.
; CHECK-LABEL: define {{.*}}@round_trip(
; CHECK: call {{.*}}@pthread_join(
; CHECK-NOT: ret i32 {{(%job|-?[0-9]+|undef|poison)$}}
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@mailbox = internal global i32 0

declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)

define internal ptr @worker(ptr %unused) {
  %in = load i32, ptr @mailbox
  %out = mul i32 %in, 3
  store i32 %out, ptr @mailbox
  ret ptr null
}

define i32 @round_trip(i32 %job) norecurse {
  %handle = alloca i64
  store i32 %job, ptr @mailbox
  %made = call i32 @pthread_create(ptr %handle, ptr null, ptr @worker, ptr null)
  %id = load i64, ptr %handle
  %joined = call i32 @pthread_join(i64 %id, ptr null)
  %answer = load i32, ptr @mailbox
  ret i32 %answer
}

define i32 @main() {
  %got = call i32 @round_trip(i32 14)
  %bad = icmp ne i32 %got, 42
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
