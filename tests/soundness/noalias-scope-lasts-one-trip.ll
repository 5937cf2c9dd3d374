; RUN: llume-opt -S -verify-each -passes=licm %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The scope is declared inside the loop, so it separates the accesses within one trip only.
; One trip stores and the next loads the same cell: the load cannot move above the loop.
; CHECK-LABEL: define {{.*}}@write_then_read(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@cell = global i32 5
@plan = constant [2 x i8] [i8 0, i8 1]

declare void @llvm.experimental.noalias.scope.decl(metadata)

define i32 @write_then_read(ptr %dst, ptr %wanted, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %at = getelementptr inbounds i8, ptr %wanted, i64 %i
  %flag = load i8, ptr %at
  %take = icmp ne i8 %flag, 0
  br i1 %take, label %use, label %write
use:
  %v = load i32, ptr @cell, !alias.scope !2
  br label %latch
write:
  store i32 33, ptr %dst, !noalias !2
  br label %latch
latch:
  %seen = phi i32 [ %v, %use ], [ 0, %write ]
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %seen
}

define i32 @main() {
  %got = call i32 @write_then_read(ptr @cell, ptr @plan, i64 2)
  %bad = icmp ne i32 %got, 33
  %rc = zext i1 %bad to i32
  ret i32 %rc
}

!0 = distinct !{!0, !"trip domain"}
!1 = distinct !{!1, !0, !"trip scope"}
!2 = !{!1}
