; RUN: llume-opt -S -verify-each -passes=specialize %s | FileCheck %s
; An estimate looks three functions deep.

declare void @a()

define void @first(ptr %f) {
  call void %f()
  ret void
}

define void @second(ptr %f) {
  call void @first(ptr %f)
  ret void
}

define void @third(ptr %f) {
  call void @second(ptr %f)
  ret void
}

define void @fourth(ptr %f) {
  call void @third(ptr %f)
  ret void
}

; CHECK-LABEL: define void @caller(
; CHECK-NEXT: call void @third.specialized(ptr @a)
; CHECK-COUNT-2: call void @fourth(ptr @a)
define void @caller() {
  call void @third(ptr @a)
  call void @fourth(ptr @a)
  call void @fourth(ptr @a)
  call void @third(ptr @a)
  ret void
}
