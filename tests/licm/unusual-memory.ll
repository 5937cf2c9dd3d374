; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; Narrow pointers, address spaces, memory at null and vectors of unknown length.

target datalayout = "E-p:32:32-p1:64:64-p2:32:32"

@global = global i32 0
declare i1 @more() nounwind willreturn nosync memory(inaccessiblemem: readwrite)

; The index is cut to 32 bits.
; CHECK-LABEL: @offset_wraps_onto_the_load(
; CHECK: {{^}}loop:
; CHECK: %v = load
define void @offset_wraps_onto_the_load(ptr %p) {
entry:
  %q = getelementptr i8, ptr %p, i64 4294967296
  br label %loop
loop:
  %v = load i32, ptr %p
  store volatile i32 %v, ptr %q
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @offset_fits_a_wide_space(
; CHECK: %v = load
; CHECK: {{^}}loop:
define void @offset_fits_a_wide_space(ptr addrspace(1) %p) {
entry:
  %q = getelementptr i8, ptr addrspace(1) %p, i64 4294967296
  br label %loop
loop:
  %v = load i32, ptr addrspace(1) %p
  store volatile i32 %v, ptr addrspace(1) %q
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @one_object_in_two_spaces(
; CHECK: {{^}}loop:
; CHECK: %v = load
define void @one_object_in_two_spaces() {
entry:
  %q = addrspacecast ptr @global to ptr addrspace(1)
  br label %loop
loop:
  %v = load i32, ptr @global
  store volatile i32 %v, ptr addrspace(1) %q
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @arguments_in_two_spaces(
; CHECK: {{^}}loop:
; CHECK: %v = load
define void @arguments_in_two_spaces(ptr %p, ptr addrspace(2) %q) {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  store volatile i32 %v, ptr addrspace(2) %q
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @null_of_another_space(
; CHECK: {{^}}loop:
; CHECK: %v = load
define void @null_of_another_space(ptr addrspace(2) %p) {
entry:
  br label %loop
loop:
  %v = load i32, ptr addrspace(2) %p
  store volatile i32 %v, ptr addrspace(2) null
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @null_is_memory(
; CHECK: {{^}}loop:
; CHECK: %v = load
define void @null_is_memory(ptr %p) null_pointer_is_valid {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  store volatile i32 %v, ptr null
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @scalable_load_reaches_further(
; CHECK: {{^}}loop:
; CHECK: %v = load
define void @scalable_load_reaches_further(ptr %p) {
entry:
  %q = getelementptr inbounds i8, ptr %p, i32 16
  br label %loop
loop:
  %v = load <vscale x 4 x i32>, ptr %p
  store volatile <vscale x 4 x i32> %v, ptr %q
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @scalable_load_starts_later(
; CHECK: %v = load
; CHECK: {{^}}loop:
define void @scalable_load_starts_later(ptr %p) {
entry:
  %q = getelementptr inbounds i8, ptr %p, i32 4
  br label %loop
loop:
  %v = load <vscale x 4 x i32>, ptr %q
  store volatile i32 0, ptr %p
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The second vector starts 16 bytes in, or 32, or later.
; CHECK-LABEL: @scalable_stride(
; CHECK: {{^}}loop:
; CHECK: %v = load
define void @scalable_stride(ptr %p) {
entry:
  %q = getelementptr inbounds <vscale x 4 x i32>, ptr %p, i32 1
  %r = getelementptr inbounds i8, ptr %p, i32 32
  br label %loop
loop:
  %v = load i32, ptr %r
  store volatile i32 %v, ptr %q
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @scalable_load_may_not_fit(
; CHECK: {{^}}loop:
; CHECK: %v = load
define void @scalable_load_may_not_fit(ptr noalias align 16 dereferenceable(16) %p, ptr %q) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %body, label %exit
body:
  %v = load <vscale x 4 x i32>, ptr %p
  store volatile <vscale x 4 x i32> %v, ptr %q
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @fixed_load_fits(
; CHECK: %v = load
; CHECK: {{^}}loop:
define void @fixed_load_fits(ptr noalias align 16 dereferenceable(16) %p, ptr %q) {
entry:
  br label %loop
loop:
  %take = call i1 @more()
  br i1 %take, label %body, label %exit
body:
  %v = load <4 x i32>, ptr %p
  store volatile <4 x i32> %v, ptr %q
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
