; Each obstacle that keeps an allocation on the heap gets a remark, and the cause is the real one.
; RUN: llume-opt -disable-output -passes=attributor -pass-remarks-missed=attributor %s 2>&1 | FileCheck %s

@kept = global ptr null
declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare void @drop(ptr captures(none))
declare void @use(ptr captures(none)) nofree
declare noalias ptr addrspace(1) @far_alloc(i64) allockind("alloc,zeroed") allocsize(0) "alloc-family"="far"
declare void @use_far(ptr addrspace(1) captures(none)) nofree

; CHECK: @sized_at_run_time: could not move an allocation
; CHECK-NEXT: because its size is known only at run time
; CHECK-NEXT: @sized_at_run_time: could not move an allocation
; CHECK-NEXT: because it is stored in @kept
define void @sized_at_run_time(i64 %n) {
  %p = call ptr @malloc(i64 %n)
  store ptr %p, ptr @kept
  ret void
}

; CHECK-NEXT: @resizes: could not move an allocation
; CHECK-NEXT: because it resizes an earlier allocation
define void @resizes(ptr %old) {
  %p = call ptr @realloc(ptr %old, i64 16)
  call void @use(ptr %p)
  call void @free(ptr %p)
  ret void
}

; CHECK-NEXT: @far: could not move an allocation
; CHECK-NEXT: because it is in another address space than the stack
define void @far() {
  %p = call ptr addrspace(1) @far_alloc(i64 16)
  call void @use_far(ptr addrspace(1) %p)
  ret void
}

; As with `Rc`: the pointer is in a local, from which a callee frees it.
; CHECK-NEXT: @counted: could not move an allocation
; CHECK-NOT: remark
; CHECK: because it is passed to @drop, which may free it
; CHECK-NOT: remark
define void @counted(i1 %last) {
  %holder = alloca ptr
  %p = call ptr @malloc(i64 16)
  store ptr %p, ptr %holder
  call void @use(ptr %p)
  call void @release(ptr %holder, i1 %last)
  ret void
}

define internal void @release(ptr %holder, i1 %last) {
  br i1 %last, label %drop, label %done
drop:
  %p = load ptr, ptr %holder
  call void @drop(ptr %p)
  br label %done
done:
  ret void
}
