; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; @request publishes %out and calls a function that touches only its argument but is not
; `nosync`. Another thread writes through the copy of %out meanwhile, so the parameter is
; neither `readnone` nor `readonly`.
; CHECK-LABEL: define {{.*}}@request(
; CHECK-NOT: {{read(none|only)[^,]*%out}}
; CHECK: ret void

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@channel = global { ptr, i32 } zeroinitializer

declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)

define void @meet(ptr %turn) noinline nounwind memory(argmem: readwrite) {
entry:
  store atomic i32 1, ptr %turn release, align 4
  br label %wait
wait:
  %now = load atomic i32, ptr %turn acquire, align 4
  %back = icmp eq i32 %now, 0
  br i1 %back, label %done, label %wait
done:
  ret void
}

define void @request(ptr %channel, ptr %out) noinline {
  store ptr %out, ptr %channel
  %turn = getelementptr inbounds i8, ptr %channel, i64 8
  call void @meet(ptr %turn)
  ret void
}

define ptr @server(ptr %channel) {
entry:
  %turn = getelementptr inbounds i8, ptr %channel, i64 8
  br label %wait
wait:
  %now = load atomic i32, ptr %turn acquire, align 4
  %mine = icmp eq i32 %now, 1
  br i1 %mine, label %answer, label %wait
answer:
  %out = load ptr, ptr %channel
  store i32 42, ptr %out
  store atomic i32 0, ptr %turn release, align 4
  ret ptr null
}

define i32 @main() {
  %thread = alloca i64
  %reply = alloca i32
  call i32 @pthread_create(ptr %thread, ptr null, ptr @server, ptr @channel)
  store i32 0, ptr %reply
  call void @request(ptr @channel, ptr %reply)
  %got = load i32, ptr %reply
  %id = load i64, ptr %thread
  call i32 @pthread_join(i64 %id, ptr null)
  %bad = icmp ne i32 %got, 42
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
