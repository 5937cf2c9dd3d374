; RUN: llume-opt -S -verify-each -passes=attributor,instsimplify %s | FileCheck %s
; One block is only compared, so it can be given an address of its own.
; CHECK-LABEL: define {{.*}}@twins(
; CHECK: call {{.*}}@malloc(i64 {{(noundef )?}}16)
; CHECK: ret i1 true

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64) nounwind willreturn allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"
declare void @safepoint()

define i1 @twins() {
  %kept = call ptr @malloc(i64 16)
  %spare = call ptr @malloc(i64 8)
  call void @safepoint() [ "deopt"(ptr %kept) ]
  %r = icmp ne ptr %kept, %spare
  ret i1 %r
}
