; RUN: llume-opt -S -verify-each -passes=instsimplify %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; `aligned_alloc` must give null for an alignment that is not valid. So a block that is only
; compared cannot be taken for a success unless its alignment is known to be valid.
; CHECK-LABEL: define {{.*}}@main(
; CHECK: icmp ne ptr %block, null

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alignment = global i64 -1

declare noalias ptr @aligned_alloc(i64, i64)

define i32 @main() {
  %alignment = load volatile i64, ptr @alignment
  %block = call ptr @aligned_alloc(i64 %alignment, i64 16)
  %bad = icmp ne ptr %block, null
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
