; RUN: llume-opt -S -verify-each -passes=attributor %s -o %t && FileCheck %s < %t
; RUN: llume-run %s && llume-run %t
; One load may read any of three places in a never-written table. Merging the places
; into one byte range must not turn the load into the value at the start of that range.
; CHECK-LABEL: define {{.*}}@pick_rate(
; CHECK: {{load i16|1200}}

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@rates = internal global [4 x i16] [i16 300, i16 1200, i16 2400, i16 9600]

define i16 @pick_rate(i32 %mode) {
entry:
  switch i32 %mode, label %read [ i32 1, label %medium
                                  i32 2, label %quick ]
medium:
  %at1 = getelementptr inbounds i16, ptr @rates, i64 1
  br label %read
quick:
  %at3 = getelementptr inbounds i16, ptr @rates, i64 3
  br label %read
read:
  %at = phi ptr [ @rates, %entry ], [ %at1, %medium ], [ %at3, %quick ]
  %rate = load i16, ptr %at
  ret i16 %rate
}

define i32 @main() {
  %a = call i16 @pick_rate(i32 0)
  %b = call i16 @pick_rate(i32 1)
  %c = call i16 @pick_rate(i32 2)
  %ab = add i16 %a, %b
  %abc = add i16 %ab, %c
  %bad = icmp ne i16 %abc, 11100
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
