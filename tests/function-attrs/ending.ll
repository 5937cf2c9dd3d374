; RUN: llume-opt -S -passes=function-attrs %s -o %t
; RUN: FileCheck %s < %t
; RUN: llume-opt -S -passes=function-attrs -attributor-shuffle=1 %s -o %t.shuffled
; RUN: diff %t %t.shuffled

declare void @unknown() nounwind willreturn
declare void @leaf() nounwind willreturn nocallback

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define void @counted(i32 %n)
define void @counted(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite){{$}}
; CHECK-NEXT: define i1 @step(ptr nofree noundef nonnull captures(none) dereferenceable(1) %p)
define i1 @step(ptr %p) {
  %v = load i1, ptr %p
  store i1 false, ptr %p
  ret i1 %v
}

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite){{$}}
; CHECK-NEXT: define i1 @poll(ptr nofree noundef nonnull captures(none) dereferenceable(1) %p)
define i1 @poll(ptr %p) {
  %v = load atomic i8, ptr %p monotonic, align 1
  %set = trunc i8 %v to i1
  ret i1 %set
}

; Nothing says that this loop ends.
; CHECK: Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite){{$}}
; CHECK-NEXT: define void @may_spin(ptr nofree noundef nonnull captures(none) dereferenceable(1) %p)
define void @may_spin(ptr %p) {
  br label %loop
loop:
  %more = call i1 @step(ptr %p)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Plain stores are no progress, so it must end.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite){{$}}
; CHECK-NEXT: define void @must_progress(ptr nofree noundef nonnull captures(none) dereferenceable(1) %p)
define void @must_progress(ptr %p) mustprogress {
  br label %loop
loop:
  %more = call i1 @step(ptr %p)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; An atomic load is progress, even one that is nosync.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind memory(argmem: readwrite){{$}}
; CHECK-NEXT: define void @waits(ptr nofree noundef nonnull captures(none) dereferenceable(1) %p)
define void @waits(ptr %p) mustprogress {
  br label %loop
loop:
  %more = call i1 @poll(ptr %p)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A callee that need not make progress may spin all the same.
; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind memory(argmem: readwrite){{$}}
; CHECK-NEXT: define void @calls_spinner(ptr nofree noundef nonnull captures(none) dereferenceable(1) %p)
define void @calls_spinner(ptr %p) mustprogress {
  call void @may_spin(ptr %p)
  ret void
}

; CHECK: Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none){{$}}
; CHECK-NEXT: define void @recursion_that_must_progress(i1 noundef %c)
define void @recursion_that_must_progress(i1 %c) mustprogress {
  br i1 %c, label %more, label %done
more:
  call void @recursion_that_must_progress(i1 %c)
  ret void
done:
  ret void
}

; CHECK: Function Attrs: nofree norecurse nosync nounwind memory(none){{$}}
; CHECK-NEXT: define void @irreducible(i1 noundef %a, i1 noundef %b)
define void @irreducible(i1 %a, i1 %b) {
  br i1 %a, label %left, label %right
left:
  br i1 %b, label %right, label %done
right:
  br label %left
done:
  ret void
}

; CHECK: Function Attrs: nofree norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite){{$}}
; CHECK-NEXT: define void @volatile_store(ptr nofree noundef %p)
define void @volatile_store(ptr %p) {
  store volatile i8 0, ptr %p
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none){{$}}
; CHECK-NEXT: define void @releases(ptr nofree noundef nonnull captures(none) %p)
define void @releases(ptr %p) {
  store atomic i8 0, ptr %p release, align 1
  ret void
}

; Unknown code may call this again, but not one that is nocallback.
; CHECK: Function Attrs: mustprogress nounwind willreturn memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @may_be_called_back()
define void @may_be_called_back() {
  call void @unknown()
  ret void
}

; CHECK: Function Attrs: mustprogress norecurse nounwind willreturn memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @is_not_called_back()
define void @is_not_called_back() {
  call void @leaf()
  ret void
}

; The only way here is through a function that does not recurse.
; CHECK: Function Attrs: mustprogress norecurse nounwind willreturn memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define internal void @below_main()
define internal void @below_main() {
  call void @unknown()
  ret void
}

; CHECK: Function Attrs: mustprogress norecurse nounwind willreturn memory(readwrite, argmem: none){{$}}
; CHECK-NEXT: define void @main()
define void @main() norecurse {
  call void @below_main()
  ret void
}
