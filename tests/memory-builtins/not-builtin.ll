; RUN: llume-opt -disable-output -passes='print<memory-builtins>' %s 2>&1 | FileCheck %s
; A name counts only with the right prototype, where builtins are allowed, and if the module has no body for it.
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @aligned_alloc(i32, i32)
declare ptr @_Znwm(i64) nobuiltin

; CHECK: function @strdup
define ptr @strdup(ptr %text) {
  ret ptr %text
}

; CHECK-NEXT: function @_Znam
define ptr @_Znam(i64 %size) {
  ret ptr null
}

; CHECK-NEXT: function @calls
; CHECK-NEXT: call @malloc: unknown
; CHECK-NEXT: call @aligned_alloc: unknown
; CHECK-NEXT: call @strdup: unknown
; CHECK-NEXT: call @_Znwm: unknown
; CHECK-NEXT: %new.expression: family _Znwm, 8 bytes, align 1 to 16, undef, never null
; CHECK-NEXT: call @_Znam: unknown
; CHECK-NEXT: %replaced.expression: family _Znam, 8 bytes, align 1 to 16, undef, never null
define void @calls(ptr %text) {
  %refused = call ptr @malloc(i64 8) nobuiltin
  %other.prototype = call ptr @aligned_alloc(i32 8, i32 8)
  %own = call ptr @strdup(ptr %text)
  %operator.call = call ptr @_Znwm(i64 8)
  %new.expression = call ptr @_Znwm(i64 8) builtin
  %replaced.call = call ptr @_Znam(i64 8)
  %replaced.expression = call ptr @_Znam(i64 8) builtin
  ret void
}

; CHECK-NEXT: function @freestanding
; CHECK-NEXT: call @malloc: unknown
define void @freestanding() "no-builtins" {
  %block = call ptr @malloc(i64 8)
  ret void
}

; CHECK-NEXT: function @one_name_off
; CHECK-NEXT: call @malloc: unknown
; CHECK-NEXT: %zeroed: family malloc, 8 bytes, align 1 to 16, zero
define void @one_name_off() "no-builtin-malloc" {
  %block = call ptr @malloc(i64 8)
  %zeroed = call ptr @calloc(i64 1, i64 8)
  ret void
}
