; RUN: llume-opt -S -verify-each -passes=specialize %s | FileCheck %s
; A call without a prototype may pass other types than its callee takes.

; CHECK-NOT: specialized

target triple = "x86_64-unknown-linux-gnu"
@g = global i64 0
define i64 @f(i64 %k, i64 %x) noinline {
  %a = mul i64 %k, 3
  %b = add i64 %a, 5
  %c = mul i64 %b, %b
  %d = xor i64 %c, 77
  %e = mul i64 %d, %d
  %h = add i64 %e, 9
  %i = add i64 %h, %x
  store i64 %k, ptr @g
  ret i64 %i
}
define i32 @main(i32 %n) {
  %w = zext i32 %n to i64
  %r = call i64 @f(i64 %w, i64 %w)
  %c = icmp eq i32 %n, 9
  br i1 %c, label %bad, label %out
bad:
  %s = call i64 @f(i32 2, i64 %w)
  %t = call i64 @f(ptr @main, i64 %w)
  %u = call i64 @f(i64 4)
  br label %out
out:
  ret i32 0
}
