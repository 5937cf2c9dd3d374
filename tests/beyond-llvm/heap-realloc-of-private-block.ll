; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; realloc keeps the old contents, and neither block gets out. Both sizes are small constants, so
; one block of the final size will do, or none.
; CHECK-LABEL: define {{.*}}@pair(
; CHECK-NOT: call {{.*}}@realloc(
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64)
declare void @free(ptr)
declare ptr @realloc(ptr, i64)

define i64 @pair(i64 %a, i64 %b) {
  %small = call ptr @malloc(i64 8)
  store i64 %a, ptr %small
  %large = call ptr @realloc(ptr %small, i64 16)
  %second = getelementptr inbounds i8, ptr %large, i64 8
  store i64 %b, ptr %second
  %x = load i64, ptr %large
  %y = load i64, ptr %second
  %sum = add i64 %x, %y
  call void @free(ptr %large)
  ret i64 %sum
}

define i32 @main() {
  %got = call i64 @pair(i64 30, i64 12)
  %bad = icmp ne i64 %got, 42
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
