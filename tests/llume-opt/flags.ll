; Flags take one dash or two, and their values after `=` or a space.
; RUN: llume-opt -S -passes=verify %s | FileCheck %s
; RUN: llume-opt --S --passes verify -j2 %s | FileCheck %s
; RUN: llume-opt -S -p verify -j 1 -o - < %s | FileCheck %s
; RUN: llume-opt -S -p=verify -disable-output=false -verify-each=true - < %s | FileCheck %s
; RUN: llume-opt -S -passes='module(function(require<aa>,loop-mssa(verify)))' -disable-verify %s | FileCheck %s
; RUN: llume-opt -S -max-heap-to-stack-size -1 -max-path-exploration-recursion-depth=2 %s | FileCheck %s
; RUN: llume-opt -S %s --o=%t && FileCheck %s < %t
; CHECK: define void @f()

; RUN: llume-opt -disable-output %s 2>&1 | count 0

; RUN: llume-opt -help | FileCheck --check-prefix=HELP %s
; HELP: Usage: llume-opt
; HELP: -passes

; RUN: llume-opt -version | FileCheck --check-prefix=VERSION %s
; VERSION: llume-opt {{[0-9]+\.[0-9]+}}

; RUN: llume-opt -print-passes | FileCheck --check-prefix=LIST %s
; LIST: default
; LIST: verify Check that

; RUN: llume-opt -S -o %t -time-passes %s 2>&1 | FileCheck --check-prefix=TIME %s
; TIME: Wall time
; TIME-NEXT: {{[0-9.]+}} s {{.*}}% read
; TIME-NEXT: % verify
; TIME-NEXT: % print
; TIME-NEXT: 100.0% total

define void @f() {
  ret void
}
