; RUN: llume-opt -S -passes=called-value-propagation,attributor-light %s | FileCheck %s
; RUN: llume-opt -S -passes=called-value-propagation,attributor %s | FileCheck %s --check-prefix=DIRECT
; The callees come through the heap, where the attributor alone does not follow them.
declare ptr @malloc(i64)

@objects = internal global [3 x ptr] zeroinitializer

define internal i32 @first(i32 %x) { ret i32 %x }
define internal i32 @second(i32 %x) { ret i32 0 }
define internal i32 @takes_nothing() { ret i32 0 }

define void @make(i1 %which, i64 %i) {
  %object = call ptr @malloc(i64 24)
  %either = select i1 %which, ptr @first, ptr @second
  %mixed = select i1 %which, ptr @first, ptr @takes_nothing
  store volatile ptr %either, ptr %object
  %one = getelementptr i8, ptr %object, i64 8
  store volatile ptr @first, ptr %one
  %two = getelementptr i8, ptr %object, i64 16
  store volatile ptr %mixed, ptr %two
  %entry = getelementptr ptr, ptr @objects, i64 %i
  store volatile ptr %object, ptr %entry
  ret void
}

; CHECK-LABEL: define void @make(
; CHECK: Function Attrs: {{.*}}nounwind
; CHECK-NEXT: define {{.*}}@joins(
define i32 @joins(i32 %x) {
  %object = load ptr, ptr @objects
  %f = load ptr, ptr %object
  %result = call i32 %f(i32 %x)
  ret i32 %result
}

; DIRECT-LABEL: define {{.*}}@one_callee(
; DIRECT-NOT: call {{.*}}%f(
; DIRECT: ret i32
define i32 @one_callee(i32 %x) {
  %object = load ptr, ptr @objects
  %field = getelementptr i8, ptr %object, i64 8
  %f = load ptr, ptr %field
  %result = call i32 %f(i32 %x)
  ret i32 %result
}

; One callee has another type, so the call gets nothing.
; CHECK-LABEL: define {{.*}}@mismatch(
; CHECK: call i32 %f(i32 %x), !callees
define i32 @mismatch(i32 %x) {
  %object = load ptr, ptr @objects
  %field = getelementptr i8, ptr %object, i64 16
  %f = load ptr, ptr %field
  %result = call i32 %f(i32 %x)
  ret i32 %result
}
