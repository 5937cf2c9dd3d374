; A function without a model is listed before the run starts, and is never looked for in the host's C library.
; RUN: not llume-run %s 2>&1 | FileCheck %s
; CHECK: note: not modelled, so a call ends the run: @getuid, @system{{$}}
; CHECK-NEXT: !
; CHECK-NEXT: error: not supported: a call of @getuid
; CHECK-NEXT: %user = call i32 @getuid()
; CHECK-NEXT: in @main

@text = constant [2 x i8] c"!\00"

declare i32 @getuid()
declare i32 @puts(ptr)
declare i32 @system(ptr)

define i32 @main() {
  call i32 @puts(ptr @text)
  %user = call i32 @getuid()
  ret i32 %user
}
