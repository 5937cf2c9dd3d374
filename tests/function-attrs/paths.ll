; RUN: llume-opt -S -passes=function-attrs %s -o %t
; RUN: FileCheck %s < %t
; RUN: llume-opt -S -passes=function-attrs -attributor-shuffle=1 %s -o %t.shuffled
; RUN: diff %t %t.shuffled

declare void @may_exit() nounwind
declare void @may_throw() willreturn
declare void @returns() nounwind willreturn nofree nosync
declare void @free(ptr allocptr captures(none)) nounwind willreturn allockind("free") "alloc-family"="malloc"
declare void @llvm.assume(i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; An inbounds offset covers the bytes that it skips. A plain one does not, unless others fill them.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define void @offsets(ptr nofree noundef nonnull writeonly align 4 captures(none) dereferenceable(16) %inside, ptr nofree noundef writeonly align 4 captures(none) %gap, ptr nofree noundef nonnull writeonly align 4 captures(none) dereferenceable(8) %filled)
define void @offsets(ptr %inside, ptr %gap, ptr %filled) {
  %a = getelementptr inbounds i8, ptr %inside, i64 12
  store i32 0, ptr %a, align 4
  %b = getelementptr i8, ptr %gap, i64 12
  store i32 0, ptr %b, align 4
  %c = getelementptr i8, ptr %filled, i64 4
  store i32 0, ptr %c, align 4
  store i32 0, ptr %filled, align 1
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define void @variable_offset(ptr nofree noundef nonnull writeonly align 2 captures(none) %p, i64 %i)
define void @variable_offset(ptr %p, i64 %i) {
  %a = getelementptr inbounds i16, ptr %p, i64 %i
  store i64 0, ptr %a, align 8
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define void @unless_null(ptr nofree noundef writeonly align 8 captures(address_is_null) dereferenceable_or_null(8) %p)
define void @unless_null(ptr %p) {
  %null = icmp eq ptr %p, null
  br i1 %null, label %done, label %write
write:
  store i64 0, ptr %p, align 8
  ret void
done:
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define void @assumed(ptr noalias nofree noundef nonnull readnone captures(none) %p, ptr noalias nofree noundef readnone align 16 captures(none) %q)
define void @assumed(ptr %p, ptr %q) {
  %there = icmp ne ptr %p, null
  call void @llvm.assume(i1 %there) [ "align"(ptr %q, i64 16) ]
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define void @cleared(ptr nofree noundef nonnull writeonly captures(none) dereferenceable(24) %fixed, ptr nofree writeonly captures(none) %maybe_empty, i64 %n)
define void @cleared(ptr %fixed, ptr %maybe_empty, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %fixed, i8 0, i64 24, i1 false)
  call void @llvm.memset.p0.i64(ptr %maybe_empty, i8 0, i64 %n, i1 false)
  ret void
}

; CHECK: Function Attrs: mustprogress willreturn memory(readwrite, argmem: write){{$}}
; CHECK-NEXT: define void @cut_by_unwinding(ptr nofree noundef nonnull writeonly captures(none) %before, ptr nofree writeonly captures(none) %after)
define void @cut_by_unwinding(ptr %before, ptr %after) {
  call void @returns()
  store i8 0, ptr %before
  call void @may_throw()
  store i8 0, ptr %after
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define void @after_counted_loop(ptr nofree noundef nonnull writeonly align 4 captures(none) dereferenceable(4) %p, i32 %n)
define void @after_counted_loop(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i32 0, ptr %p
  ret void
}

; The recursion may go on for ever, but each trip accesses the pointer first.
; CHECK: Function Attrs: nofree noreturn nosync nounwind memory(argmem: write){{$}}
; CHECK-NEXT: define void @ping(ptr nofree noundef nonnull writeonly align 2 captures(none) dereferenceable(2) %p)
define void @ping(ptr %p) {
  call void @pong(ptr %p)
  ret void
}

; CHECK: Function Attrs: nofree noreturn nosync nounwind memory(argmem: write){{$}}
; CHECK-NEXT: define void @pong(ptr nofree noundef nonnull writeonly align 2 captures(none) dereferenceable(2) %p)
define void @pong(ptr %p) {
  store i16 0, ptr %p
  call void @ping(ptr %p)
  ret void
}

; CHECK: Function Attrs: nofree noreturn nosync nounwind memory(argmem: write){{$}}
; CHECK-NEXT: define void @walks_on(ptr nofree noundef nonnull writeonly captures(none) dereferenceable(1) %p)
define void @walks_on(ptr %p) {
  store i8 0, ptr %p
  %next = getelementptr inbounds i8, ptr %p, i64 1
  call void @walks_on(ptr %next)
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind null_pointer_is_valid willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define void @null_is_an_address(ptr nofree noundef writeonly align 4 captures(none) dereferenceable_or_null(4) %p)
define void @null_is_an_address(ptr %p) null_pointer_is_valid {
  store i32 0, ptr %p
  ret void
}

; LLVM would take the bytes to be there after the free.
; CHECK: Function Attrs: mustprogress nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite){{$}}
; CHECK-NEXT: define i32 @reads_and_frees(ptr noundef nonnull align 4 captures(none) %p)
define i32 @reads_and_frees(ptr %p) {
  %v = load i32, ptr %p
  call void @free(ptr %p)
  ret i32 %v
}
