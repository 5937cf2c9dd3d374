; RUN: llume-opt -S -verify-each -passes=default %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; The address travels in a { pointer, length } value, into @append and back. It is never stored,
; and does not leave @last_of_two, so the block can be a stack slot.
; CHECK-LABEL: define {{.*}}@last_of_two(
; CHECK-NOT: call {{.*}}@calloc(
; CHECK-LABEL: define {{.*}}@main(

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare noalias ptr @calloc(i64, i64)

define { ptr, i64 } @append(ptr %data, i64 %length, i8 %byte) noinline {
  %end = getelementptr inbounds i8, ptr %data, i64 %length
  store i8 %byte, ptr %end
  %longer = add i64 %length, 1
  %half = insertvalue { ptr, i64 } poison, ptr %data, 0
  %slice = insertvalue { ptr, i64 } %half, i64 %longer, 1
  ret { ptr, i64 } %slice
}

define i8 @last_of_two(i8 %a, i8 %b) {
  %block = call ptr @calloc(i64 16, i64 1)
  %one = call { ptr, i64 } @append(ptr %block, i64 0, i8 %a)
  %data = extractvalue { ptr, i64 } %one, 0
  %length = extractvalue { ptr, i64 } %one, 1
  %two = call { ptr, i64 } @append(ptr %data, i64 %length, i8 %b)
  %start = extractvalue { ptr, i64 } %two, 0
  %at = getelementptr inbounds i8, ptr %start, i64 %length
  %v = load i8, ptr %at
  ret i8 %v
}

define i32 @main() {
  %got = call i8 @last_of_two(i8 3, i8 8)
  %bad = icmp ne i8 %got, 8
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
