; RUN: llume-opt -S -passes=function-attrs %s -o %t
; RUN: FileCheck %s < %t
; RUN: llume-opt -S -passes=function-attrs -attributor-shuffle=1 %s -o %t.shuffled
; RUN: diff %t %t.shuffled

@global = global [4 x i64] zeroinitializer, align 16
@taken = global ptr @address_is_taken

declare void @may_free() nounwind
declare ptr @source() nounwind

; CHECK: Function Attrs: nounwind memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define internal void @from_objects(ptr noalias nofree noundef nonnull readnone align 8 captures(none) dereferenceable(16) %p, i32 noundef range(i32 -1, 8) %n)
define internal void @from_objects(ptr %p, i32 %n) {
  call void @may_free()
  call void @still_there(ptr %p)
  ret void
}

; A caller's local and a global cannot be freed on the way.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define internal void @still_there(ptr noalias nofree noundef nonnull readnone align 8 captures(none) dereferenceable(16) %p)
define internal void @still_there(ptr %p) {
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define internal void @address_is_taken(ptr noalias nofree readnone captures(none) %p)
define internal void @address_is_taken(ptr %p) {
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define internal void @or_null(ptr noalias nofree noundef readnone align 8 captures(none) dereferenceable_or_null(16) %p)
define internal void @or_null(ptr %p) {
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define internal void @gets_undef(ptr noalias nofree readnone captures(none) %p, i32 %n)
define internal void @gets_undef(ptr %p, i32 %n) {
  ret void
}

; CHECK: Function Attrs: nounwind memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @passes_objects()
define void @passes_objects() {
  %local = alloca [2 x i64], align 8
  call void @from_objects(ptr %local, i32 -1)
  call void @from_objects(ptr @global, i32 7)
  call void @address_is_taken(ptr %local)
  call void @or_null(ptr %local)
  call void @or_null(ptr null)
  call void @gets_undef(ptr %local, i32 1)
  call void @gets_undef(ptr undef, i32 undef)
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define internal void @just_accessed(ptr noalias nofree noundef nonnull readnone align 8 captures(none) dereferenceable(8) %p)
define internal void @just_accessed(ptr %p) {
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define internal void @maybe_freed(ptr noalias nofree noundef nonnull readnone align 8 captures(none) %p)
define internal void @maybe_freed(ptr %p) {
  ret void
}

; One byte vouches only for itself: the rest may have been unmapped.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read){{$}}
; CHECK-NEXT: define internal void @reads_one_byte(ptr nofree noundef nonnull readonly align 8 captures(none) dereferenceable(1) %p)
define internal void @reads_one_byte(ptr %p) {
  %v = load i8, ptr %p
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define internal void @checked(ptr noalias nofree nonnull readnone captures(none) %p)
define internal void @checked(ptr %p) {
  ret void
}

; CHECK: Function Attrs: nounwind memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @passes_heap_pointers()
define void @passes_heap_pointers() {
  %p = call ptr @source()
  store i64 0, ptr %p, align 8
  call void @just_accessed(ptr %p)
  call void @may_free()
  call void @maybe_freed(ptr %p)
  call void @may_free()
  call void @reads_one_byte(ptr %p)
  %q = call ptr @source()
  %null = icmp eq ptr %q, null
  br i1 %null, label %done, label %use
use:
  call void @checked(ptr %q)
  ret void
done:
  ret void
}

; Each trip leaves fewer bytes.
; CHECK: Function Attrs: nofree nosync nounwind memory(none){{$}}
; CHECK-NEXT: define internal void @advances(ptr noalias nofree nonnull readnone align 4 captures(none) %p, i1 noundef %c)
define internal void @advances(ptr %p, i1 %c) {
  br i1 %c, label %more, label %done
more:
  %next = getelementptr inbounds i8, ptr %p, i64 4
  call void @advances(ptr %next, i1 %c)
  ret void
done:
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define internal void @makes_poison(ptr noalias nofree nonnull readnone captures(none) %p)
define internal void @makes_poison(ptr nonnull %p) {
  ret void
}

; CHECK: Function Attrs: nofree norecurse nosync nounwind memory(none){{$}}
; CHECK-NEXT: define void @passes_more(ptr noalias nofree noundef readnone captures(none) %p)
define void @passes_more(ptr noundef %p) {
  call void @advances(ptr @global, i1 true)
  call void @makes_poison(ptr %p)
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define noundef nonnull align 8 dereferenceable(24) ptr @returns_inside(i1 noundef %c)
define ptr @returns_inside(i1 noundef %c) {
  %p = select i1 %c, ptr @global, ptr getelementptr inbounds (i8, ptr @global, i64 8)
  ret ptr %p
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define noundef nonnull align 8 ptr @returns_own_local()
define ptr @returns_own_local() {
  %local = alloca i64, align 8
  ret ptr %local
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define noundef range(i32 2, 6) i32 @small(i1 noundef %c)
define i32 @small(i1 noundef %c) {
  %v = select i1 %c, i32 2, i32 5
  ret i32 %v
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define noundef i32 @wraps_around(i1 noundef %c)
define i32 @wraps_around(i1 noundef %c) {
  %v = call i32 @small(i1 %c)
  %w = xor i32 %v, -1
  ret i32 %w
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define i32 @may_overflow(i32 noundef %n)
define i32 @may_overflow(i32 noundef %n) {
  %v = add nsw i32 %n, 1
  ret i32 %v
}
