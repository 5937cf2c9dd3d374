; RUN: llume-opt -S -verify-each -passes=specialize %s | FileCheck %s
; A function gets 16 copies at most, and a round of copies has half of the allowance. Runs of `fence` only add size.

define void @many_sets(ptr %f, i8 %k) {
  call void %f(i8 %k)
  ret void
}

define void @over_allowance(ptr %f) {
  call void %f(i8 0)
  call void %f(i8 0)
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

declare void @a(i8)
declare void @b(i8)

; CHECK-LABEL: define void @caller(
; CHECK-COUNT-16: call void @many_sets.specialized
; CHECK-NEXT: call void @many_sets(ptr @a, i8 16)
; CHECK-NEXT: call void @over_allowance.specialized(ptr @a)
; CHECK-NEXT: call void @over_allowance(ptr @b)
define void @caller() {
  call void @many_sets(ptr @a, i8 0)
  call void @many_sets(ptr @a, i8 1)
  call void @many_sets(ptr @a, i8 2)
  call void @many_sets(ptr @a, i8 3)
  call void @many_sets(ptr @a, i8 4)
  call void @many_sets(ptr @a, i8 5)
  call void @many_sets(ptr @a, i8 6)
  call void @many_sets(ptr @a, i8 7)
  call void @many_sets(ptr @a, i8 8)
  call void @many_sets(ptr @a, i8 9)
  call void @many_sets(ptr @a, i8 10)
  call void @many_sets(ptr @a, i8 11)
  call void @many_sets(ptr @a, i8 12)
  call void @many_sets(ptr @a, i8 13)
  call void @many_sets(ptr @a, i8 14)
  call void @many_sets(ptr @a, i8 15)
  call void @many_sets(ptr @a, i8 16)
  call void @over_allowance(ptr @a)
  call void @over_allowance(ptr @b)
  ret void
}
