; RUN: llume-opt -disable-output -passes='print<alias-analysis>' %s 2>&1 | FileCheck %s
; Phis and selects, on one trip and across trips.
; CHECK: function @selects
; CHECK-NEXT: store %a, load %opposite: no (offsets)
; CHECK-NEXT: store %a, load %unrelated: may (may-write %a <- same-object %p)
; CHECK-NEXT: store %a, load %beyond: no (offsets)
define void @selects(ptr %p, i1 %c, i1 %d) {
  %q = getelementptr i32, ptr %p, i64 1
  %a = select i1 %c, ptr %p, ptr %q
  %opposite = select i1 %c, ptr %q, ptr %p
  %unrelated = select i1 %d, ptr %q, ptr %p
  %beyond = getelementptr i32, ptr %p, i64 2
  store i32 0, ptr %a
  %x = load i32, ptr %opposite
  %y = load i32, ptr %unrelated
  %z = load i32, ptr %beyond
  ret void
}

; CHECK-NEXT: function @in_step
; CHECK-NEXT: store %ahead, load %behind: no (offsets); across trips may
; CHECK-NEXT: store %ahead, load %p: no (offsets)
define void @in_step(ptr %p, i1 %c) {
entry:
  %second = getelementptr inbounds i32, ptr %p, i64 1
  br label %loop
loop:
  %behind = phi ptr [ %p, %entry ], [ %behind.next, %loop ]
  %ahead = phi ptr [ %second, %entry ], [ %ahead.next, %loop ]
  store i32 0, ptr %ahead
  %x = load i32, ptr %behind
  %y = load i32, ptr %p
  %behind.next = getelementptr inbounds i32, ptr %behind, i64 1
  %ahead.next = getelementptr inbounds i32, ptr %ahead, i64 1
  br i1 %c, label %loop, label %done
done:
  ret void
}

; One pointer may wrap round, and the other may turn back.
; CHECK-NEXT: function @may_come_back
; CHECK-NEXT: store %p, load %wraps: may (may-write %p <- same-object %p)
; CHECK-NEXT: store %p, load %turns: may (may-write %p <- same-object %p)
define void @may_come_back(ptr %p, i1 %c) {
entry:
  %second = getelementptr inbounds i32, ptr %p, i64 1
  br label %loop
loop:
  %wraps = phi ptr [ %second, %entry ], [ %wraps.next, %loop ]
  %turns = phi ptr [ %second, %entry ], [ %turns.next, %loop ]
  store i32 0, ptr %p
  %x = load i32, ptr %wraps
  %y = load i32, ptr %turns
  %wraps.next = getelementptr i32, ptr %wraps, i64 1
  %up = getelementptr inbounds i32, ptr %turns, i64 1
  %down = getelementptr inbounds i32, ptr %turns, i64 -1
  %turns.next = select i1 %c, ptr %up, ptr %down
  br i1 %c, label %loop, label %done
done:
  ret void
}

; The phi holds the last trip's `%next`, which is this trip's `%here`.
; CHECK-NEXT: function @from_the_last_trip
; CHECK-NEXT: store %here, load %previous: may (may-write %here <- same-object %p)
; CHECK-NEXT: store %here, load %next: no (offsets); across trips may
define void @from_the_last_trip(ptr %p, ptr noalias %spare, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %previous = phi ptr [ %spare, %entry ], [ %next, %loop ]
  %here = getelementptr inbounds i32, ptr %p, i64 %i
  %next = getelementptr inbounds i32, ptr %here, i64 1
  store i32 0, ptr %here
  %x = load i32, ptr %previous
  %y = load i32, ptr %next
  %i.next = add nsw i64 %i, 1
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-NEXT: function @escapes_later_in_the_loop
; CHECK-NEXT: store %found, load %slot: may (may-write %found <- escaped %slot <- converted-to-integer)
define void @escapes_later_in_the_loop(ptr %table, i1 %c) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %found = call ptr %table() memory(none)
  store i32 0, ptr %found
  %x = load i32, ptr %slot
  %exposed = ptrtoint ptr %slot to i64
  br i1 %c, label %loop, label %done
done:
  ret void
}

; After the loop a phi holds the last trip's pointer, which is where the trip before stored.
; CHECK-LABEL: function @last_trip
; CHECK-NEXT: store %next, load %last: no (offsets); across trips may
define i32 @last_trip(ptr %base, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = getelementptr inbounds i32, ptr %base, i64 %i
  %next = getelementptr inbounds i32, ptr %at, i64 1
  store i32 1, ptr %next
  %i.next = add i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  %last = phi ptr [ %at, %loop ]
  %v = load i32, ptr %last
  ret i32 %v
}
