; The program makes poison twice and uses it neither time. It prints its argument and a frozen value.
; RUN: llume-run -freeze=ones -stats %s word 2>&1 | FileCheck %s -check-prefix=CLEAN
; CLEAN: word -1
; CLEAN-NEXT: {{[0-9]+}} steps, 1 picks by freeze

; RUN: not llume-run -strict=attributes %s word 2>&1 | FileCheck %s -check-prefix=FIRST -implicit-check-not=word
; FIRST: error: `range` is broken: argument 1 of @ignore\1B is 2 (unsigned), which is outside its range

; RUN: not llume-run --strict flags --keep-going -freeze zeros %s -- -word 2>&1 | FileCheck %s -check-prefix=ALL
; ALL: -word 0
; ALL: error: `nsw` is broken
; ALL: error: `range` is broken
; ALL: note: places that break a promise: 2

; RUN: not llume-run -max-steps=7 %s word 2>&1 | FileCheck %s -check-prefix=STEPS
; STEPS: error: the limit on steps is reached
; STEPS: note: -max-steps sets the limit

; RUN: not llume-run -max-memory=100 %s word 2>&1 | FileCheck %s -check-prefix=MEMORY
; MEMORY: error: the limit on memory is reached

; RUN: not llume-run -max-memory=much %s 2>&1 | FileCheck %s -check-prefix=MISTAKE
; MISTAKE: expected a size such as 512M

@template = constant [7 x i8] c"%s %d\0A\00"

declare i32 @printf(ptr, ...)

define void @"ignore\1B"(i32 range(i32 0, 2) %unused) {
  ret void
}

define i32 @main(i32 %count, ptr %arguments) {
  %wrapped = add nsw i32 %count, 2147483647
  call void @"ignore\1B"(i32 %count)
  %frozen = freeze i32 %wrapped
  %second = getelementptr inbounds ptr, ptr %arguments, i64 1
  %text = load ptr, ptr %second
  call i32 (ptr, ...) @printf(ptr @template, ptr %text, i32 %frozen)
  ret i32 0
}
