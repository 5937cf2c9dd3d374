; RUN: llume-opt -disable-output -passes='print<alias-analysis>' %s 2>&1 | FileCheck %s
; Pointers that are told apart by the objects that they can be in.
@sink = global ptr null
@word = global i32 0
@other = global i32 0
@same = alias i32, ptr @word
@replaceable = weak global i32 0

declare noalias ptr @malloc(i64)
declare ptr @find(ptr captures(ret: address, provenance)) memory(none)

; CHECK: function @globals
; CHECK-NEXT: store @word, store @other: no (objects)
; CHECK-NEXT: store @word, store @same: must
; CHECK-NEXT: store @other, store @same: no (objects)
define void @globals() {
  store i32 0, ptr @word
  store i32 0, ptr @other
  store i32 0, ptr @same
  ret void
}

; CHECK-NEXT: function @arguments
; CHECK-NEXT: store %a, store %b: may (may-write %a <- argument-may-alias %b)
; CHECK-NEXT: store %a, store %own: no (objects)
; CHECK-NEXT: store %b, store %own: no (objects)
define void @arguments(ptr %a, ptr %b, ptr noalias %own) {
  store i32 0, ptr %a
  store i32 0, ptr %b
  store i32 0, ptr %own
  ret void
}

; CHECK-NEXT: function @loaded_around_an_escape
; CHECK-NEXT: store %slot, load %early: no (objects)
; CHECK-NEXT: store %slot, load %late: may (may-write %slot <- escaped %slot <- converted-to-integer)
define void @loaded_around_an_escape(ptr %table) {
  %slot = alloca i32
  %early = call ptr %table() memory(none)
  %exposed = ptrtoint ptr %slot to i64
  %late = call ptr %table() memory(none)
  store i32 0, ptr %slot
  %x = load i32, ptr %early
  %y = load i32, ptr %late
  ret void
}

; CHECK-NEXT: function @through_a_result
; CHECK-NEXT: store %found, load %given: may (may-write %found <- same-object %given)
; CHECK-NEXT: store %found, load %kept: no (objects)
define void @through_a_result() {
  %given = alloca i32
  %kept = alloca i32
  %found = call ptr @find(ptr %given)
  store i32 0, ptr %found
  %x = load i32, ptr %given
  %y = load i32, ptr %kept
  ret void
}

; CHECK-NEXT: function @through_an_aggregate
; CHECK-NEXT: store %back, load %slot: may (may-write %back <- same-object %slot)
; CHECK-NEXT: store %back, load %other: no (objects)
define void @through_an_aggregate(ptr %other) {
  %slot = alloca i32
  %pair = insertvalue { ptr, ptr } poison, ptr %slot, 0
  %back = extractvalue { ptr, ptr } %pair, 0
  store i32 0, ptr %back
  %x = load i32, ptr %slot
  %y = load i32, ptr %other
  ret void
}

; CHECK-NEXT: function @too_large
; CHECK-NEXT: store %p, load @word: no (sizes)
; CHECK-NEXT: store %p, load @replaceable: may (may-write %p <- global-is-visible @replaceable)
define void @too_large(ptr %p) {
  store i64 0, ptr %p
  %x = load i32, ptr @word
  %y = load i32, ptr @replaceable
  ret void
}

; Without `inbounds`, the base may lie before the object.
; CHECK-NEXT: function @too_far_in
; CHECK-NEXT: store @word, load %field: no (sizes)
; CHECK-NEXT: store @word, load %loose: may (may-write @word <- global-is-visible @word)
define void @too_far_in(ptr %p) {
  %field = getelementptr inbounds i8, ptr %p, i64 4
  %loose = getelementptr i8, ptr %p, i64 4
  store i32 0, ptr @word
  %x = load i32, ptr %field
  %y = load i32, ptr %loose
  ret void
}

; CHECK-NEXT: function @null_is_an_address
; CHECK-NEXT: store null, load %p: may (may-write null <- argument-may-alias %p)
define void @null_is_an_address(ptr %p) null_pointer_is_valid {
  store i32 0, ptr null
  %x = load i32, ptr %p
  ret void
}

; Its caller runs while it is suspended, and may use the same memory.
; CHECK-NEXT: function @coroutine
; CHECK-NEXT: store %own, load %p: may (may-write %own <- argument-may-alias %p)
define void @coroutine(ptr noalias %own, ptr %p) presplitcoroutine {
  store i32 0, ptr %own
  %x = load i32, ptr %p
  ret void
}
