; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; Nothing reads the stored pointer. But without that escape, LLVM 22 would take the load to see the first store.

@point = global [32 x i64] zeroinitializer
declare noalias ptr @malloc(i64)
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn nounwind

; CHECK-LABEL: @jumps(
; CHECK: store ptr %object, ptr %unread
define i32 @jumps() {
  %object = call ptr @malloc(i64 16)
  store i32 0, ptr %object
  %again = call i32 @_setjmp(ptr @point)
  %is_first = icmp eq i32 %again, 0
  br i1 %is_first, label %first, label %second
first:
  store i32 5, ptr %object
  %unread = getelementptr i8, ptr %object, i64 8
  store ptr %object, ptr %unread
  call void @longjmp(ptr @point, i32 1)
  unreachable
second:
  %v = load i32, ptr %object
  ret i32 %v
}
