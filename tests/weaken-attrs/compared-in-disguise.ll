; RUN: llume-opt -S -passes=weaken-attrs %s | FileCheck %s
; LLVM folds each of the first five to `%p == @log`.
@log = global [8 x i32] zeroinitializer
declare i32 @memcmp(ptr, ptr, i64)

; CHECK: define i1 @neither_less(ptr %p)
define i1 @neither_less(ptr noalias %p) {
  %at_least = icmp uge ptr %p, @log
  %at_most = icmp ule ptr %p, @log
  %same = and i1 %at_least, %at_most
  ret i1 %same
}

; CHECK: define i1 @three_way(ptr %p)
define i1 @three_way(ptr noalias %p) {
  %address = ptrtoint ptr %p to i64
  %order = call i8 @llvm.ucmp.i8.i64(i64 %address, i64 ptrtoint (ptr @log to i64))
  %same = icmp eq i8 %order, 0
  ret i1 %same
}

define i1 @same_hash(i64 %a, i64 %b) {
  %scaled_a = mul i64 %a, 3
  %scaled_b = mul i64 %b, 3
  %hash_a = call i64 @llvm.bswap.i64(i64 %scaled_a)
  %hash_b = call i64 @llvm.bswap.i64(i64 %scaled_b)
  %same = icmp eq i64 %hash_a, %hash_b
  ret i1 %same
}

; CHECK: define i1 @hashed(ptr %p)
define i1 @hashed(ptr noalias %p) {
  %address = ptrtoint ptr %p to i64
  %same = call i1 @same_hash(i64 %address, i64 ptrtoint (ptr @log to i64))
  ret i1 %same
}

; CHECK: define i1 @as_bytes(ptr %p, ptr noalias %not_captured)
define i1 @as_bytes(ptr noalias %p, ptr noalias %not_captured) {
  %a = alloca ptr
  %b = alloca ptr
  store ptr %p, ptr %a
  store ptr @log, ptr %b
  store i32 0, ptr %not_captured
  %order = call i32 @memcmp(ptr %a, ptr %b, i64 8)
  %same = icmp eq i32 %order, 0
  ret i1 %same
}

; CHECK: define i1 @in_array(ptr %p)
define i1 @in_array(ptr noalias %p) {
  %array = alloca [2 x ptr]
  %second = getelementptr ptr, ptr %array, i64 1
  store ptr @log, ptr %second
  %element = load ptr, ptr %second
  %same = icmp eq ptr %p, %element
  ret i1 %same
}

; A front end keeps every parameter in such a variable.
; CHECK: define void @in_variable(ptr noalias %p)
define void @in_variable(ptr noalias %p) {
  %variable = alloca ptr
  call void @llvm.lifetime.start.p0(ptr %variable)
  store ptr @log, ptr %variable
  %log = load ptr, ptr %variable
  store i32 1, ptr %log
  ret void
}

; CHECK: define void @stored_to(ptr noalias %p, i64 %i)
define void @stored_to(ptr noalias %p, i64 %i) {
  %entry = getelementptr i32, ptr @log, i64 %i
  store i32 1, ptr %entry
  ret void
}
