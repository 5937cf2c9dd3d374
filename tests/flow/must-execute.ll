; RUN: llume-opt -disable-output -passes='print<loops>' %s 2>&1 | FileCheck %s
; Which blocks are sure to run once a loop or the function is entered.

declare void @anything()

; CHECK-LABEL: function @diamond_in_loop{{$}}
; CHECK: %then: idom %loop, on a cycle, not sure (branches-around)
; CHECK-NEXT: %latch: idom %loop, on a cycle, sure in %loop (branches-around)
; CHECK-NEXT: %exit: idom %entry, not sure (loop-may-not-end)
define void @diamond_in_loop(i1 %c) {
entry:
  br i1 %c, label %loop, label %exit
loop:
  br i1 %c, label %then, label %latch
then:
  br label %latch
latch:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: function @call{{$}}
; CHECK: %exit: idom %entry, not sure (may-not-continue)
define void @call() {
entry:
  call void @anything()
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: function @undefined_path{{$}}
; CHECK: %never: idom %entry, not sure
; CHECK-NEXT: %exit: idom %entry, always runs
; CHECK-NEXT: %dead: unreachable
define void @undefined_path(i1 %c) {
entry:
  br i1 %c, label %never, label %exit
never:
  unreachable
exit:
  ret void
dead:
  br label %exit
}

; CHECK-LABEL: function @two_entries{{$}}
; CHECK-NOT: {{^}}  loop
; CHECK: %a: idom %entry, on a cycle
; CHECK: %exit: idom %b, not sure
define void @two_entries(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br i1 %c, label %a, label %exit
exit:
  ret void
}
