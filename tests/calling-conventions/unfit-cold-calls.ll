; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; Each function differs from @changed in one thing about itself, its cold call or the callee.
; Runs of `fence` only add size.

; CHECK-NOT: preserve_mostcc
; CHECK-LABEL: define internal i8 @changed(
; CHECK: call preserve_mostcc void @rare.preserving()
; CHECK-NOT: preserve_mostcc
; CHECK: define internal preserve_mostcc void @rare.preserving()
; CHECK-NOT: preserve_mostcc

target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare i32 @personality(...)

define void @rare() cold nounwind { ret void }
define void @throws() cold { ret void }

define internal i8 @changed(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @rare()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define internal i8 @often(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done, !prof !{!"branch_weights", i32 1, i32 40}
rare:
  call void @rare()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define internal i8 @itself_cold(i1 %c, i8 %x) cold {
  br i1 %c, label %rare, label %done
rare:
  call void @rare()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define internal i8 @special_frame(i1 %c, i8 %x) "split-stack" {
  br i1 %c, label %rare, label %done
rare:
  call void @rare()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define internal i8 @nothing_live(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @rare()
  br label %done
done:
  %y = add i8 1, 1
  ret i8 %y
}

define internal i8 @pushes_anyway(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @rare()
  br label %done
done:
  call void @work()
  %y = add i8 %x, 1
  ret i8 %y
}

define internal i8 @may_jump(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @rare()
  br label %done
done:
  ret i8 %x
}

define internal i8 @with_bundle(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @rare() [ "deopt"() ]
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define internal i8 @indirect(i1 %c, i8 %x, ptr %f) {
  br i1 %c, label %rare, label %done, !prof !{!"branch_weights", i32 1, i32 1000}
rare:
  call void %f() cold nounwind
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define internal i8 @invokes(i1 %c, i8 %x) personality ptr @personality {
  br i1 %c, label %rare, label %done
rare:
  invoke void @rare() to label %done unwind label %pad
pad:
  landingpad i8 cleanup
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define internal i8 @unwinds_and_always_inlined(i1 %c, i8 %x) alwaysinline {
  br i1 %c, label %rare, label %done
rare:
  call void @throws()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define internal i8 @unwinds_and_small(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @throws()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}
define void @use_unwinds_and_small() {
  call i8 @unwinds_and_small(i1 true, i8 0)
  call i8 @unwinds_and_small(i1 true, i8 0)
  ret void
}

define internal i8 @unwinds_and_called_once(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @throws()
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}
define void @use_unwinds_and_called_once() {
  call i8 @unwinds_and_called_once(i1 true, i8 0)
  ret void
}

declare void @declared() cold nounwind
define internal i8 @calls_declared(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @declared()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define void @not_cold() nounwind { ret void }
define internal i8 @calls_not_cold(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done, !prof !{!"branch_weights", i32 1, i32 1000}
rare:
  call void @not_cold()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define void @is_convergent() cold convergent nounwind { ret void }
define internal i8 @calls_is_convergent(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @is_convergent()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define void @by_value(ptr byval(i8) %p) cold nounwind { ret void }
define internal i8 @calls_by_value(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @by_value(ptr byval(i8) null)
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define void @stack_argument(i8, i8, i8, i8, i8, i8, i8) cold nounwind { ret void }
define internal i8 @calls_stack_argument(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @stack_argument(i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0)
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define fastcc void @other_convention() cold nounwind { ret void }
define internal i8 @calls_other_convention(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @other_convention() cold nounwind
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define void @asks_for_caller() cold nounwind {
  call ptr @llvm.returnaddress(i32 0)
  ret void
}
define internal i8 @calls_asks_for_caller(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @asks_for_caller()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define available_externally void @not_emitted() cold nounwind { ret void }
define internal i8 @calls_not_emitted(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @not_emitted()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define void @forced_inline() cold nounwind alwaysinline { ret void }
define internal i8 @calls_forced_inline(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @forced_inline()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define void @instrumented() cold nounwind "split-stack" { ret void }
define internal i8 @calls_instrumented(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @instrumented()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

define void @cold_throw() cold { ret void }
define i8 @exported_and_unwinds(i1 %c, i8 %x) {
  br i1 %c, label %rare, label %done
rare:
  call void @cold_throw()
  br label %done
done:
  %y = add i8 %x, 1
  ret i8 %y
}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
