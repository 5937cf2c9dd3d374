; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; A function that only reads may still ask the allocator about a block. That needs a block of
; the heap, even though the caller is sure to free it afterwards.
; CHECK-LABEL: define {{.*}}@main(
; CHECK: call {{.*}}@malloc(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare void @free(ptr)
declare i64 @malloc_usable_size(ptr) nounwind

define i64 @capacity(ptr %block) noinline nounwind willreturn memory(read) {
  %bytes = call i64 @malloc_usable_size(ptr %block)
  ret i64 %bytes
}

define i32 @main() {
  %block = call ptr @malloc(i64 24)
  %bytes = call i64 @capacity(ptr %block)
  call void @free(ptr %block)
  %spare = sub i64 %bytes, 24
  %bad = icmp ugt i64 %spare, 40
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
