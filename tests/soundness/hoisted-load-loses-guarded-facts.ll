; RUN: llume-opt -S -verify-each -passes=licm %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The outer load may be hoisted, but its noundef and dereferenceable facts hold only under
; the guard. They must not move with it, and they cannot justify hoisting the inner load.
; CHECK-LABEL: define {{.*}}@gather(
; CHECK-NOT: {{!noundef|!dereferenceable|load i32}}
; CHECK: load {{(<[0-9]+ x )?}}i8

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@never = constant [3 x i8] zeroinitializer
@empty = global ptr null

define i32 @gather(ptr align 8 dereferenceable(8) %holder, ptr %wanted, i64 %n) nofree nosync {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %at = getelementptr inbounds i8, ptr %wanted, i64 %i
  %flag = load i8, ptr %at
  %take = icmp ne i8 %flag, 0
  br i1 %take, label %use, label %latch
use:
  %inner = load ptr, ptr %holder, align 8, !noundef !0, !dereferenceable !1, !align !1
  %v = load i32, ptr %inner, align 4
  br label %latch
latch:
  %part = phi i32 [ %v, %use ], [ 1, %loop ]
  %sum.next = add i32 %sum, %part
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %sum.next
}

define i32 @main() {
  %got = call i32 @gather(ptr @empty, ptr @never, i64 3)
  %bad = icmp ne i32 %got, 3
  %rc = zext i1 %bad to i32
  ret i32 %rc
}

!0 = !{}
!1 = !{i64 4}
