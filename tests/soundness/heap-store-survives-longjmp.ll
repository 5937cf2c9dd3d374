; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The heap store made just before longjmp is read after setjmp returns a second time,
; though no control-flow edge shows it. It is not dead, and the first value is stale.
; CHECK-LABEL: define {{.*}}@attempt(
; CHECK-NOT: ret i32 {{(1|undef|poison)$}}
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@resume_point = global [64 x i64] zeroinitializer, align 16

declare noalias ptr @malloc(i64)
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn

define i32 @attempt(i32 %code) noinline {
entry:
  %status = call ptr @malloc(i64 4)
  store i32 1, ptr %status
  %pass = call i32 @_setjmp(ptr @resume_point) returns_twice
  %first = icmp eq i32 %pass, 0
  br i1 %first, label %work, label %recover
work:
  store i32 %code, ptr %status
  call void @longjmp(ptr @resume_point, i32 1)
  unreachable
recover:
  %seen = load i32, ptr %status
  ret i32 %seen
}

define i32 @main() {
  %got = call i32 @attempt(i32 64)
  %bad = icmp ne i32 %got, 64
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
