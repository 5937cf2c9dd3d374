; RUN: llume-opt -S -verify-each -passes=attributor,instsimplify %s | FileCheck %s
; On one path the result is undef, on the other it is an argument that may be poison.
; Returning the argument on both paths would make the undef path poison, which is worse.
; CHECK-LABEL: define {{.*}}@by_branch(
; CHECK: {{= (phi|select|freeze) |ret i32 (undef|-?[0-9]+)$}}
; CHECK-LABEL: define {{.*}}@by_select(
; CHECK: {{= (phi|select|freeze) |ret i32 (undef|-?[0-9]+)$}}

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @by_branch(i1 noundef %have, i32 %payload) {
entry:
  br i1 %have, label %some, label %join
some:
  br label %join
join:
  %field = phi i32 [ %payload, %some ], [ undef, %entry ]
  ret i32 %field
}

define i32 @by_select(i1 noundef %have, i32 %payload) {
  %chosen = select i1 %have, i32 %payload, i32 undef
  ret i32 %chosen
}
