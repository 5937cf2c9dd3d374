; RUN: llume-opt -S -verify-each -passes=default %s \
; RUN:   -allocator=pool_get,size=1,uninitialized,align=16,free=pool_put,free-arg=1 \
; RUN:   -allocator=gc_new,size=0,zeroed,align=8 -allocator=not_in_this_module,size=0 | FileCheck %s
; RUN: llume-opt -S -passes=default %s | FileCheck %s --check-prefix=UNNAMED
; RUN: not llume-opt -S -passes=default %s -allocator=pool_get,size=0 2>&1 | FileCheck %s --check-prefix=MISFIT
; RUN: not llume-opt -S -passes=default %s -allocator=pool_get,align=3 2>&1 | FileCheck %s --check-prefix=SYNTAX
; RUN: llume-opt -disable-output -passes=attributor -pass-remarks-missed=. -allocator=pool_get,size=1 %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=CONTENTS
; Every pass knows the allocators that the command line names.

; MISFIT: does not fit "pool_get": it has no integer argument at position 0
; CONTENTS: its first contents are not known
; SYNTAX: "align=3" needs a power of two

declare ptr @pool_get(ptr, i64)
declare void @pool_put(ptr, ptr)
declare ptr addrspace(1) @gc_new(i64)
declare void @borrow(ptr captures(none)) nofree
declare void @keep(ptr addrspace(1))

; CHECK-LABEL: @only_made_and_freed(
; CHECK-NEXT: ret i32 %x
; UNNAMED-LABEL: @only_made_and_freed(
; UNNAMED: call ptr @pool_get
; UNNAMED: call void @pool_put
define i32 @only_made_and_freed(ptr %pool, i32 %x) {
  %p = call ptr @pool_get(ptr %pool, i64 4)
  store i32 %x, ptr %p
  %v = load i32, ptr %p
  call void @pool_put(ptr %pool, ptr %p)
  ret i32 %v
}

; CHECK-LABEL: @moves_with_its_alignment(
; CHECK-NEXT: alloca [24 x i8], align 16
; CHECK-NOT: @pool_
; CHECK: ret void
define void @moves_with_its_alignment(ptr %pool) {
  %p = call ptr @pool_get(ptr %pool, i64 24)
  call void @borrow(ptr %p)
  call void @pool_put(ptr %pool, ptr %p)
  ret void
}

; CHECK-LABEL: @collected_object_starts_zeroed(
; CHECK-NEXT: ret i64 0
; UNNAMED-LABEL: @collected_object_starts_zeroed(
; UNNAMED: load i64
define i64 @collected_object_starts_zeroed() {
  %object = call ptr addrspace(1) @gc_new(i64 16)
  store i64 5, ptr addrspace(1) %object
  %second = getelementptr i8, ptr addrspace(1) %object, i64 8
  %v = load i64, ptr addrspace(1) %second
  ret i64 %v
}

; CHECK-LABEL: @collected_object_that_escapes(
; CHECK: call {{.*}}@gc_new
; CHECK: store i64 5
; CHECK: call void @keep
; CHECK: load i64
define i64 @collected_object_that_escapes() {
  %object = call ptr addrspace(1) @gc_new(i64 16)
  store i64 5, ptr addrspace(1) %object
  call void @keep(ptr addrspace(1) %object)
  %v = load i64, ptr addrspace(1) %object
  ret i64 %v
}
