; RUN: llume-opt -disable-output -passes='print<loops>' %s 2>&1 | FileCheck %s
; Which loops cannot go round forever.

declare i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn memory(inaccessiblemem: readwrite)

; CHECK-LABEL: function @up_by_one{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, ends
define void @up_by_one(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %c = icmp ult i8 %next, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @up_to_and_including{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, may not end
define void @up_to_and_including(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %c = icmp ule i8 %next, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @overflow_is_poison{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, ends
define void @overflow_is_poison(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i8 %i, 2
  %c = icmp sle i8 %next, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @odd_step{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, ends
define void @odd_step(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = sub i8 %i, 3
  %c = icmp ne i8 %i, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @even_step{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, may not end
define void @even_step(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 2
  %c = icmp ne i8 %i, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @step_fits{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, ends
define void @step_fits(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 4
  %c = icmp ult i8 %next, -4
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @step_jumps_over{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, may not end
define void @step_jumps_over(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 4
  %c = icmp ult i8 %next, -3
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @no_step{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, may not end
define void @no_step(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i8 %i, 0
  %c = icmp slt i8 %i, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @bound_moves{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, may not end
define void @bound_moves(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %c = icmp ne i8 %i, %next
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @must_progress{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, ends
define void @must_progress(i8 %n, ptr %p) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = mul i8 %i, 3
  %c = icmp ne i8 %i, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; A probe writes inaccessible memory only to stay in place. It is no input or output.
; CHECK-LABEL: function @probe_is_no_progress{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, ends
define void @probe_is_no_progress(i8 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.pseudoprobe(i64 1, i64 1, i32 0, i64 -1)
  %next = mul i8 %i, 3
  %c = icmp ne i8 %i, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

declare void @llvm.pseudoprobe(i64, i64, i32, i64)

; CHECK-LABEL: function @loop_must_progress{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, ends
define void @loop_must_progress(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = mul i8 %i, 3
  %c = icmp ne i8 %i, %n
  br i1 %c, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: function @progresses_by_volatile{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, may not end
define void @progresses_by_volatile(i8 %n, ptr %p) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = load volatile i8, ptr %p
  %c = icmp ne i8 %i, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @progresses_by_output{{$}}
; CHECK-NEXT: loop %loop: depth 1, size 1, may not end
define void @progresses_by_output(i8 %n, ptr %p) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = mul i8 %i, 3
  call void (...) @use(i8 %i)
  %c = icmp ne i8 %i, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
