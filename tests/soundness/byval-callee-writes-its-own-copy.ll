; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; A byval callee reads the caller's bytes and then overwrites a private copy. The caller's
; stores are not dead, and the callee's stores must not be forwarded to the caller.
; CHECK-LABEL: define {{.*}}@lend(
; CHECK-NOT: ret i64 {{(-?[0-9]+|undef|poison)$}}

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%span = type { i64, i64 }

define internal i64 @consume(ptr byval(%span) align 8 %copy) noinline {
  %hi = getelementptr inbounds %span, ptr %copy, i64 0, i32 1
  %was = load i64, ptr %hi
  store i64 -1, ptr %copy
  store i64 -1, ptr %hi
  ret i64 %was
}

define i64 @lend(i64 %x, i64 %y) {
  %mine = alloca %span, align 8
  %hi = getelementptr inbounds %span, ptr %mine, i64 0, i32 1
  store i64 %x, ptr %mine
  store i64 %y, ptr %hi
  %theirs = call i64 @consume(ptr byval(%span) align 8 %mine)
  %kept = load i64, ptr %mine
  %total = add i64 %kept, %theirs
  ret i64 %total
}

define i32 @main() {
  %got = call i64 @lend(i64 500, i64 21)
  %bad = icmp ne i64 %got, 521
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
