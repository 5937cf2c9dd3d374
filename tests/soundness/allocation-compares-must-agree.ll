; RUN: llume-opt -S -verify-each -passes=instsimplify %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; A fresh block is compared twice with the same stale address. The optimizer may decide
; that they differ, but then for both compares: folding one and running the other lets
; the program see equal and unequal at once.
; CHECK-LABEL: define {{.*}}@answers_differ(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@last_seen = global ptr null

declare noalias ptr @malloc(i64) nounwind allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"
declare void @free(ptr allocptr captures(none)) nounwind allockind("free") "alloc-family"="malloc"

define i1 @answers_differ() noinline {
  %block = call ptr @malloc(i64 72)
  %known = load ptr, ptr @last_seen, !nonnull !0
  %plain = load ptr, ptr @last_seen
  %hit1 = icmp eq ptr %block, %known
  %hit2 = icmp eq ptr %block, %plain
  %differ = xor i1 %hit1, %hit2
  ret i1 %differ
}

define i32 @main() {
  %old = call ptr @malloc(i64 72)
  store ptr %old, ptr @last_seen
  call void @free(ptr %old)
  %got = call i1 @answers_differ()
  %bad = icmp ne i1 %got, false
  %rc = zext i1 %bad to i32
  ret i32 %rc
}

!0 = !{}
