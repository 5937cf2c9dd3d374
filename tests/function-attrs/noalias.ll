; RUN: llume-opt -S -passes=function-attrs %s -o %t
; RUN: FileCheck %s < %t
; RUN: llume-opt -S -passes=function-attrs -attributor-shuffle=1 %s -o %t.shuffled
; RUN: diff %t %t.shuffled

@kept = global ptr null

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define internal void @distinct(ptr noalias nofree noundef nonnull writeonly captures(none) dereferenceable(1) %a, ptr noalias nofree noundef nonnull writeonly captures(none) dereferenceable(1) %b)
define internal void @distinct(ptr %a, ptr %b) {
  store i8 0, ptr %a
  store i8 1, ptr %b
  call void @handed_on(ptr %a)
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define internal void @handed_on(ptr noalias nofree noundef nonnull writeonly captures(none) dereferenceable(1) %a)
define internal void @handed_on(ptr %a) {
  store i8 0, ptr %a
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite){{$}}
; CHECK-NEXT: define internal void @same_object(ptr nofree noundef nonnull writeonly captures(none) dereferenceable(1) %a, ptr nofree noundef nonnull readonly captures(none) dereferenceable(1) %b)
define internal void @same_object(ptr %a, ptr %b) {
  store i8 0, ptr %a
  %v = load i8, ptr %b
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read){{$}}
; CHECK-NEXT: define internal void @only_read(ptr noalias nofree noundef nonnull readonly captures(none) dereferenceable(1) %a, ptr noalias nofree noundef nonnull readonly captures(none) dereferenceable(1) %b)
define internal void @only_read(ptr %a, ptr %b) {
  %v = load i8, ptr %a
  %w = load i8, ptr %b
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define internal void @through_select(ptr nofree noundef nonnull writeonly captures(none) dereferenceable(1) %a, ptr nofree noundef nonnull writeonly captures(none) dereferenceable(1) %b)
define internal void @through_select(ptr %a, ptr %b) {
  store i8 0, ptr %a
  store i8 1, ptr %b
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define internal void @before_escape(ptr noalias nofree noundef nonnull writeonly captures(none) dereferenceable(1) %a)
define internal void @before_escape(ptr %a) {
  store i8 0, ptr %a
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write){{$}}
; CHECK-NEXT: define internal void @after_escape(ptr nofree noundef nonnull writeonly captures(none) dereferenceable(1) %a)
define internal void @after_escape(ptr %a) {
  store i8 0, ptr %a
  ret void
}

; The second trip finds the first one's copy.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(write, inaccessiblemem: none, target_mem0: none, target_mem1: none){{$}}
; CHECK-NEXT: define internal void @keeps_in_loop(ptr nofree noundef nonnull writeonly dereferenceable(1) %a)
define internal void @keeps_in_loop(ptr %a) {
  store i8 0, ptr %a
  store ptr %a, ptr @kept
  ret void
}

; CHECK: Function Attrs: nofree norecurse nosync nounwind memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none){{$}}
; CHECK-NEXT: define void @caller(i1 noundef %c)
define void @caller(i1 %c) {
entry:
  %x = alloca i8
  %y = alloca i8
  %z = alloca i8
  call void @distinct(ptr %x, ptr %y)
  call void @same_object(ptr %x, ptr %x)
  call void @only_read(ptr %x, ptr %x)
  %either = select i1 %c, ptr %x, ptr %y
  call void @through_select(ptr %x, ptr %either)
  call void @before_escape(ptr %x)
  store ptr %x, ptr @kept
  call void @after_escape(ptr %x)
  br label %loop
loop:
  call void @keeps_in_loop(ptr %z)
  br i1 %c, label %loop, label %done
done:
  ret void
}
