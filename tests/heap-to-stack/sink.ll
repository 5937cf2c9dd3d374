; RUN: llume-opt -S -verify-each -passes=heap-to-stack %s | FileCheck %s
; An allocation moves into the path that keeps it.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @look(ptr readonly captures(address))
declare void @keep(ptr)
declare noalias ptr @malloc(i64) nounwind
declare void @free(ptr) nounwind

; CHECK-LABEL: define {{.*}}@kept_on_one_path(
; CHECK-NOT: @malloc
; CHECK-NOT: @free
; CHECK: kept:
; CHECK-NEXT: %box = call ptr @malloc
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %box, ptr %box.stack, i64 16
; CHECK: @keep(ptr %box)
define void @kept_on_one_path(i1 %c) {
  %box = call ptr @malloc(i64 16)
  %second = getelementptr inbounds i8, ptr %box, i64 8
  store i64 1, ptr %second
  br i1 %c, label %kept, label %dropped
dropped:
  call void @free(ptr %box)
  ret void
kept:
  call void @keep(ptr %box)
  store i64 2, ptr %second
  ret void
}

; The program may be prepared for null only where it is now.
; CHECK-LABEL: define {{.*}}@not_written_at_once(
; CHECK-NEXT: @malloc
define void @not_written_at_once(i1 %c) {
  %box = call ptr @malloc(i64 16)
  br i1 %c, label %kept, label %dropped
dropped:
  call void @free(ptr %box)
  ret void
kept:
  call void @keep(ptr %box)
  ret void
}

; CHECK-LABEL: define {{.*}}@used_after_both(
; CHECK-NEXT: @malloc
define void @used_after_both(i1 %c) {
  %box = call ptr @malloc(i64 16)
  store i64 1, ptr %box
  br i1 %c, label %kept, label %join
kept:
  call void @look(ptr %box)
  br label %join
join:
  call void @free(ptr %box)
  ret void
}

; CHECK-LABEL: define {{.*}}@kept_repeatedly(
; CHECK-NEXT: @malloc
define void @kept_repeatedly(i1 %c) {
  %box = call ptr @malloc(i64 16)
  store i64 1, ptr %box
  br i1 %c, label %kept, label %dropped
dropped:
  call void @free(ptr %box)
  ret void
kept:
  call void @keep(ptr %box)
  br label %kept
}

; CHECK-LABEL: define {{.*}}@kept_at_once(
; CHECK-NEXT: @malloc
define void @kept_at_once(i1 %c) {
  %box = call ptr @malloc(i64 16)
  store i64 1, ptr %box
  call void @look(ptr %box)
  br i1 %c, label %kept, label %dropped
dropped:
  call void @free(ptr %box)
  ret void
kept:
  call void @keep(ptr %box)
  ret void
}
