; RUN: llume-opt -S -verify-each -passes=instsimplify %s | FileCheck %s
; A value that starts defined and only wraps stays defined, however long the chain.
; CHECK-LABEL: define {{.*}}@hash(
; CHECK-NOT: = freeze
; CHECK: ret void

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare i1 @emit(i32)

define void @hash(i32 noundef %k) {
entry:
  br label %trip
trip:
  %h0 = phi i32 [ 17, %entry ], [ %h8, %trip ]
  %h1 = mul i32 %h0, 31
  %h2 = xor i32 %h1, %k
  %h3 = add i32 %h2, 7
  %h4 = mul i32 %h3, 33
  %h5 = xor i32 %h4, 91
  %h6 = sub i32 %h5, %k
  %h7 = mul i32 %h6, 5
  %h8 = add i32 %h7, 1
  %f = freeze i32 %h8
  %more = call i1 @emit(i32 %f)
  br i1 %more, label %trip, label %done
done:
  ret void
}
