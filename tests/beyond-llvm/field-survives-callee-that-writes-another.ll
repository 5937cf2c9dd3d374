; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; @widen writes only bytes 8 to 16 of its argument, so the first word keeps its value across the
; call. That holds for the caller's memory, and for a local that escapes only later.
; CHECK-LABEL: define {{.*}}@through_argument(
; CHECK-NOT: = load
; CHECK: ret i64 3
; CHECK-LABEL: define {{.*}}@escapes_later(
; CHECK-NOT: = load
; CHECK: ret i64 4

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@shared = global [2 x i64] zeroinitializer

define weak void @look(ptr %p) {
  ret void
}

define void @widen(ptr %ring, i64 %by) noinline {
  %at = getelementptr inbounds i8, ptr %ring, i64 8
  %room = load i64, ptr %at
  %more = add i64 %room, %by
  store i64 %more, ptr %at
  ret void
}

define i64 @through_argument(ptr %ring, i64 %by) {
  store i64 3, ptr %ring
  call void @widen(ptr %ring, i64 %by)
  %head = load i64, ptr %ring
  ret i64 %head
}

define i64 @escapes_later(i64 %by) {
  %ring = alloca [2 x i64]
  store i64 4, ptr %ring
  %room = getelementptr inbounds i8, ptr %ring, i64 8
  store i64 0, ptr %room
  call void @widen(ptr %ring, i64 %by)
  %head = load i64, ptr %ring
  call void @look(ptr %ring)
  ret i64 %head
}

define i32 @main() {
  %a = call i64 @through_argument(ptr @shared, i64 9)
  %b = call i64 @escapes_later(i64 9)
  %got = add i64 %a, %b
  %bad = icmp ne i64 %got, 7
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
