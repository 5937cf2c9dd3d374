; RUN: llume-opt -S -verify-each -passes=dse %s | FileCheck %s
; A store of the value that is there already goes.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @use(ptr readonly captures(none)) memory(argmem: read, inaccessiblemem: readwrite) nosync nofree nounwind willreturn
declare void @unknown()

; CHECK-LABEL: define {{.*}}@just_loaded(
; CHECK-NOT: store
; CHECK: ret 
define void @just_loaded(ptr %p) {
  %v = load i64, ptr %p
  call void @use(ptr %p)
  store i64 %v, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@just_stored(
; CHECK: store i64 1
; CHECK-NOT: store i64 1
; CHECK: ret 
define void @just_stored(ptr %p) {
  store i64 1, ptr %p
  call void @use(ptr %p)
  store i64 1, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@just_tested(
; CHECK-NOT: store i64 1
; CHECK: ret 
define void @just_tested(ptr %p) {
  %v = load i64, ptr %p
  %c = icmp eq i64 %v, 1
  br i1 %c, label %then, label %done
then:
  store i64 1, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@tested_to_differ(
; CHECK: store i64 1
define void @tested_to_differ(ptr %p) {
  %v = load i64, ptr %p
  %c = icmp ne i64 %v, 1
  br i1 %c, label %then, label %done
then:
  store i64 1, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@written_after_test(
; CHECK: store i64 1
define void @written_after_test(ptr %p) {
  %v = load i64, ptr %p
  %c = icmp eq i64 %v, 1
  br i1 %c, label %then, label %done
then:
  call void @unknown()
  store i64 1, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@written_after_load(
; CHECK: store i64 %v
define void @written_after_load(ptr %p, ptr %q) {
  %v = load i64, ptr %p
  store i8 0, ptr %q
  store i64 %v, ptr %p
  ret void
}

; CHECK-LABEL: define {{.*}}@other_field(
; CHECK: store i64 %v
define void @other_field(ptr %p) {
  %v = load i64, ptr %p
  %second = getelementptr inbounds i8, ptr %p, i64 8
  store i64 %v, ptr %second
  ret void
}

; CHECK-LABEL: define {{.*}}@atomic(
; CHECK: store atomic
define void @atomic(ptr %p) {
  %v = load i64, ptr %p
  store atomic i64 %v, ptr %p monotonic, align 8
  ret void
}
