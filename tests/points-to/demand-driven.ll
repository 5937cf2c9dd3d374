; RUN: llume-opt -S -passes='called-value-propagation<demand-driven>' %s | FileCheck %s

@table = private constant [4 x ptr] [ptr @one, ptr @two, ptr @three, ptr null]
@replaceable = weak constant ptr @one
@numbers = private constant [2 x i32] [i32 1, i32 2]
@hook = internal global ptr null
@torn = internal global ptr @one
@volatile = internal global ptr @one
@set_by_optnone = internal global ptr @one

declare void @one()
declare void @two()
declare void @three()
declare void @takes_one(i32)
declare void @llvm.experimental.guard(i1, ...)

; CHECK-LABEL: @bounded_index(
; CHECK: call void %f(), !callees [[ONE_TWO:![0-9]+]]
define void @bounded_index(i64 %i) {
  %low = and i64 %i, 1
  %entry = getelementptr inbounds ptr, ptr @table, i64 %low
  %f = load ptr, ptr %entry
  call void %f()
  ret void
}

; The walk never comes back to the first entry.
; CHECK-LABEL: @walk(
; CHECK: call void %f(), !callees [[TWO_THREE:![0-9]+]]
define void @walk(i64 %i, i1 %more) {
entry:
  %start = getelementptr inbounds nuw ptr, ptr @table, i64 %i
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  %next = getelementptr inbounds i8, ptr %at, i64 8
  %f = load ptr, ptr %next
  call void %f()
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal ptr @pick(i1 %c) {
  %f = select i1 %c, ptr @one, ptr @two
  ret ptr %f
}

; CHECK-LABEL: @through_a_result_and_a_variable(
; CHECK: call void %f(), !callees [[ONE_TWO]]
define void @through_a_result_and_a_variable(i1 %c) {
  %picked = call ptr @pick(i1 %c)
  store ptr %picked, ptr @hook
  %f = load ptr, ptr @hook
  call void %f()
  ret void
}

; An offset from null may be the address of any function.
; CHECK-LABEL: @offset_from_null(
; CHECK: call void %f(){{$}}
define internal void @offset_from_null(ptr %base, i64 %address, i1 %c) {
  %computed = getelementptr i8, ptr %base, i64 %address
  %f = select i1 %c, ptr %computed, ptr @one
  call void %f()
  ret void
}

define void @passes_null(i64 %address, i1 %c) {
  call void @offset_from_null(ptr null, i64 %address, i1 %c)
  ret void
}

define internal ptr @guarded(i1 %c) {
  call void (i1, ...) @llvm.experimental.guard(i1 %c) [ "deopt"() ]
  ret ptr @one
}

define linkonce_odr ptr @inexact() {
  ret ptr @one
}

define void @unseen() noinline optnone {
  store ptr @two, ptr @set_by_optnone
  ret void
}

; CHECK-LABEL: @open(
; CHECK-NOT: !callees
; CHECK: ret void
define void @open(i1 %c, i32 %half, i64 %distance) {
  %from_guarded = call ptr @guarded(i1 %c)
  call void %from_guarded()
  %from_inexact = call ptr @inexact()
  call void %from_inexact()
  %from_replaceable = load ptr, ptr @replaceable
  call void %from_replaceable()
  %from_numbers = load ptr, ptr @numbers
  %numbers_or_one = select i1 %c, ptr %from_numbers, ptr @one
  call void %numbers_or_one()
  %straddling = load ptr, ptr getelementptr (i8, ptr @table, i64 4)
  call void %straddling()
  store i32 %half, ptr getelementptr (i8, ptr @torn, i64 4)
  %from_torn = load ptr, ptr @torn
  call void %from_torn()
  %from_volatile = load volatile ptr, ptr @volatile
  call void %from_volatile()
  %from_optnone = load ptr, ptr @set_by_optnone
  call void %from_optnone()
  %relative = getelementptr i8, ptr @one, i64 %distance
  call void %relative()
  %other_type = select i1 %c, ptr @one, ptr @takes_one
  call void %other_type()
  ret void
}

; CHECK: [[ONE_TWO]] = !{ptr @one, ptr @two}
; CHECK: [[TWO_THREE]] = !{ptr @two, ptr @three}
