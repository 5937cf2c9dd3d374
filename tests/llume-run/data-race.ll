; A race is shown with both accesses, and with the place where the memory was allocated.
; RUN: not llume-run -schedule=3 %s 2>&1 | FileCheck %s
; CHECK: error: `data-race` is broken: a read by the main thread races with a write by thread 1, at offset 0 of a heap allocation of 4 bytes
; CHECK-NEXT: %seen = load i32, ptr %shared
; CHECK-NEXT: in @main
; CHECK-NEXT: note: a write by thread 1 was here
; CHECK-NEXT: store i32 1, ptr %shared
; CHECK-NEXT: in @worker
; CHECK-NEXT: note: the memory was allocated here
; CHECK-NEXT: %shared = call ptr @malloc(i64 4)

declare ptr @malloc(i64)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @sleep(i32)

define ptr @worker(ptr %shared) {
  store i32 1, ptr %shared
  ret ptr null
}

define i32 @main() {
  %thread = alloca i64
  %shared = call ptr @malloc(i64 4)
  call i32 @pthread_create(ptr %thread, ptr null, ptr @worker, ptr %shared)
  call i32 @sleep(i32 1)
  %seen = load i32, ptr %shared
  ret i32 %seen
}
