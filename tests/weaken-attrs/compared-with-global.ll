; RUN: llume-opt -S -passes=weaken-attrs %s | FileCheck %s
@log = internal global [2 x i32] zeroinitializer
@table = internal constant i32 7

declare ptr @opaque(ptr)

; A parameter that is compared with a writable global loses `noalias`, and what its function may do to it, it may do to other memory.
; The parameter beside it keeps its promise.
define void @direct(ptr noalias %p, ptr noalias %q) memory(argmem: write) {
  %same = icmp eq ptr %p, @log
  ret void
}

define void @reversed_and_inside(ptr noalias %p) memory(argmem: read) {
  %same = icmp ne ptr getelementptr (i8, ptr @log, i64 4), %p
  ret void
}

; The compared pointer may be derived from the parameter.
define void @derived(ptr noalias %a, ptr noalias %b, ptr noalias %c, i1 %which) {
entry:
  %field = getelementptr i8, ptr %a, i64 4
  %result = call ptr @opaque(ptr %b)
  %picked = select i1 %which, ptr %field, ptr %result
  br i1 %which, label %other, label %join
other:
  br label %join
join:
  %p = phi ptr [ %picked, %entry ], [ %c, %other ]
  %same = icmp eq ptr %p, @log
  ret void
}

; A caller has promised the same of its own parameter, and its call has too.
define void @caller(ptr noalias %p, ptr noalias %q) memory(argmem: write) {
  call void @direct(ptr noalias %p, ptr noalias %q) memory(argmem: write)
  ret void
}

; A call through a pointer may run any function of its signature whose address is known.
define void @indirect_caller(ptr %callee, ptr noalias %p) {
  call void %callee(ptr noalias %p)
  ret void
}

; Recursion ends.
define internal i8 @recursive(ptr noalias %p) {
  %same = icmp eq ptr %p, @log
  %deeper = call i8 @recursive(ptr %p)
  ret i8 %deeper
}

; No call through a pointer runs @recursive, whose address is not taken.
define i8 @other_signature(ptr %callee, ptr noalias %p) {
  %result = call i8 %callee(ptr noalias %p)
  ret i8 %result
}

; Nothing changes from here on. No write can go to a constant, to code or to null.
define i16 @unwritable(ptr noalias %a, ptr noalias %b, ptr noalias %c) memory(argmem: readwrite) {
  %is_table = icmp eq ptr %a, @table
  %is_function = icmp eq ptr %b, @opaque
  %is_null = icmp eq ptr %c, null
  ret i16 0
}

; LLVM replaces no pointer after an ordered compare.
define i16 @ordered(ptr noalias %p) memory(argmem: readwrite) {
  %below = icmp ult ptr %p, @log
  ret i16 0
}

; What is loaded through a parameter is not based on it.
define i16 @loaded(ptr noalias %p) memory(argmem: read) {
  %q = load ptr, ptr %p
  %same = icmp eq ptr %q, @log
  ret i16 0
}

; A copy is never at the global's address.
define i16 @copied(ptr noalias byval(i32) %p) memory(argmem: readwrite) {
  %same = icmp eq ptr %p, @log
  ret i16 0
}
