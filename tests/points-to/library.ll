; RUN: llume-opt -disable-output -passes='print<callgraph>' %s 2>&1 | FileCheck %s
; In a whole program, pointers pass through the library and come back without escaping.
; CHECK: called from outside: @second, @compare, @at_exit, @destroy, @main{{$}}
target triple = "x86_64-unknown-linux-gnu"

declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare void @qsort(ptr, i64, i64, ptr)
declare i32 @atexit(ptr)
declare i32 @snprintf(ptr, i64, ptr, ...)
declare i64 @strtoul(ptr, ptr, i32)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare i32 @__gxx_personality_v0(...)

@address_format = private constant [3 x i8] c"%p\00"

define internal void @first(i32 %x) { ret void }
define internal void @second(i32 %x) { ret void }

; CHECK-LABEL: function @compare
; CHECK-NEXT: %f calls @first, @second{{$}}
define internal i32 @compare(ptr %a, ptr %b) {
  %f = load ptr, ptr %b
  call void %f(i32 0)
  ret i32 0
}

define internal void @at_exit() { ret void }
define internal void @destroy(ptr %exception) { ret void }

define internal ptr @checked_malloc(i64 %size) {
  %allocation = call ptr @malloc(i64 %size)
  ret ptr %allocation
}

; CHECK-LABEL: function @wrapper_calls_are_apart
; CHECK: %f calls @first{{$}}
; CHECK-NEXT: %g calls @second{{$}}
define internal void @wrapper_calls_are_apart() {
  %a = call ptr @checked_malloc(i64 8)
  %b = call ptr @checked_malloc(i64 8)
  store ptr @first, ptr %a
  store ptr @second, ptr %b
  %f = load ptr, ptr %a
  call void %f(i32 0)
  %resized = call ptr @realloc(ptr %b, i64 16)
  %g = load ptr, ptr %resized
  call void %g(i32 0)
  call void @free(ptr %a)
  ret void
}

; CHECK-LABEL: function @sorting_moves_elements
; CHECK: %f calls @first, @second{{$}}
define internal void @sorting_moves_elements() {
  %array = alloca [2 x ptr]
  store [2 x ptr] [ptr @first, ptr @second], ptr %array
  call void @qsort(ptr %array, i64 2, i64 8, ptr @compare)
  %f = load ptr, ptr %array
  call void %f(i32 0)
  ret void
}

; CHECK-LABEL: function @through_text
; CHECK: %f calls @second{{$}}
define internal void @through_text() {
  %text = alloca [32 x i8]
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr %text, i64 32, ptr @address_format, ptr @second)
  %address = call i64 @strtoul(ptr %text, ptr null, i32 16)
  %f = inttoptr i64 %address to ptr
  call void %f(i32 0)
  ret void
}

; The library may throw exceptions of its own.
; CHECK-LABEL: function @main
; CHECK: %f calls @second, unknown code
define i32 @main() personality ptr @__gxx_personality_v0 {
  call i32 @atexit(ptr @at_exit)
  %exception = call ptr @__cxa_allocate_exception(i64 8)
  store ptr @second, ptr %exception
  invoke void @__cxa_throw(ptr %exception, ptr null, ptr @destroy) to label %never unwind label %catch
catch:
  %pad = landingpad { ptr, i32 } catch ptr null
  %header = extractvalue { ptr, i32 } %pad, 0
  %caught = call ptr @__cxa_begin_catch(ptr %header)
  %f = load ptr, ptr %caught
  call void %f(i32 0)
  ret i32 0
never:
  unreachable
}
