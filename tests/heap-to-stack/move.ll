; RUN: llume-opt -S -verify-each -passes=heap-to-stack %s | FileCheck %s
; An allocation moves into the frame of a function that it does not outlive.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @may_free(ptr captures(none))
declare void @_ZdlPv(ptr) nobuiltin

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @use(ptr readonly captures(none)) memory(argmem: read, inaccessiblemem: readwrite) nosync nofree nounwind willreturn
declare void @update(ptr captures(none)) nofree
declare void @look(ptr readonly captures(address))
declare void @keep(ptr)
declare i32 @setjmp(ptr) returns_twice
declare noalias ptr @malloc(i64) nounwind
declare noalias ptr @calloc(i64, i64) nounwind
declare noalias ptr @realloc(ptr, i64) nounwind
declare void @free(ptr) nounwind

; CHECK-LABEL: define {{.*}}@wrap(
define { ptr, i64 } @wrap(ptr %p) {
  %pair = insertvalue { ptr, i64 } zeroinitializer, ptr %p, 0
  ret { ptr, i64 } %pair
}

; CHECK-LABEL: define {{.*}}@through_aggregate(
; CHECK-NEXT: alloca [16 x i8], align 16
; CHECK-NEXT: %pair = call
; CHECK-NOT: @free
; CHECK: ret 
define void @through_aggregate() {
  %box = call ptr @malloc(i64 16)
  %pair = tail call { ptr, i64 } @wrap(ptr %box)
  %same = extractvalue { ptr, i64 } %pair, 0
  call void @update(ptr %same)
  call void @free(ptr %same)
  ret void
}

; CHECK-LABEL: define {{.*}}@zeroed_in_holder(
; CHECK-NOT: @calloc
; CHECK: @llvm.memset.p0.i64(ptr %box.stack, i8 0, i64 16
define void @zeroed_in_holder() {
  %holder = alloca [16 x i8], align 8
  %box = call ptr @calloc(i64 2, i64 8)
  store ptr %box, ptr %holder
  %same = load ptr, ptr %holder
  call void @update(ptr %same)
  ret void
}

; CHECK-LABEL: define {{.*}}@drop(
; CHECK-NEXT: ret void
define internal void @drop(ptr %p) {
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: define {{.*}}@freed_by_callee(
; CHECK-NOT: @malloc
; CHECK: ret 
define void @freed_by_callee() {
  %box = call ptr @malloc(i64 16)
  call void @drop(ptr %box)
  ret void
}

; CHECK-LABEL: define {{.*}}@grown(
; CHECK-NOT: @malloc
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %larger.stack, ptr %box.stack, i64 16
; CHECK-NOT: @free
; CHECK: ret 
define void @grown() {
  %box = call ptr @malloc(i64 16)
  call void @update(ptr %box)
  %larger = call ptr @realloc(ptr %box, i64 32)
  call void @update(ptr %larger)
  call void @free(ptr %larger)
  ret void
}

; CHECK-LABEL: define {{.*}}@one_at_a_time(
; CHECK-NOT: @malloc
; CHECK: @llvm.lifetime.start.p0(ptr %box.stack)
define void @one_at_a_time(i1 %c) {
  br label %loop
loop:
  %box = call ptr @malloc(i64 16)
  call void @update(ptr %box)
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@two_at_a_time(
; CHECK-NOT: @malloc
; CHECK: icmp eq ptr %old, %box.stack
; CHECK: select
; CHECK-NOT: @free
; CHECK: ret 
define void @two_at_a_time(i1 %c) {
entry:
  %seed = call ptr @malloc(i64 16)
  br label %loop
loop:
  %old = phi ptr [ %seed, %entry ], [ %box, %loop ]
  %box = call ptr @malloc(i64 16)
  call void @use(ptr %old)
  call void @update(ptr %box)
  call void @free(ptr %old)
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@constructor(
; CHECK-SAME: ptr %0) {
; CHECK-NEXT: store i64 1, ptr %0
define internal noalias ptr @constructor() memory(inaccessiblemem: readwrite) {
  %box = call ptr @malloc(i64 16)
  store i64 1, ptr %box
  ret ptr %box
}

; CHECK-LABEL: define {{.*}}@owner(
; CHECK: %made = call ptr @constructor(ptr %made.stack)
; CHECK-NOT: @free
; CHECK: ret 
define void @owner() {
  %made = tail call noalias ptr @constructor()
  call void @update(ptr %made)
  call void @free(ptr %made)
  ret void
}

; CHECK-LABEL: define {{.*}}@three_at_a_time(
; CHECK: %box = call ptr @malloc
define void @three_at_a_time(i1 %c) {
entry:
  %seed = call ptr @malloc(i64 16)
  br label %loop
loop:
  %old = phi ptr [ %seed, %entry ], [ %box, %loop ]
  %older = phi ptr [ %seed, %entry ], [ %old, %loop ]
  %box = call ptr @malloc(i64 16)
  call void @use(ptr %older)
  call void @update(ptr %box)
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@held_across_iterations(
; CHECK: @malloc
define void @held_across_iterations(i1 %c) {
  %holder = alloca [8 x i8], align 8
  br label %loop
loop:
  %box = call ptr @malloc(i64 16)
  %old = load ptr, ptr %holder
  store ptr %box, ptr %holder
  call void @use(ptr %old)
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define {{.*}}@returned_to_unknown_callers(
; CHECK: @malloc
define ptr @returned_to_unknown_callers() {
  %box = call ptr @malloc(i64 16)
  ret ptr %box
}

; CHECK-LABEL: define {{.*}}@shared_constructor(
; CHECK: @malloc
define internal ptr @shared_constructor() {
  %box = call ptr @malloc(i64 16)
  ret ptr %box
}

; CHECK-LABEL: define {{.*}}@one_caller_keeps(
define void @one_caller_keeps() {
  %first = call ptr @shared_constructor()
  call void @update(ptr %first)
  %second = call ptr @shared_constructor()
  call void @keep(ptr %second)
  ret void
}

; CHECK-LABEL: define {{.*}}@holder_is_read_elsewhere(
; CHECK: @malloc
define void @holder_is_read_elsewhere() {
  %holder = alloca [8 x i8], align 8
  %box = call ptr @malloc(i64 16)
  store ptr %box, ptr %holder
  call void @use(ptr %holder)
  ret void
}

; CHECK-LABEL: define {{.*}}@read_as_integer(
; CHECK: @malloc
define i64 @read_as_integer() {
  %holder = alloca [8 x i8], align 8
  %box = call ptr @malloc(i64 16)
  store ptr %box, ptr %holder
  %bits = load i64, ptr %holder
  ret i64 %bits
}

; CHECK-LABEL: define {{.*}}@stored_elsewhere(
; CHECK: @malloc
define void @stored_elsewhere(ptr %cell) {
  %box = call ptr @malloc(i64 16)
  store ptr %box, ptr %cell
  ret void
}

; CHECK-LABEL: define {{.*}}@address_recorded(
; CHECK: @malloc
define void @address_recorded() {
  %box = call ptr @malloc(i64 16)
  call void @look(ptr %box)
  ret void
}

; CHECK-LABEL: define {{.*}}@callee_may_free(
; CHECK: @malloc
define void @callee_may_free() {
  %box = call ptr @malloc(i64 16)
  call void @may_free(ptr %box)
  ret void
}

; CHECK-LABEL: define {{.*}}@replaceable(
define weak void @replaceable(ptr %p) {
  ret void
}

; CHECK-LABEL: define {{.*}}@replaceable_callee(
; CHECK: @malloc
define void @replaceable_callee() {
  %box = call ptr @malloc(i64 16)
  call void @replaceable(ptr %box)
  ret void
}

; CHECK-LABEL: define {{.*}}@shared_drop(
; CHECK: @free
define internal void @shared_drop(ptr %p) {
  call void @free(ptr %p)
  ret void
}

; CHECK-LABEL: define {{.*}}@free_is_shared(
; CHECK: @malloc
define void @free_is_shared(ptr %other) {
  %box = call ptr @malloc(i64 16)
  call void @shared_drop(ptr %box)
  call void @shared_drop(ptr %other)
  ret void
}

; CHECK-LABEL: define {{.*}}@grown_and_kept(
; CHECK: @malloc
define void @grown_and_kept() {
  %box = call ptr @malloc(i64 16)
  %larger = call ptr @realloc(ptr %box, i64 32)
  call void @keep(ptr %larger)
  ret void
}

; CHECK-LABEL: define {{.*}}@other_family(
; CHECK: @malloc
define void @other_family() {
  %box = call ptr @malloc(i64 16)
  call void @_ZdlPv(ptr %box) builtin
  ret void
}

; CHECK-LABEL: define {{.*}}@too_large(
; CHECK: @malloc
define void @too_large() {
  %box = call ptr @malloc(i64 129)
  call void @update(ptr %box)
  ret void
}

; CHECK-LABEL: define {{.*}}@recursive(
; CHECK: @malloc
define void @recursive() {
  %box = call ptr @malloc(i64 16)
  call void @update(ptr %box)
  call void @recursive()
  call void @use(ptr %box)
  ret void
}

; CHECK-LABEL: define {{.*}}@may_call_itself(
; CHECK: @malloc
define void @may_call_itself(ptr %callee) {
  %box = call ptr @malloc(i64 16)
  call void @update(ptr %box)
  call void %callee()
  call void @use(ptr %box)
  ret void
}

; CHECK-LABEL: define {{.*}}@beside_setjmp(
; CHECK: @malloc
define void @beside_setjmp(ptr %env) {
  %box = call ptr @malloc(i64 16)
  call i32 @setjmp(ptr %env)
  call void @update(ptr %box)
  ret void
}

; CHECK-LABEL: define {{.*}}@cannot_realign(
; CHECK: @malloc
define void @cannot_realign() "no-realign-stack" {
  %box = call ptr @malloc(i64 16)
  store i64 0, ptr %box, align 32
  ret void
}
