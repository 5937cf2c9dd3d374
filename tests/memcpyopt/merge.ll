; RUN: llume-opt -S -verify-each -passes=memcpyopt %s | FileCheck %s
; The two sides of a copy get one stack slot.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare i1 @peek(ptr captures(none)) memory(argmem: read) nosync nounwind willreturn

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @use(ptr readonly captures(none)) memory(argmem: read, inaccessiblemem: readwrite) nosync nofree nounwind willreturn
declare void @update(ptr captures(none)) nofree
declare void @look(ptr readonly captures(address))
declare void @keep(ptr)
declare void @unknown()
declare void @convert(ptr noalias captures(none), ptr noalias readonly captures(none))
declare i32 @setjmp(ptr) returns_twice
declare i32 @personality(...)

; CHECK-LABEL: define {{.*}}@moved(
; CHECK-NEXT: %b = alloca
; CHECK-NEXT: lifetime.start.p0(ptr %b)
; CHECK-NEXT: @update(ptr %b)
; CHECK-NEXT: @update(ptr %b)
; CHECK-NEXT: lifetime.end.p0(ptr %b)
; CHECK-NEXT: ret
define void @moved() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @update(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @update(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

; CHECK-LABEL: define {{.*}}@into_field(
; CHECK: [[PART:%.*]] = getelementptr inbounds i8, ptr %b, i64 8
; CHECK: @update(ptr [[PART]])
; CHECK-NOT: call void @llvm.memcpy
; CHECK: ret 
define void @into_field() {
  %a = alloca [16 x i8], align 8
  %b = alloca [24 x i8], align 8
  call void @update(ptr %a)
  store i64 1, ptr %b
  %field = getelementptr inbounds i8, ptr %b, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %field, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  ret void
}

; Neither side holds the other, so the slot grows.
; CHECK-LABEL: define {{.*}}@staggered(
; CHECK-NEXT: alloca [24 x i8]
; CHECK-NOT: call void @llvm.memcpy
; CHECK: ret 
define void @staggered() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  %field = getelementptr inbounds i8, ptr %a, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %field, i64 8, i1 false)
  call void @update(ptr %b)
  ret void
}

; CHECK-LABEL: define {{.*}}@one_address_observed(
; CHECK-NOT: call void @llvm.memcpy
; CHECK: ret 
define void @one_address_observed() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  call void @look(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  ret void
}

; The source escapes, but is dead before anything else happens.
; CHECK-LABEL: define {{.*}}@escaped_and_ended(
; CHECK-NOT: call void @llvm.memcpy
; CHECK: ret 
define void @escaped_and_ended() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @keep(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @update(ptr %b)
  ret void
}

; The other path must still see undef, and not what %a left, which may be poison.
; CHECK-LABEL: define {{.*}}@undef_stays_undef(
; CHECK-NOT: call void @llvm.memcpy
; CHECK: skip:
; CHECK-NEXT: @llvm.memset.p0.i64(ptr %b, i8 undef, i64 16
define void @undef_stays_undef(i1 %c) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  br i1 %c, label %copy, label %skip
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  br label %join
skip:
  br label %join
join:
  call void @update(ptr %b)
  ret void
}

; CHECK-LABEL: define {{.*}}@scopes_go(
; CHECK: store i64 1, ptr %b, align 8{{$}}
; CHECK-NEXT: load i64, ptr %b, align 8{{$}}
define i64 @scopes_go() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  store i64 1, ptr %a, !alias.scope !2
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  %v = load i64, ptr %b, !noalias !2
  call void @update(ptr %b)
  ret i64 %v
}

; CHECK-LABEL: define {{.*}}@source_read_after_write(
; CHECK: call void @llvm.memcpy
define void @source_read_after_write() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: define {{.*}}@destination_live_before(
; CHECK: call void @llvm.memcpy
define void @destination_live_before(i1 %c) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %b)
  call void @update(ptr %a)
  call void @use(ptr %b)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  ret void
}

; CHECK-LABEL: define {{.*}}@read_in_next_iteration(
; CHECK: call void @llvm.memcpy
define void @read_in_next_iteration(i1 %c) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  br label %loop
loop:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@read_after_unwinding(
; CHECK: call void @llvm.memcpy
define void @read_after_unwinding() personality ptr @personality {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %b)
  invoke void @update(ptr %a) to label %fine unwind label %pad
fine:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @use(ptr %b)
  resume { ptr, i32 } %e
}

; CHECK-LABEL: define {{.*}}@both_in_one_call(
; CHECK: call void @llvm.memcpy
define void @both_in_one_call() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %b)
  call void @convert(ptr %a, ptr %b)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  ret void
}

; CHECK-LABEL: define {{.*}}@both_addresses_observed(
; CHECK: call void @llvm.memcpy
define void @both_addresses_observed() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  call void @look(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  call void @look(ptr %b)
  ret void
}

; CHECK-LABEL: define {{.*}}@escaped_and_alive(
; CHECK: call void @llvm.memcpy
define void @escaped_and_alive() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @keep(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @unknown()
  call void @update(ptr %b)
  ret void
}

; Another thread may be reading %a.
; CHECK-LABEL: define {{.*}}@escaped_before_endless_loop(
; CHECK: call void @llvm.memcpy
define void @escaped_before_endless_loop() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @keep(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  store i64 1, ptr %b
  %c = call i1 @peek(ptr %b)
  br label %spin
spin:
  br label %spin
}

; CHECK-LABEL: define {{.*}}@misaligned(
; CHECK: call void @llvm.memcpy
define void @misaligned() {
  %a = alloca [16 x i8], align 8
  %b = alloca [24 x i8], align 8
  call void @update(ptr %a)
  %field = getelementptr inbounds i8, ptr %b, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr %field, ptr %a, i64 16, i1 false)
  call void @update(ptr %b)
  ret void
}

; CHECK-LABEL: define {{.*}}@volatile_access(
; CHECK: call void @llvm.memcpy
define void @volatile_access() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  store volatile i64 1, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  ret void
}

; CHECK-LABEL: define {{.*}}@volatile_copy(
; CHECK: call void @llvm.memcpy
define void @volatile_copy() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 true)
  call void @update(ptr %b)
  ret void
}

; CHECK-LABEL: define {{.*}}@beside_setjmp(
; CHECK: call void @llvm.memcpy
define void @beside_setjmp(ptr %env) {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  call i32 @setjmp(ptr %env)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  call void @update(ptr %b)
  ret void
}

; %b can become registers, which it could not in a slot that a callee gets.
; CHECK-LABEL: define {{.*}}@better_in_registers(
; CHECK: call void @llvm.memcpy
define i64 @better_in_registers() {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
  call void @update(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %b, ptr align 8 %a, i64 16, i1 false)
  store i8 1, ptr %b
  %v = load i64, ptr %b
  ret i64 %v
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
