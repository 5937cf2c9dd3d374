; RUN: llume-opt -S -verify-each -passes=instsimplify %s | FileCheck %s
; Both inputs are well defined, but nnan on the phi turns a NaN into poison.
; The freeze must stay unless the flag is dropped.
; CHECK-LABEL: define {{.*}}@choose_gain(
; CHECK: {{= freeze double|= phi double|= select i1}}

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @choose_gain(i1 noundef %manual, double noundef %dial, double noundef %preset) {
entry:
  br i1 %manual, label %by_hand, label %join
by_hand:
  br label %join
join:
  %gain = phi nnan double [ %dial, %by_hand ], [ %preset, %entry ]
  %safe = freeze double %gain
  ret double %safe
}
