; RUN: llume-opt -S -verify-each -passes=specialize --allocator=allocate,size=0 %s | FileCheck %s
; A copy would no longer be known as an allocator.

; CHECK-NOT: .specialized

target triple = "x86_64-unknown-linux-gnu"

declare ptr @take(i64)

define ptr @allocate(i64 %size) {
  %a = mul i64 %size, %size
  %b = add i64 %a, %size
  %c = mul i64 %b, %b
  %d = xor i64 %c, %size
  %e = add i64 %d, %size
  %f = mul i64 %e, %e
  %p = call ptr @take(i64 %f)
  ret ptr %p
}

define void @caller() {
  call ptr @allocate(i64 8)
  call ptr @allocate(i64 8)
  ret void
}
