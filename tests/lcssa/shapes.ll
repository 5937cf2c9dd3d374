; RUN: llume-opt -S -verify-each -passes=lcssa %s | FileCheck %s
; A value leaves each loop through a phi.

declare i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn memory(inaccessiblemem: readwrite)

; CHECK-LABEL: @one_exit(
; CHECK: {{^}}exit:
; CHECK-NEXT: %i.lcssa = phi i32 [ %i, %loop ]
; CHECK-NEXT: @use(i32 %i.lcssa)
define void @one_exit() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(i32 %i)
  ret void
}

; CHECK-LABEL: @used_only_inside(
; CHECK-NOT: lcssa
; CHECK: ret void
define void @used_only_inside() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @nest(
; CHECK: {{^}}latch:
; CHECK-NEXT: %c.lcssa = phi i1 [ %c, %inner ]
; CHECK: {{^}}exit:
; CHECK-NEXT: %c.lcssa.lcssa = phi i1 [ %c.lcssa, %latch ]
define void @nest() {
entry:
  br label %loop
loop:
  br label %inner
inner:
  %c = call i1 @more()
  br i1 %c, label %inner, label %latch
latch:
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(i1 %c)
  ret void
}

; CHECK-LABEL: @exits_that_meet(
; CHECK: {{^}}early:
; CHECK-NEXT: [[EARLY:%.*]] = phi i1 [ %c, %loop ]
; CHECK: {{^}}join:
; CHECK-NEXT: [[JOIN:%.*]] = phi i1 [ %c, %latch ], [ [[EARLY]], %early ]
; CHECK-NEXT: ret i1 [[JOIN]]
define i1 @exits_that_meet() {
entry:
  br label %loop
loop:
  %c = call i1 @more()
  br i1 %c, label %latch, label %early
latch:
  %d = call i1 @more()
  br i1 %d, label %loop, label %join
early:
  br label %join
join:
  ret i1 %c
}

declare void @fail(ptr swifterror)

; CHECK-LABEL: @slots_that_must_be_named(
; CHECK: {{^}}exit:
; CHECK-NEXT: %slot.lcssa = phi ptr [ %slot, %loop ]
; CHECK-NEXT: call void (...) @use(ptr %slot.lcssa)
; CHECK-NEXT: call void @llvm.lifetime.end.p0(ptr %slot)
; CHECK-NEXT: call void @fail(ptr swifterror %error)
define void @slots_that_must_be_named() {
entry:
  br label %loop
loop:
  %slot = alloca i32
  %error = alloca swifterror ptr
  call void @llvm.lifetime.start.p0(ptr %slot)
  %c = call i1 @more()
  br i1 %c, label %loop, label %exit
exit:
  call void (...) @use(ptr %slot)
  call void @llvm.lifetime.end.p0(ptr %slot)
  call void @fail(ptr swifterror %error)
  ret void
}
