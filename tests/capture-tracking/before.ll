; RUN: llume-opt -disable-output -passes='print<capture-tracking>' %s 2>&1 | FileCheck %s
; Which points come before every escape.
declare void @keep(ptr)
declare i32 @setjmp(ptr) returns_twice

; The two escapes have only the entry in common, and neither leads to the loop.
; CHECK: function @on_either_side
; CHECK-NEXT: %slot: address, provenance (passed-to-call @keep)
; CHECK-NEXT: earliest escape: br i1 %c, label %fail, label %loop
; CHECK-NEXT: not yet at the end of: %entry, %loop
define void @on_either_side(i1 %c) {
entry:
  %slot = alloca i8
  br i1 %c, label %fail, label %loop
fail:
  call void @keep(ptr %slot)
  ret void
loop:
  br i1 %c, label %loop, label %done
done:
  call void @keep(ptr %slot)
  ret void
}

; CHECK-NEXT: function @on_an_earlier_trip
; CHECK-NEXT: %slot: address, provenance (passed-to-call @keep)
; CHECK-NEXT: earliest escape: call void @keep(ptr %slot)
; CHECK-NEXT: not yet at the end of: %entry
define void @on_an_earlier_trip(i1 %c) {
entry:
  %slot = alloca i8
  br label %head
head:
  br label %latch
latch:
  call void @keep(ptr %slot)
  br label %head
}

; CHECK-NEXT: function @before_a_second_return
; CHECK-NEXT: %buffer: none
; CHECK-NEXT: %slot: address, provenance (passed-to-call @keep)
; CHECK-NEXT: earliest escape: call void @keep(ptr %slot)
define void @before_a_second_return(ptr %buffer) {
entry:
  %slot = alloca i8
  %pass = call i32 @setjmp(ptr captures(none) %buffer)
  br label %later
later:
  call void @keep(ptr %slot)
  ret void
}

; CHECK-NEXT: function @never_reached
; CHECK-NEXT: %slot: address, provenance (passed-to-call @keep)
define void @never_reached() {
entry:
  %slot = alloca i8
  ret void
dead:
  call void @keep(ptr %slot)
  ret void
}
