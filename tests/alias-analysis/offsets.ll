; RUN: llume-opt -disable-output -passes='print<alias-analysis>' %s 2>&1 | FileCheck %s
; Pointers that are told apart by their offsets from one base.
; CHECK: function @constant
; CHECK-NEXT: store %p, load %next: no (offsets)
; CHECK-NEXT: store %p, load %half: partial (+2)
; CHECK-NEXT: store %p, load %back: must
define void @constant(ptr %p) {
  %next = getelementptr i8, ptr %p, i64 4
  %half = getelementptr i8, ptr %p, i64 2
  %back = getelementptr i8, ptr %next, i64 -4
  store i32 0, ptr %p
  %x = load i32, ptr %next
  %y = load i32, ptr %half
  %z = load i8, ptr %back
  ret void
}

; A multiple of twelve can wrap round to any multiple of four.
; CHECK-NEXT: function @fields
; CHECK-NEXT: store %first, load %second: no (offsets)
; CHECK-NEXT: store %first, load %wrapping: may (may-write %first <- same-object %p)
define void @fields(ptr %p, i64 %i, i64 %j) {
  %first = getelementptr inbounds [3 x i32], ptr %p, i64 %i, i64 0
  %second = getelementptr inbounds [3 x i32], ptr %p, i64 %j, i64 1
  %wrapping = getelementptr [3 x i32], ptr %p, i64 %j, i64 1
  store i32 0, ptr %first
  %x = load i32, ptr %second
  %y = load i32, ptr %wrapping
  ret void
}

; `i + 1` may wrap to zero, and still differs from `i`. It is not sure to be four bytes on.
; CHECK-NEXT: function @narrow_index
; CHECK-NEXT: store %b, load %a: no (offsets)
; CHECK-NEXT: store %b, load %after: may (may-write %b <- same-object %p)
define void @narrow_index(ptr %p, i32 %i) {
  %next = add i32 %i, 1
  %wide = zext i32 %i to i64
  %wide.next = zext i32 %next to i64
  %a = getelementptr inbounds i32, ptr %p, i64 %wide
  %b = getelementptr inbounds i32, ptr %p, i64 %wide.next
  %after = getelementptr inbounds i32, ptr %a, i64 1
  store i32 0, ptr %b
  %x = load i32, ptr %a
  %y = load i32, ptr %after
  ret void
}

; CHECK-NEXT: function @signed_and_unsigned
; CHECK-NEXT: store %a, load %b: may (may-write %a <- same-object %p)
; CHECK-NEXT: store %a, load %c: must
define void @signed_and_unsigned(ptr %p, i8 %i) {
  %signed = sext i8 %i to i64
  %unsigned = zext i8 %i to i64
  %positive = zext nneg i8 %i to i64
  %a = getelementptr i8, ptr %p, i64 %signed
  %b = getelementptr i8, ptr %p, i64 %unsigned
  %c = getelementptr i8, ptr %p, i64 %positive
  store i8 0, ptr %a
  %x = load i8, ptr %b
  %y = load i8, ptr %c
  ret void
}

; CHECK-NEXT: function @ranges
; CHECK-NEXT: store %entry, load %last: may (may-write %entry <- same-object %p)
; CHECK-NEXT: store %entry, load %beyond: no (offsets)
define void @ranges(ptr %p, i8 %byte) {
  %i = zext i8 %byte to i64
  %entry = getelementptr i32, ptr %p, i64 %i
  %last = getelementptr i32, ptr %p, i64 255
  %beyond = getelementptr i32, ptr %p, i64 256
  store i32 0, ptr %entry
  %x = load i32, ptr %last
  %y = load i32, ptr %beyond
  ret void
}

; CHECK-NEXT: function @guarded
; CHECK-NEXT: store %a, load %b: may (may-write %a <- same-object %p)
; CHECK-NEXT: store %a, load %b: no (offsets)
define void @guarded(ptr %p, i64 %i, i64 %j) {
entry:
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %b = getelementptr inbounds i32, ptr %p, i64 %j
  store i32 0, ptr %a
  %anywhere = load i32, ptr %b
  %differ = icmp ne i64 %i, %j
  br i1 %differ, label %apart, label %done
apart:
  %there = load i32, ptr %b
  br label %done
done:
  ret void
}

; The index may wrap as it is computed, but `nuw` says that it is not negative in the end.
; CHECK-NEXT: function @only_forwards
; CHECK-NEXT: store %p, load %forwards: no (offsets)
; CHECK-NEXT: store %p, load %either.way: may (may-write %p <- same-object %p)
define void @only_forwards(ptr %p, i64 %i) {
  %index = sub i64 %i, 1
  %array = getelementptr inbounds i8, ptr %p, i64 8
  %forwards = getelementptr inbounds nuw i64, ptr %array, i64 %index
  %either.way = getelementptr inbounds i64, ptr %array, i64 %index
  store i64 0, ptr %p
  %x = load i64, ptr %forwards
  %y = load i64, ptr %either.way
  ret void
}

; The two are the same address under the guard only.
; CHECK-NEXT: function @pinned
; CHECK-NEXT: store %p, load %element: may (may-write %p <- same-object %p)
define void @pinned(ptr %p, i64 %i) {
entry:
  %element = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 0, ptr %p
  %is.first = icmp eq i64 %i, 0
  br i1 %is.first, label %first, label %done
first:
  %x = load i32, ptr %element
  br label %done
done:
  ret void
}

; An odd number times 2^63 is never zero, and twice that is.
; CHECK-NEXT: function @halfway_round
; CHECK-NEXT: store %p, load %home: must
define void @halfway_round(ptr %p, i64 %i) {
  %odd = or i64 %i, 1
  %half = shl i64 %odd, 63
  %far = getelementptr i8, ptr %p, i64 -9223372036854775808
  %home = getelementptr i8, ptr %far, i64 %half
  store i8 0, ptr %p
  %x = load i8, ptr %home
  ret void
}

; CHECK-NEXT: function @scalable
; CHECK-NEXT: store %p, load %before: no (offsets)
; CHECK-NEXT: store %p, load %beyond: may (may-write %p <- same-object %p)
define void @scalable(ptr %p) {
  %before = getelementptr i8, ptr %p, i64 -4
  %beyond = getelementptr i8, ptr %p, i64 16
  store <vscale x 4 x i32> zeroinitializer, ptr %p
  %x = load i32, ptr %before
  %y = load i32, ptr %beyond
  ret void
}

; CHECK-NEXT: function @unreachable
; CHECK-NEXT: store %q, store %p: no (objects)
define void @unreachable(ptr %p) {
  ret void
dead:
  %i = add nsw i64 %i, 1
  %q = getelementptr i8, ptr %q, i64 %i
  store i8 0, ptr %q
  store i8 0, ptr %p
  ret void
}
