; RUN: llume-opt -S -passes=weaken-attrs %s | FileCheck %s
; LLVM's IPSCCP and inliner bring a global that is passed down to the compare.
@log = global [8 x i32] zeroinitializer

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
  ret void
}
