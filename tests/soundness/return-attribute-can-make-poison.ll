; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A value that breaks range, nonnull or nofpclass on the return becomes poison, which callers
; may ignore. Adding noundef next to such an attribute would make that undefined behaviour.
; CHECK-NOT: define {{[^@]*(noundef[^@]*range|range[^@]*noundef)}}
; CHECK: @as_digit(
; CHECK-NOT: define {{[^@]*(noundef[^@]*nonnull|nonnull[^@]*noundef)}}
; CHECK: @as_reference(
; CHECK-NOT: define {{[^@]*(noundef[^@]*nofpclass|nofpclass[^@]*noundef)}}
; CHECK: @as_number(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define range(i8 0, 10) i8 @as_digit(i8 noundef %raw) {
  ret i8 %raw
}

define nonnull ptr @as_reference(ptr noundef %raw) {
  ret ptr %raw
}

define nofpclass(nan) float @as_number(float noundef %raw) {
  ret float %raw
}
