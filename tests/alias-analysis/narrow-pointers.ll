; RUN: llume-opt -disable-output -passes='print<alias-analysis>' %s 2>&1 | FileCheck %s
; Offsets wrap at the width of the index, not at 64 bits.
target datalayout = "e-p:32:32"

; CHECK: function @all_the_way_round
; CHECK-NEXT: store %p, load %half: no (offsets)
; CHECK-NEXT: store %p, load %round: must
; CHECK-NEXT: store %p, load %truncated: partial (+2)
define void @all_the_way_round(ptr %p) {
  %half = getelementptr i8, ptr %p, i32 -2147483648
  %round = getelementptr i8, ptr %half, i32 -2147483648
  %truncated = getelementptr i8, ptr %p, i64 4294967298
  store i32 0, ptr %p
  %x = load i32, ptr %half
  %y = load i32, ptr %round
  %z = load i32, ptr %truncated
  ret void
}
