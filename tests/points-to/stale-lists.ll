; RUN: llume-opt -S -passes=default %s | FileCheck %s --check-prefixes=CHECK,DROPPED
; RUN: llume-opt -S -passes=called-value-propagation,attributor,licm %s | FileCheck %s --check-prefixes=CHECK,DROPPED
; RUN: llume-opt -S -passes=attributor,licm %s | FileCheck %s
; RUN: llume-opt -S -passes=forward-loads,licm %s | FileCheck %s
; RUN: llume-opt -S -passes=called-value-propagation %s | FileCheck %s --check-prefix=REPLACED
; RUN: llume-opt -S -passes='called-value-propagation<demand-driven>' %s | FileCheck %s --check-prefix=REPLACED
; LLVM's mergefunc leaves the `!callees` of one function on a body that now serves for others too. Each list here omits
; @writes, which the call can run.
@count = internal global i32 0
@hook = global ptr @writes

define internal void @idle() { ret void }

define internal void @writes() {
  store i32 7, ptr @count
  ret void
}

; CHECK-LABEL: define {{.*}} @open(
; CHECK: loop:
; CHECK-NEXT: call void %f()
; DROPPED-NOT: !callees
; CHECK-NEXT: %seen = load i32, ptr @count
define i32 @open(ptr %f) {
entry:
  store i32 1, ptr @count
  br label %loop
loop:
  call void %f(), !callees !0
  %seen = load i32, ptr @count
  %again = icmp eq i32 %seen, 1
  br i1 %again, label %loop, label %done
done:
  ret i32 %seen
}

; CHECK-LABEL: define {{.*}} @closed(
; CHECK: call void %f()
; CHECK-NEXT: %seen = load i32, ptr @count
; REPLACED-LABEL: define i32 @closed(
; REPLACED: call void %f(), !callees [[BOTH:![0-9]+]]
; REPLACED: [[BOTH]] = !{ptr @idle, ptr @writes}
define i32 @closed(i1 %which) {
  %f = select i1 %which, ptr @idle, ptr @writes
  store i32 1, ptr @count
  call void %f(), !callees !0
  %seen = load i32, ptr @count
  ret i32 %seen
}

!0 = !{ptr @idle}
