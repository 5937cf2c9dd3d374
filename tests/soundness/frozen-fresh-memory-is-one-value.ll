; RUN: llume-opt -S -verify-each -passes=attributor,instsimplify %s | FileCheck %s
; A load from a fresh heap block is undef, but after the freeze it is one fixed value.
; Both users must get that same value, never undef or poison and never the bare load.
; CHECK-LABEL: define {{.*}}@tell_twice(
; CHECK: @listen(i32 {{([^%,]* )?}}[[SAME:%[^j,][^,]*|-?[0-9]+]], i32 {{([^%,]* )?}}[[SAME]])

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64) nounwind willreturn allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"

declare i32 @listen(i32, i32)

define i32 @tell_twice() {
  %block = call ptr @malloc(i64 4)
  %junk = load i32, ptr %block
  %fixed = freeze i32 %junk
  %heard = call i32 @listen(i32 %fixed, i32 %fixed)
  ret i32 %heard
}
