; RUN: llume-opt -S -verify-each -passes=default %s | FileCheck %s
; With nothing in between, a store reaches a load and kills an earlier store, whoever else can see
; the memory, and also in a local that escapes later.
; CHECK-LABEL: define {{.*}}@argument(
; CHECK-NOT: store i32 1
; CHECK-NOT: = load
; CHECK: ret i32 %x
; CHECK-LABEL: define {{.*}}@escapes_later(
; CHECK-NOT: = load
; CHECK: ret i32 %x

declare void @keep(ptr)

define i32 @argument(ptr %p, i32 %x) {
  store i32 1, ptr %p
  store i32 %x, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @escapes_later(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %v = load i32, ptr %slot
  call void @keep(ptr %slot)
  ret i32 %v
}
