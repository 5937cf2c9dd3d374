; RUN: llume-opt -S -passes=called-value-propagation,licm %s | FileCheck %s
; A load of @limit leaves its loop only if no callee writes @limit or waits for a thread that might.
@limit = internal global i32 0
@last = internal global i32 0
@flag = global i32 0

declare void @unknown()

define void @set_limit(i32 %new) {
  store i32 %new, ptr @limit
  ret void
}

define internal void @harmless() {
  store i32 1, ptr @last
  ret void
}

define internal void @waits() {
  %flag = load atomic i32, ptr @flag acquire, align 4
  ret void
}

define internal void @writes() {
  store i32 1, ptr @limit
  ret void
}

define internal void @dispatch(i1 %which) {
  %callee = select i1 %which, ptr @harmless, ptr null
  call void %callee()
  ret void
}

; CHECK-LABEL: define i32 @all_harmless(
; CHECK: {{^}}loop:
; CHECK-NEXT: call void %callee()
define i32 @all_harmless(i1 %which, ptr %foreign) {
entry:
  %callee = select i1 %which, ptr @harmless, ptr null
  br label %loop
loop:
  %step = load i32, ptr @limit
  call void %callee()
  call void @dispatch(i1 %which)
  br i1 %which, label %loop, label %done
done:
  %sum = add i32 %step, 1
  store volatile i32 %sum, ptr @flag
  ret i32 %sum
}

; CHECK-LABEL: define i32 @one_writes(
; CHECK: {{^}}loop:
; CHECK-NEXT: load i32, ptr @limit
define i32 @one_writes(i1 %which, ptr %foreign) {
entry:
  %callee = select i1 %which, ptr @harmless, ptr @writes
  br label %loop
loop:
  %step = load i32, ptr @limit
  call void %callee()
  call void @dispatch(i1 %which)
  br i1 %which, label %loop, label %done
done:
  %sum = add i32 %step, 1
  store volatile i32 %sum, ptr @flag
  ret i32 %sum
}

; CHECK-LABEL: define i32 @one_waits(
; CHECK: {{^}}loop:
; CHECK-NEXT: load i32, ptr @limit
define i32 @one_waits(i1 %which, ptr %foreign) {
entry:
  %callee = select i1 %which, ptr @harmless, ptr @waits
  br label %loop
loop:
  %step = load i32, ptr @limit
  call void %callee()
  call void @dispatch(i1 %which)
  br i1 %which, label %loop, label %done
done:
  %sum = add i32 %step, 1
  store volatile i32 %sum, ptr @flag
  ret i32 %sum
}

; CHECK-LABEL: define i32 @one_is_declared(
; CHECK: {{^}}loop:
; CHECK-NEXT: load i32, ptr @limit
define i32 @one_is_declared(i1 %which, ptr %foreign) {
entry:
  %callee = select i1 %which, ptr @harmless, ptr @unknown
  br label %loop
loop:
  %step = load i32, ptr @limit
  call void %callee()
  call void @dispatch(i1 %which)
  br i1 %which, label %loop, label %done
done:
  %sum = add i32 %step, 1
  store volatile i32 %sum, ptr @flag
  ret i32 %sum
}

; CHECK-LABEL: define i32 @open(
; CHECK: {{^}}loop:
; CHECK-NEXT: load i32, ptr @limit
define i32 @open(i1 %which, ptr %foreign) {
entry:
  %callee = select i1 %which, ptr @harmless, ptr %foreign
  br label %loop
loop:
  %step = load i32, ptr @limit
  call void %callee()
  call void @dispatch(i1 %which)
  br i1 %which, label %loop, label %done
done:
  %sum = add i32 %step, 1
  store volatile i32 %sum, ptr @flag
  ret i32 %sum
}
