; RUN: llume-opt -S -passes=function-attrs -max-path-exploration-recursion-depth=2 %s | FileCheck %s -check-prefix=DEEP
; RUN: llume-opt -S -passes=function-attrs -max-path-exploration-recursion-depth=1 %s | FileCheck %s -check-prefix=SHALLOW

; DEEP: define void @two_deep({{.*}} dereferenceable(4) %p)
; SHALLOW: define void @two_deep({{.*}} captures(none) %p)
define void @two_deep(i1 %a, i1 %b, ptr %p) {
  br i1 %a, label %write, label %inner
inner:
  br i1 %b, label %write, label %other
write:
  store i32 0, ptr %p
  ret void
other:
  store i32 1, ptr %p
  ret void
}
