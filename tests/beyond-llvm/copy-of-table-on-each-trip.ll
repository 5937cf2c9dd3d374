; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; Each trip copies the whole table to read one byte of it, at a varying index. Nothing writes the
; table in between, so the byte can be read where it is, and the copy is dead.
; CHECK-LABEL: define {{.*}}@last_set(
; CHECK-NOT: call {{.*}}@llvm.mem
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@flags = global [900 x i8] zeroinitializer

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

define i64 @last_set(ptr %table, i64 %n) {
entry:
  %copy = alloca [900 x i8]
  br label %test
test:
  %i = phi i64 [ %n, %entry ], [ %below, %trip ]
  %below = add i64 %i, -1
  %at.start = icmp eq i64 %below, 0
  br i1 %at.start, label %done, label %trip
trip:
  call void @llvm.lifetime.start.p0(ptr %copy)
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %table, i64 900, i1 false)
  %at = getelementptr inbounds i8, ptr %copy, i64 %below
  %flag = load i8, ptr %at
  call void @llvm.lifetime.end.p0(ptr %copy)
  %clear = icmp eq i8 %flag, 0
  br i1 %clear, label %test, label %done
done:
  ret i64 %below
}

define i32 @main() {
  store i8 1, ptr getelementptr inbounds (i8, ptr @flags, i64 70)
  %got = call i64 @last_set(ptr @flags, i64 900)
  %bad = icmp ne i64 %got, 70
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
