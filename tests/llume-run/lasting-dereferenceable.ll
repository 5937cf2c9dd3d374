; A function may free its `dereferenceable` argument, unless the run is asked to take the optimizer's view.
; RUN: llume-run %s
; RUN: not llume-run -lasting-dereferenceable %s 2>&1 | FileCheck %s
; CHECK: error: `dereferenceable` is broken: argument 1 of @destroy is freed while @destroy still runs
; CHECK-NEXT: call void @free(ptr %this)
; CHECK: note: the promise was made here
; CHECK-NEXT: call void @destroy(ptr %object)

declare ptr @malloc(i64)
declare void @free(ptr)

define void @destroy(ptr dereferenceable(4) %this) {
  call void @free(ptr %this)
  ret void
}

define i32 @main() {
  %object = call ptr @malloc(i64 4)
  call void @destroy(ptr %object)
  ret i32 0
}
