; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Work on a block that never escapes touches nothing that the module can see.
; CHECK: define {{.*}}@scratch_work({{.*}} [[ATTRS:#[0-9]+]]
; CHECK: attributes [[ATTRS]] = {{.*}}memory({{none|inaccessiblemem: readwrite}}{{(, errnomem: (read)?write)?}})

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @malloc(i64) nounwind willreturn memory(inaccessiblemem: readwrite) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"

define i8 @scratch_work(i64 %size, i64 %i, i64 %j, i8 %v) {
  %block = call ptr @malloc(i64 %size)
  %to = getelementptr i8, ptr %block, i64 %i
  store i8 %v, ptr %to
  store i8 1, ptr %block
  %from = getelementptr i8, ptr %block, i64 %j
  %got = load i8, ptr %from
  ret i8 %got
}
