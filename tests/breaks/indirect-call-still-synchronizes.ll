; RUN: llume-opt -S -verify-each -passes=attributor,licm %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; Both possible callees touch only their argument, but wait for another thread, which writes
; @data meanwhile. The call through the table orders memory as a call by name would, so
; the load stays in the loop.
; CHECK-LABEL: define {{.*}}@main(
; CHECK: call void %meet(
; CHECK-NEXT: load i32, ptr @data

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@turn = global i32 0
@data = global i32 0
@kind = global i64 0
@table = internal constant [2 x ptr] [ptr @meet_a, ptr @meet_b]

declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)

define internal void @meet_a(ptr %turn) noinline nounwind memory(argmem: readwrite) {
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

define internal void @meet_b(ptr %turn) noinline nounwind memory(argmem: readwrite) {
entry:
  store atomic i32 1, ptr %turn seq_cst, align 4
  br label %wait
wait:
  %now = load atomic i32, ptr %turn seq_cst, align 4
  %back = icmp eq i32 %now, 0
  br i1 %back, label %done, label %wait
done:
  ret void
}

define ptr @partner(ptr %unused) {
entry:
  br label %wait
wait:
  %value = phi i32 [ 1, %entry ], [ %value, %wait ], [ %next, %write ]
  %now = load atomic i32, ptr @turn acquire, align 4
  %mine = icmp eq i32 %now, 1
  br i1 %mine, label %write, label %wait
write:
  store i32 %value, ptr @data
  store atomic i32 0, ptr @turn release, align 4
  %next = add i32 %value, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %wait, label %done
done:
  ret ptr null
}

define i32 @main() {
entry:
  %thread = alloca i64
  call i32 @pthread_create(ptr %thread, ptr null, ptr @partner, ptr null)
  %kind = load volatile i64, ptr @kind
  %slot = getelementptr inbounds ptr, ptr @table, i64 %kind
  %meet = load ptr, ptr %slot
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  call void %meet(ptr @turn)
  %seen = load i32, ptr @data
  %total = add i32 %sum, %seen
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  %id = load i64, ptr %thread
  call i32 @pthread_join(i64 %id, ptr null)
  %bad = icmp ne i32 %total, 6
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
