; RUN: llume-opt -S -passes=weaken-attrs %s | FileCheck %s
; LLVM's IPSCCP and inliner bring a global that is passed down to the compare.
@log = global [8 x i32] zeroinitializer
@alias = alias [8 x i32], ptr @log

define i1 @same(ptr %a, ptr %b) {
  %same = icmp eq ptr %a, %b
  ret i1 %same
}

; CHECK: define void @through_two_calls(ptr %p, ptr noalias %q)
define void @through_two_calls(ptr noalias %p, ptr noalias %q) {
  %field = getelementptr i8, ptr %q, i64 4
  %same = call i1 @same(ptr %p, ptr %field)
  ret void
}

; CHECK: define void @as_integer(ptr %p)
define void @as_integer(ptr noalias %p) {
  %address = ptrtoint ptr %p to i64
  %same = icmp eq i64 %address, ptrtoint (ptr @log to i64)
  ret void
}

; CHECK: define void @picked(ptr %p, i1 %which)
define void @picked(ptr noalias %p, i1 %which) {
  %either = select i1 %which, ptr %p, ptr @log
  %same = icmp eq ptr %p, %either
  ret void
}

define linkonce_odr { ptr, i64 } @the_log() {
  %slice = insertvalue { ptr, i64 } { ptr poison, i64 8 }, ptr @log, 0
  ret { ptr, i64 } %slice
}

; CHECK: define void @returned(ptr %p)
define void @returned(ptr noalias %p) {
  %slice = call { ptr, i64 } @the_log()
  %start = extractvalue { ptr, i64 } %slice, 0
  %same = icmp eq ptr %p, %start
  ret void
}

; CHECK: define void @subtracted(ptr %p)
define void @subtracted(ptr noalias %p) {
  %address = ptrtoint ptr %p to i64
  %distance = sub i64 %address, ptrtoint (ptr @log to i64)
  %same = icmp eq i64 %distance, 0
  ret void
}

; CHECK: define void @both_moved(ptr %p)
define void @both_moved(ptr noalias %p) {
  %before = sub i64 ptrtoint (ptr @log to i64), 4
  %address = ptrtoint ptr %p to i64
  %moved = add i64 %address, -4
  %frozen = freeze i64 %moved
  %same = icmp eq i64 %frozen, %before
  ret void
}

; CHECK: define void @merged_frozen_and_cast(ptr %p, i1 %which)
define void @merged_frozen_and_cast(ptr noalias %p, i1 %which) {
entry:
  br i1 %which, label %other, label %join
other:
  br label %join
join:
  %either = phi ptr [ @alias, %entry ], [ null, %other ]
  %frozen = freeze ptr %either
  %first = ptrtoint ptr %frozen to i64
  %second = add i64 %first, 4
  %address = ptrtoint ptr %p to i64
  %same = icmp eq i64 %address, %second
  ret void
}

; The address arrives in no parameter.
; CHECK: define void @variadic(ptr noalias %p, ...)
define void @variadic(ptr noalias %p, ...) {
  %is_end = icmp eq ptr %p, inttoptr (i64 -1 to ptr)
  ret void
}

; Both ends of the loop are based on the parameter.
; CHECK: define void @own_loop(ptr noalias %p)
define void @own_loop(ptr noalias %p) {
entry:
  %end = getelementptr i32, ptr %p, i64 8
  br label %loop
loop:
  %at = phi ptr [ %p, %entry ], [ %next, %loop ]
  %next = getelementptr i32, ptr %at, i64 1
  %is_done = icmp eq ptr %next, %end
  br i1 %is_done, label %done, label %loop
done:
  ret void
}

; CHECK: define void @not_given_global(ptr noalias %p, ptr noalias %q)
define void @not_given_global(ptr noalias %p, ptr noalias %q) {
  %same = icmp eq ptr %p, %q
  ret void
}

define void @caller(ptr %p) {
  call void @through_two_calls(ptr %p, ptr @log)
  call void @own_loop(ptr @log)
  call void (ptr, ...) @variadic(ptr %p, ptr @log)
  ret void
}
