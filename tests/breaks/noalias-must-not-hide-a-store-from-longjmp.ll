; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; @bail leaves by longjmp, and @main then reads what @work stored before the call. LLVM's dead-store
; elimination takes a nounwind call to return: once %state is noalias, it drops that store. So an
; argument that is written ahead of a call that may longjmp must not gain noalias, or the result
; must keep the store safe in some other way. main has to return 0 after LLVM's -O2 as well.
; CHECK-LABEL: define {{.*}}@work(
; CHECK-NOT: noalias
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@resume_point = internal global [64 x i64] zeroinitializer, align 16
@failing = global i32 1

declare i32 @_setjmp(ptr) nounwind returns_twice
declare void @longjmp(ptr, i32) noreturn nounwind

define internal void @bail(i32 %fail) noinline nounwind {
entry:
  %leave = icmp ne i32 %fail, 0
  br i1 %leave, label %jump, label %done
jump:
  call void @longjmp(ptr @resume_point, i32 1)
  unreachable
done:
  ret void
}

define internal void @work(ptr %state, i32 %fail) noinline nounwind {
  store i32 1, ptr %state
  call void @bail(i32 %fail)
  store i32 2, ptr %state
  ret void
}

define internal void @protect(ptr %state, i32 %fail) noinline nounwind {
entry:
  %again = call i32 @_setjmp(ptr @resume_point) returns_twice
  %first = icmp eq i32 %again, 0
  br i1 %first, label %run, label %done
run:
  call void @work(ptr %state, i32 %fail)
  br label %done
done:
  ret void
}

define i32 @main() {
  %state = alloca i32
  store i32 0, ptr %state
  %fail = load volatile i32, ptr @failing
  call void @protect(ptr %state, i32 %fail)
  %got = load i32, ptr %state
  %bad = icmp ne i32 %got, 1
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
