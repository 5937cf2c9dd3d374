; A function without a model is never looked for in the host's C library.
; RUN: not llume-run %s 2>&1 | FileCheck %s
; CHECK: error: not supported: a call of @getuid
; CHECK-NEXT: %user = call i32 @getuid()
; CHECK-NEXT: in @main

declare i32 @getuid()

define i32 @main() {
  %user = call i32 @getuid()
  ret i32 %user
}
