; RUN: llume-opt -S -passes=function-attrs %s -o %t
; RUN: FileCheck %s < %t
; RUN: llume-opt -S -passes=function-attrs -attributor-shuffle=1 %s -o %t.shuffled
; RUN: diff %t %t.shuffled

target triple = "x86_64-unknown-linux-gnu"

@variable = global i32 0
@table = constant [2 x i32] [i32 1, i32 2]
@kept = global ptr null

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.assume(i1)

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define i32 @own_frame_and_constants(i64 %i, i1 noundef %c)
define i32 @own_frame_and_constants(i64 %i, i1 %c) {
  %slot = alloca i32
  %entry = getelementptr i32, ptr @table, i64 %i
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %entry, i64 4, i1 false)
  call void @llvm.assume(i1 %c)
  %v = load i32, ptr %slot
  ret i32 %v
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite){{$}}
; CHECK-NEXT: define void @copies(ptr nofree writeonly captures(none) %to, ptr nofree readonly captures(none) %from, i64 %n)
define void @copies(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %n, i1 false)
  ret void
}

; The callee's argument memory is a global here, and the caller's own frame.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none){{$}}
; CHECK-NEXT: define void @copies_to_global()
define void @copies_to_global() {
  %slot = alloca i32
  call void @copies(ptr @variable, ptr %slot, i64 4)
  ret void
}

; A loaded pointer is not based on an argument that has not escaped.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none){{$}}
; CHECK-NEXT: define void @writes_through_loaded_pointer(ptr nofree noundef nonnull readonly align 8 captures(none) dereferenceable(8) %p)
define void @writes_through_loaded_pointer(ptr %p) {
  %q = load ptr, ptr %p
  store i8 0, ptr %q
  ret void
}

; A function may free what it allocated and still be nofree.
; CHECK: Function Attrs: mustprogress nofree nounwind willreturn memory(inaccessiblemem: readwrite, errnomem: write){{$}}
; CHECK-NEXT: define i8 @scratch(i64 noundef %n)
define i8 @scratch(i64 %n) {
  %block = call ptr @malloc(i64 %n)
  store i8 1, ptr %block
  %v = load i8, ptr %block
  call void @free(ptr %block)
  ret i8 %v
}

; CHECK: Function Attrs: mustprogress nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite){{$}}
; CHECK-NEXT: define void @frees_one(ptr noundef captures(none) %freed, ptr nofree writeonly captures(none) %other, i1 noundef %c)
define void @frees_one(ptr %freed, ptr %other, i1 %c) {
  call void @free(ptr %freed)
  br i1 %c, label %write, label %done
write:
  store i8 0, ptr %other
  ret void
done:
  ret void
}

; CHECK: Function Attrs: mustprogress nounwind willreturn memory(readwrite, target_mem0: none, target_mem1: none){{$}}
; CHECK-NEXT: define void @frees_a_copy(ptr %p)
define void @frees_a_copy(ptr %p) {
  store ptr %p, ptr @kept
  %copy = load ptr, ptr @kept
  call void @free(ptr %copy)
  ret void
}

; CHECK: Function Attrs: mustprogress nofree nounwind willreturn memory(inaccessiblemem: readwrite, errnomem: write){{$}}
; CHECK-NEXT: define noalias align 16 ptr @allocates(i1 %c)
define ptr @allocates(i1 %c) {
  %block = call ptr @malloc(i64 16)
  %or_null = select i1 %c, ptr %block, ptr null
  ret ptr %or_null
}

; CHECK: Function Attrs: mustprogress nofree nounwind willreturn memory(write, argmem: none, inaccessiblemem: readwrite, target_mem0: none, target_mem1: none){{$}}
; CHECK-NEXT: define align 16 ptr @allocates_and_keeps()
define ptr @allocates_and_keeps() {
  %block = call ptr @allocates(i1 true)
  store ptr %block, ptr @kept
  ret ptr %block
}

; A pointer among the variable arguments is argument memory too.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none){{$}}
; CHECK-NEXT: define void @variadic(ptr nofree noundef nonnull readonly align 8 captures(none) dereferenceable(8) %list, ...)
define void @variadic(ptr %list, ...) {
  %p = load ptr, ptr %list
  store i8 0, ptr %p
  ret void
}

; A parameter that is never written cannot stay writable.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read){{$}}
; CHECK-NEXT: define i8 @only_reads(ptr nofree noundef nonnull readonly captures(none) dereferenceable(1) %p)
define i8 @only_reads(ptr writable dereferenceable(1) %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
