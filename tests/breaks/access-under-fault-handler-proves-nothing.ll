; RUN: llume-opt -S -verify-each -passes=attributor,instsimplify %s | FileCheck %s
; The personality catches hardware faults, also those of a `nounwind` callee. The handler runs
; just when the pointer could not be read, so the callee's load does not make it non-null.
; CHECK-LABEL: define {{.*}}@probe(
; CHECK-NOT: {{nonnull|dereferenceable}}
; CHECK: icmp eq ptr %address, null

target datalayout = "e-m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-windows-msvc"

declare i32 @__C_specific_handler(...)

define i32 @probe(ptr %address) personality ptr @__C_specific_handler {
entry:
  %value = invoke i32 @fetch(ptr %address) noinline to label %done unwind label %dispatch
done:
  ret i32 %value
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %switch [ptr null]
  catchret from %pad to label %faulted
faulted:
  %is_null = icmp eq ptr %address, null
  %code = select i1 %is_null, i32 -1, i32 -2
  ret i32 %code
}

define internal i32 @fetch(ptr %address) nounwind {
  %value = load i32, ptr %address
  ret i32 %value
}
