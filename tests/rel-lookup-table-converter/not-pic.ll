; RUN: llume-opt -S -verify-each -passes=rel-lookup-table-converter %s | FileCheck %s
; Without position-independent code a pointer needs no dynamic relocation.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@a = internal constant [4 x i8] zeroinitializer

; CHECK: @table = internal constant [8 x ptr]
@table = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a]
define ptr @read_table(i64 %i) {
  %entry = getelementptr inbounds ptr, ptr @table, i64 %i
  %p = load ptr, ptr %entry
  ret ptr %p
}

