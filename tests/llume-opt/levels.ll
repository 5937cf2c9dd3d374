; As in opt, -O2 stands for -passes='default<O2>'.
; RUN: llume-opt -S -O1 %s | FileCheck %s
; RUN: llume-opt -S -O2 %s | FileCheck %s
; RUN: llume-opt -S --O3 %s | FileCheck %s
; RUN: llume-opt -S -Os %s | FileCheck %s
; RUN: llume-opt -S -Oz %s | FileCheck %s
; CHECK: ret i32 7

; RUN: llume-opt -S -O0 %s | FileCheck --check-prefix=NONE %s
; NONE: add i32 3, 4

; RUN: not llume-opt -S -O2 -passes=dce %s 2>&1 | FileCheck --check-prefix=BOTH %s
; BOTH: error: -O2 cannot go with -passes; to run both, write -passes='default<O2>,dce'

; RUN: not llume-opt -S -O2 -O3 %s 2>&1 | FileCheck --check-prefix=TWO %s
; TWO: error: give only one of -O2 and -O3

define i32 @f() {
  %seven = add i32 3, 4
  ret i32 %seven
}
