; RUN: llume-opt -S -verify-each -passes=loop-simplify %s | FileCheck %s
; Each loop gets a preheader, exits of its own and one back edge.

declare i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn memory(inaccessiblemem: readwrite)

; CHECK-LABEL: @all_three(
; CHECK: br i1 %c, label %loop.preheader, label %exit
; CHECK: loop.backedge:
; CHECK-NEXT: %i.ph = phi i32 [ 1, %loop ], [ 2, %latch ]
; CHECK-NEXT: br label %loop, !llvm.loop
; CHECK: %i = phi i32 [ 0, %loop.preheader ], [ %i.ph, %loop.backedge ]
; CHECK-NOT: !llvm.loop
; CHECK: phi i32 [ 9, %entry ], [ %i, %exit.loopexit ]
define i32 @all_three(i1 %c) {
entry:
  br i1 %c, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %loop ], [ 2, %latch ]
  %a = call i1 @more()
  br i1 %a, label %loop, label %latch, !llvm.loop !0
latch:
  %b = call i1 @more()
  br i1 %b, label %loop, label %exit, !llvm.loop !0
exit:
  %r = phi i32 [ 9, %entry ], [ %i, %latch ]
  ret i32 %r
}

; CHECK-LABEL: @parallel_edges(
; CHECK: phi i32 [ 6, %loop ], [ 5, %loop.preheader ]{{$}}
define void @parallel_edges(i32 %n) {
entry:
  switch i32 %n, label %exit [ i32 0, label %loop i32 1, label %loop ]
loop:
  %i = phi i32 [ 5, %entry ], [ 5, %entry ], [ 6, %loop ]
  br label %loop
exit:
  ret void
}

; CHECK-LABEL: @computed_jump(
; CHECK-NOT: {{preheader|loopexit}}
; CHECK: ret void
define void @computed_jump(ptr %to) {
entry:
  indirectbr ptr %to, [label %loop, label %exit]
loop:
  indirectbr ptr %to, [label %loop, label %exit]
exit:
  ret void
}

!0 = distinct !{!0}
