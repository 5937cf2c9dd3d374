; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; What is read from these internal variables decides only what is written back to them. Nothing
; else can observe either, so their loads and stores can go.
; CHECK-LABEL: define {{.*}}@count(
; CHECK-NOT: store
; CHECK-LABEL: define {{.*}}@once(
; CHECK-NOT: store
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@hits = internal global i64 0
@started = internal global i32 0

define void @count() {
  %n = load i64, ptr @hits
  %more = add i64 %n, 1
  store i64 %more, ptr @hits
  ret void
}

define void @once() {
entry:
  %flag = load i32, ptr @started
  %first = icmp eq i32 %flag, 0
  br i1 %first, label %mark, label %done
mark:
  store i32 1, ptr @started
  br label %done
done:
  ret void
}

define i32 @main() {
  call void @count()
  call void @once()
  ret i32 0
}
