; RUN: llume-opt -S -verify-each -passes=dse %s | FileCheck %s
; A variable that decides only what is stored to such variables is not needed.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@first = internal global i64 0
@second = internal global i64 0
@shown = internal global i64 0
@feeder = internal global i64 0
@watched = internal global i64 0
@guard = internal global i64 0
@picker = internal global i64 0
@visible = global i64 0

declare void @unknown()

; CHECK-LABEL: define {{.*}}@feeds_other(
; CHECK-NEXT: ret void
define void @feeds_other() {
  %n = load i64, ptr @first
  %more = add i64 %n, 1
  store i64 %more, ptr @second
  ret void
}

; CHECK-LABEL: define {{.*}}@feeds_back(
; CHECK-NEXT: ret void
define void @feeds_back() {
  %n = load i64, ptr @second
  %more = add i64 %n, 1
  store i64 %more, ptr @first
  ret void
}

; CHECK-LABEL: define {{.*}}@returned(
; CHECK: store
define i64 @returned() {
  %n = load i64, ptr @shown
  %more = add i64 %n, 1
  store i64 %more, ptr @shown
  ret i64 %n
}

; CHECK-LABEL: define {{.*}}@feeds_needed(
; CHECK: store
define void @feeds_needed() {
  %n = load i64, ptr @feeder
  %more = add i64 %n, 1
  store i64 %more, ptr @shown
  ret void
}

; CHECK-LABEL: define {{.*}}@sets_feeder(
; CHECK: store
define void @sets_feeder() {
  store i64 4, ptr @feeder
  ret void
}

; CHECK-LABEL: define {{.*}}@external(
; CHECK: store
define void @external() {
  %n = load i64, ptr @visible
  %more = add i64 %n, 1
  store i64 %more, ptr @visible
  ret void
}

; CHECK-LABEL: define {{.*}}@volatile(
; CHECK: store
define void @volatile() {
  %n = load i64, ptr @watched
  %more = add i64 %n, 1
  store volatile i64 %more, ptr @watched
  ret void
}

; CHECK-LABEL: define {{.*}}@guards_a_call(
; CHECK: store
define void @guards_a_call() {
  %n = load i64, ptr @guard
  %more = add i64 %n, 1
  store i64 %more, ptr @guard
  %c = icmp eq i64 %n, 0
  br i1 %c, label %then, label %done
then:
  call void @unknown()
  br label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@picks_a_value(
; CHECK: store
define i64 @picks_a_value() {
entry:
  %n = load i64, ptr @picker
  %more = add i64 %n, 1
  store i64 %more, ptr @picker
  %c = icmp eq i64 %n, 0
  br i1 %c, label %then, label %done
then:
  br label %done
done:
  %v = phi i64 [ 1, %entry ], [ 2, %then ]
  ret i64 %v
}
