; A huge number in a small file gives a small output.
; RUN: llume-opt -S %s | FileCheck %s

@g = external global i8

; CHECK: ret <4000000000 x ptr> splat (ptr @g)
define <4000000000 x ptr> @addresses() {
  ret <4000000000 x ptr> splat (ptr @g)
}

; CHECK: shufflevector <2 x i8> %v, <2 x i8> %v, <5000 x i32> splat (i32 1)
define <5000 x i8> @mask(<2 x i8> %v) {
  %wide = shufflevector <2 x i8> %v, <2 x i8> %v, <5000 x i32> splat (i32 1)
  ret <5000 x i8> %wide
}
