; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; Neither possible callee writes @limit, so its load leaves the loop as it would for a call by name.
; CHECK-LABEL: define {{.*}}@count(
; CHECK: load i32, ptr @limit
; CHECK: {{^}}loop:

@limit = internal global i32 0
@last = internal global i32 0

define internal void @one() {
  store i32 1, ptr @last
  ret void
}

define internal void @two() {
  store i32 2, ptr @last
  ret void
}

define i32 @exchange(i32 %new) {
  store i32 %new, ptr @limit
  %seen = load i32, ptr @last
  ret i32 %seen
}

define i32 @count(i1 %which, i32 %n) {
entry:
  %callee = select i1 %which, ptr @one, ptr @two
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %step = load i32, ptr @limit
  call void %callee()
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
