; RUN: llume-opt -S -passes=function-attrs %s -o %t
; RUN: FileCheck %s < %t
; RUN: llume-opt -S -passes=function-attrs -attributor-shuffle=1 %s -o %t.shuffled
; RUN: diff %t %t.shuffled

@kept = global ptr null

declare void @unknown(ptr)
declare void @peeks(ptr captures(address, read_provenance) readonly) nosync memory(argmem: read, inaccessiblemem: write)

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define i1 @tests_null(ptr noalias nofree readnone captures(address_is_null) %p)
define i1 @tests_null(ptr %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

; After an offset that may wrap, a null test tells the whole address.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define i1 @tests_null_after_offset(ptr noalias nofree readnone captures(address) %p, ptr noalias nofree readnone captures(address_is_null) %q, i64 %n)
define i1 @tests_null_after_offset(ptr %p, ptr %q, i64 %n) {
  %any = getelementptr i8, ptr %p, i64 %n
  %inside = getelementptr inbounds i8, ptr %q, i64 %n
  %a = call i1 @tests_null(ptr %any)
  %b = call i1 @tests_null(ptr %inside)
  %c = and i1 %a, %b
  ret i1 %c
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define nonnull ptr @field(ptr noalias nofree readnone captures(ret: address, provenance) %p)
define ptr @field(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 8
  ret ptr %q
}

; What comes back from a callee is followed on.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(write, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none){{$}}
; CHECK-NEXT: define void @through_result(ptr nofree readonly captures(none) %read, ptr noalias nofree readnone %stored)
define void @through_result(ptr %read, ptr %stored) {
  %a = call ptr @field(ptr %read)
  %v = load i8, ptr %a
  %b = call ptr @field(ptr %stored)
  store ptr %b, ptr @kept
  ret void
}

; CHECK: Function Attrs: nosync memory(argmem: read, inaccessiblemem: write){{$}}
; CHECK-NEXT: define void @read_only_copy(ptr nofree readonly captures(address, read_provenance) %p)
define void @read_only_copy(ptr %p) {
  call void @peeks(ptr %p)
  ret void
}

; CHECK: Function Attrs: nofree nosync nounwind memory(argmem: write){{$}}
; CHECK-NEXT: define void @recursion(ptr nofree writeonly captures(none) %p, ptr nofree writeonly captures(none) %q, i1 noundef %c)
define void @recursion(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %more, label %done
more:
  call void @recursion(ptr %q, ptr %p, i1 %c)
  ret void
done:
  store i8 0, ptr %p
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define void @parked(ptr nofree writeonly captures(none) %p)
define void @parked(ptr %p) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %back = load ptr, ptr %slot
  store i8 0, ptr %back
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define i64 @parked_and_read_as_integer(ptr noalias nofree readnone %p)
define i64 @parked_and_read_as_integer(ptr %p) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %bits = load i64, ptr %slot
  ret i64 %bits
}

; CHECK-NOT: Function Attrs
; CHECK: define void @parked_in_shared_slot(ptr %p)
define void @parked_in_shared_slot(ptr %p) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  call void @unknown(ptr captures(none) %slot)
  ret void
}

; A pointer in an aggregate is followed, but the attribute cannot say so.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define { ptr, i64 } @slice(ptr noalias nofree readnone %p)
define { ptr, i64 } @slice(ptr %p) {
  %s = insertvalue { ptr, i64 } zeroinitializer, ptr %p, 0
  ret { ptr, i64 } %s
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read){{$}}
; CHECK-NEXT: define i8 @first_of_slice(ptr nofree readonly captures(none) %p)
define i8 @first_of_slice(ptr %p) {
  %s = call { ptr, i64 } @slice(ptr %p)
  %q = extractvalue { ptr, i64 } %s, 0
  %v = load i8, ptr %q
  ret i8 %v
}

; The copy is gone by the return, but it is written through before.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: write, inaccessiblemem: none, target_mem0: none, target_mem1: none){{$}}
; CHECK-NEXT: define void @keeps_a_copy_meanwhile(ptr nofree writeonly captures(none) %p)
define void @keeps_a_copy_meanwhile(ptr captures(none) %p) {
  store ptr %p, ptr @kept
  %copy = load ptr, ptr @kept
  store i8 0, ptr %copy
  store ptr null, ptr @kept
  ret void
}

; CHECK: Function Attrs: nofree nosync nounwind memory(none){{$}}
; CHECK-NEXT: define ptr @same(ptr noalias nofree readnone returned captures(ret: address, provenance) %p, ptr noalias nofree readnone captures(none) %q, i1 noundef %c)
define ptr @same(ptr %p, ptr %q, i1 %c) {
  br i1 %c, label %more, label %done
more:
  %r = call ptr @same(ptr %p, ptr null, i1 %c)
  ret ptr %r
done:
  ret ptr %p
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define noundef nonnull ptr @copy_is_not_the_argument(ptr nofree noundef nonnull readnone byval(i64) captures(ret: address, provenance) dereferenceable(8) %p)
define ptr @copy_is_not_the_argument(ptr byval(i64) %p) {
  ret ptr %p
}
