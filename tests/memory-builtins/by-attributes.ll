; RUN: llume-opt -disable-output -passes='print<memory-builtins>' %s 2>&1 | FileCheck %s
; Any function can be an allocator by its attributes. `allocsize` alone does not make it one.
declare ptr @pool_get(i32 allocalign, i32, i32) allockind("alloc,zeroed,aligned") allocsize(1,2) "alloc-family"="pool"
declare ptr @pool_grow(ptr, ptr allocptr, i32) allockind("realloc,zeroed") allocsize(2) "alloc-family"="pool"
declare void @pool_put(ptr, ptr allocptr) allockind("free") "alloc-family"="pool"
declare ptr @carve(i32) allocsize(0)

; CHECK: function @pools
; CHECK-NEXT: %got: family pool, 20 bytes, align 8 to 8, zero, never null
; CHECK-NEXT: %grown: family pool, 40 bytes, align 1 to 16, moved from %got, must stay
; CHECK-NEXT: frees %grown: family pool
; CHECK-NEXT: call @carve: unknown
; CHECK-NEXT: %on.the.call: no family, 8 bytes, align 32 to 32, undef
; CHECK-NEXT: call @pool_get: unknown
define void @pools(ptr %pool, ptr %unknown) {
  %got = call nonnull ptr @pool_get(i32 8, i32 5, i32 4)
  %grown = call ptr @pool_grow(ptr %pool, ptr %got, i32 40)
  call void @pool_put(ptr %pool, ptr %grown)
  %carved = call ptr @carve(i32 8)
  %on.the.call = call align 32 ptr %unknown(i32 8) allockind("alloc,uninitialized") allocsize(0)
  %mismatched = call ptr @pool_get(i32 8)
  ret void
}

@table = global [10 x i32] zeroinitializer
@replaceable = weak global [10 x i32] zeroinitializer

; CHECK-NEXT: function @sizes
; CHECK-NEXT: %slot: 20 bytes remain
; CHECK-NEXT: %inside: 14 bytes remain
; CHECK-NEXT: %before: 0 bytes remain
; CHECK-NEXT: %last: 4 bytes remain
; CHECK-NEXT: %field: 16 bytes remain
define void @sizes(i32 %n, ptr byval([3 x i64]) %copy) {
  %slot = alloca i32, i32 5
  %dynamic = alloca i32, i32 %n
  %inside = getelementptr i8, ptr %slot, i64 6
  %before = getelementptr i8, ptr %inside, i64 -7
  %last = getelementptr i32, ptr @table, i64 9
  %unsure = getelementptr i32, ptr @replaceable, i64 9
  %field = getelementptr i64, ptr %copy, i64 1
  ret void
dead:
  %itself = getelementptr i8, ptr %itself, i64 1
  ret void
}
