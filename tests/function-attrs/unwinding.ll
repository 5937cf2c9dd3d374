; RUN: llume-opt -S -passes=function-attrs %s -o %t
; RUN: FileCheck %s < %t
; RUN: llume-opt -S -passes=function-attrs -attributor-shuffle=1 %s -o %t.shuffled
; RUN: diff %t %t.shuffled

declare void @may_throw()
declare void @stop() noreturn nounwind
declare i32 @personality(...)

; A recursion throws nothing of its own.
; CHECK: Function Attrs: nofree nosync nounwind memory(none){{$}}
; CHECK-NEXT: define void @even(i1 noundef %c)
define void @even(i1 %c) {
  br i1 %c, label %more, label %done
more:
  call void @odd(i1 %c)
  ret void
done:
  ret void
}

; CHECK: Function Attrs: nofree nosync nounwind memory(none){{$}}
; CHECK-NEXT: define void @odd(i1 noundef %c)
define void @odd(i1 %c) {
  call void @even(i1 %c)
  ret void
}

; The pad is dead, and with it the resume and the unknown call.
; CHECK: Function Attrs: nofree norecurse nosync nounwind memory(none){{$}}
; CHECK-NEXT: define void @dead_pad(i1 noundef %c)
define void @dead_pad(i1 %c) personality ptr @personality {
  invoke void @odd(i1 %c) to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @may_throw()
  resume { ptr, i32 } %e
done:
  ret void
}

; CHECK: Function Attrs: nounwind memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @catches_all()
define void @catches_all() personality ptr @personality {
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  ret void
done:
  ret void
}

; Other types go past the pad.
; CHECK: Function Attrs: memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @catches_one_type()
define void @catches_one_type() personality ptr @personality {
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr @may_throw
  ret void
done:
  ret void
}

; The search for a handler goes past a cleanup, though this one never resumes.
; CHECK: Function Attrs: memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @cleans_up()
define void @cleans_up() personality ptr @personality {
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @stop()
  unreachable
done:
  ret void
}

; CHECK: Function Attrs: noreturn nounwind memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @dies()
define void @dies() {
  call void @stop()
  ret void
}

; Nothing runs after a callee that is found not to return.
; CHECK: Function Attrs: noreturn nounwind memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @after_death()
define void @after_death() {
  call void @dies()
  call void @may_throw()
  ret void
}

; CHECK: Function Attrs: nofree noreturn nosync nounwind memory(none){{$}}
; CHECK-NEXT: define void @only_recurses()
define void @only_recurses() {
  call void @only_recurses()
  ret void
}

; Neither a body that may be replaced nor an optnone one proves anything.
; CHECK-NOT: Function Attrs
; CHECK: define linkonce_odr void @inline_copy()
define linkonce_odr void @inline_copy() {
  ret void
}

; CHECK: Function Attrs: noinline optnone{{$}}
; CHECK-NEXT: define void @left_alone()
define void @left_alone() noinline optnone {
  ret void
}

; CHECK: Function Attrs: memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @calls_opaque_bodies()
define void @calls_opaque_bodies() {
  call void @inline_copy()
  call void @left_alone()
  ret void
}
