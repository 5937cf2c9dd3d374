; RUN: llume-opt -S -verify-each -passes=loop-rotate %s | FileCheck %s
; A loop that tests at the top gets a guard, and tests at the bottom.

declare i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @barrier() convergent
declare void @llvm.experimental.noalias.scope.decl(metadata)

; CHECK-LABEL: @while(
; CHECK: %c.first = icmp slt i32 0, %n
; CHECK-NEXT: br i1 %c.first
; CHECK: {{^}}body:
; CHECK-NEXT: [[I:%.*]] = phi i32 [ %next, %body ], [ 0, %body.preheader ]
; CHECK-NEXT: %next = add i32 [[I]], 1
; CHECK-NEXT: %c = icmp slt i32 %next, %n
; CHECK-NEXT: br i1 %c, label %body, label %exit.loopexit, !llvm.loop
; CHECK: {{^}}exit:
; CHECK-NEXT: phi i32 [ 0, %entry ], [ %next, %exit.loopexit ]
define i32 @while(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %c = icmp slt i32 %i, %n
  br i1 %c, label %body, label %exit
body:
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
exit:
  ret i32 %i
}

; CHECK-LABEL: @known_to_run(
; CHECK: entry:
; CHECK-NEXT: br label %body
; CHECK: icmp slt i32 %next, 8
define i32 @known_to_run() {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %c = icmp slt i32 %i, 8
  br i1 %c, label %body, label %exit
body:
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
exit:
  ret i32 %i
}

; CHECK-LABEL: @known_not_to_run(
; CHECK: entry:
; CHECK-NEXT: br label %exit
; CHECK-NOT: icmp
; CHECK: ret i32
define i32 @known_not_to_run() {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %c = icmp slt i32 %i, 0
  br i1 %c, label %body, label %exit
body:
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
exit:
  ret i32 %i
}

; CHECK-LABEL: @effects_are_copied(
; CHECK: @use(i32 0)
; CHECK: {{^}}body:
; CHECK: @use(i32 %next)
define i32 @effects_are_copied(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  call void (...) @use(i32 %i)
  %c = icmp slt i32 %i, %n
  br i1 %c, label %body, label %exit
body:
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
exit:
  ret i32 %i
}

; CHECK-LABEL: @convergent(
; CHECK-NOT: .first
; CHECK: {{^}}test:
; CHECK: br i1 %c
define i32 @convergent(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  call void @barrier()
  %c = icmp slt i32 %i, %n
  br i1 %c, label %body, label %exit
body:
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
exit:
  ret i32 %i
}

; CHECK-LABEL: @declares_a_scope(
; CHECK-NOT: .first
; CHECK: {{^}}test:
; CHECK: br i1 %c
define i32 @declares_a_scope(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  call void @llvm.experimental.noalias.scope.decl(metadata !1)
  %c = icmp slt i32 %i, %n
  br i1 %c, label %body, label %exit
body:
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
exit:
  ret i32 %i
}

; CHECK-LABEL: @long_header(
; CHECK-NOT: .first
; CHECK: {{^}}test:
; CHECK: br i1 %c
define i32 @long_header(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  call void (...) @use(i32 0)
  call void (...) @use(i32 1)
  call void (...) @use(i32 2)
  call void (...) @use(i32 3)
  call void (...) @use(i32 4)
  call void (...) @use(i32 5)
  call void (...) @use(i32 6)
  call void (...) @use(i32 7)
  call void (...) @use(i32 8)
  call void (...) @use(i32 9)
  call void (...) @use(i32 10)
  call void (...) @use(i32 11)
  call void (...) @use(i32 12)
  call void (...) @use(i32 13)
  call void (...) @use(i32 14)
  call void (...) @use(i32 15)
  call void (...) @use(i32 16)
  call void (...) @use(i32 17)
  call void (...) @use(i32 18)
  call void (...) @use(i32 19)
  call void (...) @use(i32 20)
  call void (...) @use(i32 21)
  call void (...) @use(i32 22)
  call void (...) @use(i32 23)
  %c = icmp slt i32 %i, %n
  br i1 %c, label %body, label %exit
body:
  %next = add i32 %i, 1
  br label %test, !llvm.loop !0
exit:
  ret i32 %i
}

; CHECK-LABEL: @tests_at_the_bottom(
; CHECK-NOT: .first
; CHECK: ret void
define void @tests_at_the_bottom() {
entry:
  br label %loop
loop:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @swapping_phis(
; CHECK: {{^}}body:
; CHECK-NEXT: %b. = phi i32 [ %a., %body ], [ 2,
; CHECK-NEXT: %a. = phi i32 [ %b., %body ], [ 1,
; CHECK-NEXT: @use(i32 %a.)
define void @swapping_phis() {
entry:
  br label %test
test:
  %a = phi i32 [ 1, %entry ], [ %b, %body ]
  %b = phi i32 [ 2, %entry ], [ %a, %body ]
  %c = call i1 @more()
  br i1 %c, label %body, label %exit
body:
  call void (...) @use(i32 %a)
  br label %test
exit:
  ret void
}

!0 = distinct !{!0}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
