; RUN: llume-opt -disable-output -passes=licm -pass-remarks-missed=licm %s 2>&1 | FileCheck %s
; Each invariant load or call that stays is reported with its chain of causes.

@published = global ptr null
declare i1 @more(i32)
declare i1 @quiet(i32) nounwind willreturn memory(none)

; CHECK: @escaped: could not move a load out of its loop
; CHECK-NEXT: this call may write
; CHECK-NEXT: %local may have escaped
; CHECK-NEXT: @published
define void @escaped() {
entry:
  %local = alloca i32
  store ptr %local, ptr @published
  br label %loop
loop:
  %v = load i32, ptr %local
  %again = call i1 @more(i32 %v)
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK: @guarded: could not move a load out of its loop
; CHECK-NEXT: %p may not point to valid memory
; CHECK-NEXT: not sure to run
; CHECK-NEXT: this branch may go around it
define void @guarded(ptr %p, i1 %wanted) {
entry:
  br label %loop
loop:
  br i1 %wanted, label %then, label %loop
then:
  %v = load i32, ptr %p
  %again = call i1 @quiet(i32 %v)
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK: @impure: could not move a call out of its loop
; CHECK-NEXT: the call may read and write memory
define void @impure() {
entry:
  br label %loop
loop:
  %again = call i1 @more(i32 0)
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
