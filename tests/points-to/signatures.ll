; RUN: llume-opt -disable-output -passes='print<callgraph>' %s 2>&1 | FileCheck %s
; A callee of another type stays in the set, unless the call is sure to be undefined.
@text = private constant [2 x i8] c"a\00"
@sink = internal global i64 0

define internal void @no_params() { ret void }
define internal i32 @narrow_result() { ret i32 0 }
define internal fastcc void @other_convention() { ret void }
define internal void @unused_param(i64 noundef %x) { ret void }

define internal void @used_param(i64 noundef %x) {
  store i64 %x, ptr @sink
  ret void
}

define internal void @may_be_undef(i64 %x) {
  store i64 %x, ptr @sink
  ret void
}

define internal void @needs_8_bytes(ptr dereferenceable(8) %p) { ret void }

@all = internal constant [7 x ptr] [ptr @no_params, ptr @narrow_result, ptr @other_convention, ptr @unused_param,
                                    ptr @used_param, ptr @may_be_undef, ptr @needs_8_bytes]

; CHECK-LABEL: function @calls
; CHECK-NEXT: %f calls @no_params, @narrow_result, @unused_param, @may_be_undef, @needs_8_bytes{{$}}
; CHECK-NEXT: %f calls @no_params, @narrow_result, @unused_param, @used_param, @may_be_undef, @needs_8_bytes{{$}}
; CHECK-NEXT: %f calls @no_params, @narrow_result, @unused_param, @used_param, @may_be_undef{{$}}
; CHECK-NEXT: %f calls @other_convention{{$}}
; CHECK-NEXT: %f calls @no_params, @narrow_result, @unused_param, @may_be_undef, @needs_8_bytes{{$}}
; CHECK-NEXT: %f calls @narrow_result{{$}}
; CHECK-NEXT: %f calls nothing
define void @calls(i64 %i) {
  %entry = getelementptr ptr, ptr @all, i64 %i
  %f = load ptr, ptr %entry
  call void %f()
  call void %f(ptr @sink, i32 1)
  call void %f(ptr @text)
  call fastcc void %f()
  %ignored = call i32 %f()
  %defined = call noundef i32 %f()
  %pointer = call ptr %f()
  store i8 0, ptr %pointer
  ret void
}

define internal void @target() { ret void }

; CHECK-LABEL: function @takes_integer
; CHECK-NEXT: %f calls @target{{$}}
define internal void @takes_integer(i64 %address) {
  %f = inttoptr i64 %address to ptr
  call void %f()
  ret void
}

; The float takes no general register, so the pointer arrives in the first parameter.
; CHECK-LABEL: function @takes_pointer
; CHECK-NEXT: %f calls @target{{$}}
define internal void @takes_pointer(ptr %f) {
  call void %f()
  ret void
}

define void @mismatched_arguments_still_flow() {
  call void @takes_integer(ptr @target)
  call void @takes_pointer(double 0.0, ptr @target)
  ret void
}

; CHECK-LABEL: function @behind_thunk
; CHECK-NEXT: %f calls unknown code
define internal void @behind_thunk(ptr %this, ptr noundef %f) {
  call void %f()
  ret void
}

; The thunk hands on arguments that its call does not show.
; CHECK-LABEL: function @thunk
; CHECK-NEXT: %method calls @behind_thunk{{$}}
define internal void @thunk(ptr %this, ...) {
  %method = freeze ptr @behind_thunk
  musttail call void (ptr, ...) %method(ptr %this, ...)
  ret void
}
