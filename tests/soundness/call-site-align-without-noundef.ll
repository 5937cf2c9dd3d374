; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; Without noundef, a broken align or nonnull on a call argument only hands the callee
; poison. It proves nothing about the caller's own pointer, which is used afterwards.
; CHECK-LABEL: define {{.*}}@clear_unaligned(
; CHECK-NOT: align {{(2|4|8|16)}} {{.*}}{{[{]$}}
; CHECK-NOT: store {{.*}}, align {{(2|4|8|16)}}
; CHECK-LABEL: define {{.*}}@is_missing(
; CHECK-NOT: nonnull{{.*[{]$}}
; CHECK-NOT: ret i1 false
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@bytes = global [48 x i8] zeroinitializer, align 16

define weak void @trace(ptr %ignored) nounwind willreturn {
  ret void
}

define void @clear_unaligned(ptr %dst) {
  call void @trace(ptr align 16 %dst)
  store <4 x i32> zeroinitializer, ptr %dst, align 1
  ret void
}

define i1 @is_missing(ptr %item) {
  call void @trace(ptr nonnull %item)
  %none = icmp eq ptr %item, null
  ret i1 %none
}

define i32 @main() {
  %odd = getelementptr i8, ptr @bytes, i64 3
  call void @clear_unaligned(ptr %odd)
  %got = call i1 @is_missing(ptr null)
  %bad = icmp ne i1 %got, true
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
