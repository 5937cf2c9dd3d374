; RUN: llume-opt -disable-output -passes=instsimplify -pass-remarks-missed=instsimplify %s 2>&1 | FileCheck %s

; CHECK: drop a freeze
; CHECK: computed from %sum
; CHECK: %sum is poison if one of its flags
define i32 @flag(i32 noundef %x) {
  %sum = add nsw i32 %x, 1
  %mixed = xor i32 %sum, 5
  %f = freeze i32 %mixed
  ret i32 %f
}

; CHECK: drop a freeze
; CHECK: the caller may pass undef or poison for %x
define i32 @argument(i32 %x) {
  %f = freeze i32 %x
  ret i32 %f
}

; CHECK: decide a compare with an allocation
; CHECK: its address is stored in memory, through %box
define i1 @escapes(ptr %box, ptr %other) {
  %slot = alloca i32
  store ptr %slot, ptr %box
  %r = icmp eq ptr %slot, %other
  ret i1 %r
}
