; RUN: llume-opt -disable-output -passes='print<attributor>' %s 2>&1 | FileCheck %s
; RUN: llume-opt -S -passes=function-attrs %s | FileCheck %s -check-prefix=IR

@name = private constant [2 x i8] c"a\00"
@table = private constant [2 x { ptr, ptr }] [{ ptr, ptr } { ptr @name, ptr @one }, { ptr, ptr } { ptr @name, ptr @two }]
@hook = internal global ptr @one
@leaked = internal global ptr @one
@public = global ptr @one

declare void @unknown(ptr)

define internal i32 @one() {
  ret i32 1
}

define internal i32 @two() {
  ret i32 2
}

; CHECK-LABEL: function @from_table
; CHECK-NEXT: %f calls @one, @two{{$}}
; IR: define noundef range(i32 1, 3) i32 @from_table(
; IR: call i32 %f() [[PURE:#[0-9]+]]
define i32 @from_table(i64 %i) {
  %entry = getelementptr inbounds { ptr, ptr }, ptr @table, i64 %i, i32 1
  %f = load ptr, ptr %entry
  %v = call i32 %f()
  ret i32 %v
}

; CHECK-LABEL: function @from_callers
; CHECK-NEXT: %f calls @two{{$}}
define internal i32 @from_callers(ptr %f) {
  %v = call i32 %f()
  ret i32 %v
}

; CHECK-LABEL: function @from_variables
; CHECK-NEXT: %f calls @one, @two{{$}}
; CHECK-NEXT: %g calls anything
; CHECK-NEXT: %h calls anything
; CHECK-NEXT: %given calls anything
; CHECK-NEXT: %mismatched calls anything
define void @from_variables(ptr %given) {
  %f = load ptr, ptr @hook
  call i32 %f()
  %g = load ptr, ptr @leaked
  call i32 %g()
  %h = load ptr, ptr @public
  call i32 %h()
  call i32 %given()
  %mismatched = load ptr, ptr @hook
  call void %mismatched(i32 0)
  ret void
}

define void @sets_up() {
  store ptr @two, ptr @hook
  call void @unknown(ptr @leaked)
  call i32 @from_callers(ptr @two)
  call i32 @from_callers(ptr null)
  ret void
}

; IR: attributes [[PURE]] = { nofree nosync nounwind willreturn memory(none) }
