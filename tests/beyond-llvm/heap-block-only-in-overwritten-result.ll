; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The first block's address sits in the result for a moment. @make cannot read it there (noalias),
; and either returns, whereupon it is overwritten, or unwinds, which makes the result dead. Every
; way out frees the block and nothing reads it, so it need not be allocated.
; CHECK-LABEL: define {{.*}}@replace(
; CHECK-NOT: call {{.*}}@{{malloc|free}}(
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@made = global i64 7

declare noalias ptr @malloc(i64)
declare void @free(ptr)
declare i32 @__gxx_personality_v0(...)

define weak ptr @make() willreturn {
  ret ptr @made
}

define void @replace(ptr dead_on_unwind noalias writable sret(ptr) %result) personality ptr @__gxx_personality_v0 {
entry:
  %first = call ptr @malloc(i64 8)
  store ptr %first, ptr %result
  %second = invoke ptr @make() to label %done unwind label %cleanup
done:
  store ptr %second, ptr %result
  call void @free(ptr %first)
  ret void
cleanup:
  %thrown = landingpad { ptr, i32 } cleanup
  call void @free(ptr %first)
  resume { ptr, i32 } %thrown
}

define i32 @main() {
  %slot = alloca ptr
  call void @replace(ptr sret(ptr) %slot)
  %p = load ptr, ptr %slot
  %got = load i64, ptr %p
  %bad = icmp ne i64 %got, 7
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
