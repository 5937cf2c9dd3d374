; RUN: llume-opt -S -verify-each -passes=function-attrs %s | FileCheck %s
; Attributes that are true as the code stands, but that LLVM's later passes would make false.

declare i32 @munmap(ptr, i64)
declare void @llvm.experimental.guard(i1, ...)

; `argpromotion` makes the loaded pointer an argument, and keeps `memory(...)`.
; CHECK: Function Attrs: {{.*}}memory(write, argmem: readwrite, inaccessiblemem: none
; CHECK-NEXT: @writes_through_loaded(ptr {{.*}}readonly
define void @writes_through_loaded(ptr %box) {
  %target = load ptr, ptr %box
  store i32 1, ptr %target
  ret void
}

@target = global ptr null

; CHECK: Function Attrs: {{.*}}memory(readwrite, argmem: none, inaccessiblemem: none
; CHECK-NEXT: @reads_no_parameter(
define void @reads_no_parameter(ptr %unused) {
  %target = load ptr, ptr @target
  store i32 1, ptr %target
  ret void
}

; LLVM takes `dereferenceable` to hold for the whole body.
; CHECK-LABEL: @unmaps(
; CHECK-NOT: dereferenceable
; CHECK: load
define i32 @unmaps(ptr %p) {
  %v = load i32, ptr %p
  call i32 @munmap(ptr %p, i64 4096)
  ret i32 %v
}

; CHECK-LABEL: @writable_stays_as_wide(
; CHECK-SAME: dereferenceable(4) %out
define internal void @writable_stays_as_wide(ptr writable dereferenceable(4) %out) {
  store i32 1, ptr %out
  ret void
}

; The call may be hoisted above the `switch` that shows its argument not to be poison.
; CHECK-LABEL: @speculated(i32 %x)
define internal i32 @speculated(i32 %x) speculatable nounwind willreturn memory(none) {
  %r = mul i32 %x, %x
  ret i32 %r
}

define i32 @caller(i32 %x) {
  %pair = alloca [2 x i32]
  call void @writable_stays_as_wide(ptr %pair)
  switch i32 %x, label %call [ i32 77, label %out ]
call:
  %r = call i32 @speculated(i32 %x)
  ret i32 %r
out:
  ret i32 0
}

; A guard that fails is lowered to a return of any value.
; CHECK-LABEL: define i32 @guarded(i1 %c) {
define i32 @guarded(i1 %c) {
  call void (i1, ...) @llvm.experimental.guard(i1 %c) [ "deopt"() ]
  ret i32 5
}
