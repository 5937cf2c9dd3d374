; RUN: llume-opt -disable-output '-passes=print<memoryssa>' %s 2>&1 | FileCheck %s

; CHECK-LABEL: function @widen
; CHECK-NEXT: %ring: reads 8..16, writes 8..16
define void @widen(ptr captures(none) %ring) memory(argmem: readwrite) nosync {
  %at = getelementptr inbounds i8, ptr %ring, i64 8
  %room = load i64, ptr %at
  store i64 %room, ptr %at
  ret void
}

; Offsets add up along calls. A parameter that is captured has no summary.
; CHECK-LABEL: function @outer
; CHECK-NEXT: %pair: reads 24..32, writes 0..8 24..32
; CHECK-NEXT: %indexed: reads none, writes all
; CHECK-NOT: %kept:
define void @outer(ptr %pair, ptr %indexed, ptr %kept, i64 %i) {
  %second = getelementptr inbounds i8, ptr %pair, i64 16
  call void @widen(ptr %second)
  store ptr %kept, ptr %pair
  %at = getelementptr i8, ptr %indexed, i64 %i
  store i8 0, ptr %at
  ret void
}

; CHECK-LABEL: function @clobbers
; CHECK: %first <- store i64 1, ptr %p
; CHECK-NEXT: %second <- phi in %loop
; CHECK-NEXT: %third <- live on entry
; CHECK-NEXT: %again <- call void @widen
; CHECK-NEXT: %synchronized <- fence acquire
define void @clobbers(ptr %p, i1 %c) {
entry:
  store i64 1, ptr %p
  %at.second = getelementptr inbounds i8, ptr %p, i64 8
  %at.third = getelementptr inbounds i8, ptr %p, i64 16
  br label %loop
loop:
  %first = load i64, ptr %p
  %second = load i64, ptr %at.second
  %third = load i64, ptr %at.third
  call void @widen(ptr %p)
  %again = load i64, ptr %at.second
  br i1 %c, label %loop, label %done
done:
  fence acquire
  %synchronized = load i64, ptr %p
  ret void
}
