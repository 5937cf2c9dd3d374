; Reads of an object are told apart only as far as the budget has room for them.
; RUN: llume-opt -S -passes=attributor -attributor-max-ranges=2 %s | FileCheck --check-prefix=TWO %s
; TWO: ret i32 3
; RUN: llume-opt -S -passes=attributor -attributor-max-ranges=0 %s | FileCheck --check-prefix=NONE %s
; NONE: ret i32 %sum

; RUN: not llume-opt -S -attributor-max-ranges=256 %s 2>&1 | FileCheck --check-prefix=LIMIT %s
; LIMIT: invalid value '256'

@pair = internal global [2 x i32] [i32 1, i32 2]

define i32 @sum() {
  %first = load i32, ptr @pair
  %second = load i32, ptr getelementptr (i8, ptr @pair, i64 4)
  %sum = add i32 %first, %second
  ret i32 %sum
}
