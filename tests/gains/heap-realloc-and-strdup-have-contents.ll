; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; These return fresh objects that are neither uninitialized nor zero.
; CHECK-LABEL: define {{.*}}@grown(
; CHECK: load i8
; CHECK-LABEL: define {{.*}}@copied(
; CHECK: load i8

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @realloc(ptr, i64)
declare ptr @strdup(ptr)

define i8 @grown(ptr %old) {
  %new = call ptr @realloc(ptr %old, i64 32)
  %v = load i8, ptr %new
  ret i8 %v
}

define i8 @copied(ptr %text) {
  %new = call ptr @strdup(ptr %text)
  %v = load i8, ptr %new
  ret i8 %v
}
