; RUN: llume-opt -S -verify-each -passes=specialize %s | FileCheck %s
; Each function differs from @copied in one thing that a copy would not keep.

; CHECK-NOT: .specialized
; CHECK: call void @copied.specialized(
; CHECK-NEXT: call void @copied.specialized(
; CHECK-NOT: .specialized
; CHECK: define internal void @copied.specialized(
; CHECK-NOT: .specialized

$in_comdat = comdat any
@slot = global ptr null

declare void @a()
declare void @llvm.localescape(...)
declare void @llvm.experimental.deoptimize.isVoid(...)
declare i32 @__C_specific_handler(...)
declare i32 @__CxxFrameHandler3(...)

define void @copied(ptr %f) {
  call void %f()
  ret void
}

define weak void @interposable(ptr %f) {
  call void %f()
  ret void
}

define linkonce_odr void @inexact(ptr %f) {
  call void %f()
  ret void
}

define void @in_comdat(ptr %f) comdat {
  call void %f()
  ret void
}

define void @in_section(ptr %f) section "s" {
  call void %f()
  ret void
}

define void @in_partition(ptr %f) partition "p" {
  call void %f()
  ret void
}

define void @with_prefix(ptr %f) prefix i8 0 {
  call void %f()
  ret void
}

define void @with_prologue(ptr %f) prologue i8 0 {
  call void %f()
  ret void
}

define void @unoptimized(ptr %f) noinline optnone {
  call void %f()
  ret void
}

define void @coroutine(ptr %f) presplitcoroutine {
  call void %f()
  ret void
}

define void @catches_faults(ptr %f) personality ptr @__C_specific_handler {
  call void %f()
  ret void
}

define void @funclet(ptr %f) personality ptr @__CxxFrameHandler3 {
  call void %f()
  ret void
pad:
  cleanuppad within none []
  unreachable
}

define void @addressed_block(ptr %f) {
  call void %f()
  br label %next
next:
  store ptr blockaddress(@addressed_block, %next), ptr @slot
  ret void
}

define void @assembly(ptr %f) {
  call void %f()
  call void asm "label:", ""()
  ret void
}

define void @calls_setjmp(ptr %f) {
  call void %f()
  call void @a() returns_twice
  ret void
}

define void @no_duplicate(ptr %f) {
  call void %f()
  call void @a() noduplicate
  ret void
}

define void @convergent_call(ptr %f) {
  call void %f()
  call void @a() convergent
  ret void
}

define void @must_tail(ptr %f) {
  call void %f()
  musttail call void @copied(ptr null)
  ret void
}

define void @deoptimizes(ptr %f) {
  call void %f()
  call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
  ret void
}

define void @return_address(ptr %f) {
  call void %f()
  call ptr @llvm.returnaddress(i32 0)
  ret void
}

define void @address_of_return_address(ptr %f) {
  call void %f()
  call ptr @llvm.addressofreturnaddress.p0()
  ret void
}

define void @frame_address(ptr %f) {
  call void %f()
  call ptr @llvm.frameaddress.p0(i32 0)
  ret void
}

define void @local_address(ptr %f) {
  call void %f()
  call ptr @llvm.localaddress()
  ret void
}

define void @local_escape(ptr %f) {
  call void %f()
  %slot = alloca i8
  call void (...) @llvm.localescape(ptr %slot)
  ret void
}

define void @caller() {
  call void @copied(ptr @a)
  call void @copied(ptr @a)
  call void @interposable(ptr @a)
  call void @interposable(ptr @a)
  call void @inexact(ptr @a)
  call void @inexact(ptr @a)
  call void @in_comdat(ptr @a)
  call void @in_comdat(ptr @a)
  call void @in_section(ptr @a)
  call void @in_section(ptr @a)
  call void @in_partition(ptr @a)
  call void @in_partition(ptr @a)
  call void @with_prefix(ptr @a)
  call void @with_prefix(ptr @a)
  call void @with_prologue(ptr @a)
  call void @with_prologue(ptr @a)
  call void @unoptimized(ptr @a)
  call void @unoptimized(ptr @a)
  call void @coroutine(ptr @a)
  call void @coroutine(ptr @a)
  call void @catches_faults(ptr @a)
  call void @catches_faults(ptr @a)
  call void @funclet(ptr @a)
  call void @funclet(ptr @a)
  call void @addressed_block(ptr @a)
  call void @addressed_block(ptr @a)
  call void @assembly(ptr @a)
  call void @assembly(ptr @a)
  call void @calls_setjmp(ptr @a)
  call void @calls_setjmp(ptr @a)
  call void @no_duplicate(ptr @a)
  call void @no_duplicate(ptr @a)
  call void @convergent_call(ptr @a)
  call void @convergent_call(ptr @a)
  call void @must_tail(ptr @a)
  call void @must_tail(ptr @a)
  call void @deoptimizes(ptr @a)
  call void @deoptimizes(ptr @a)
  call void @return_address(ptr @a)
  call void @return_address(ptr @a)
  call void @address_of_return_address(ptr @a)
  call void @address_of_return_address(ptr @a)
  call void @frame_address(ptr @a)
  call void @frame_address(ptr @a)
  call void @local_address(ptr @a)
  call void @local_address(ptr @a)
  call void @local_escape(ptr @a)
  call void @local_escape(ptr @a)
  ret void
}
