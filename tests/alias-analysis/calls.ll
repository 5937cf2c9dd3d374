; RUN: llume-opt -disable-output -passes='print<alias-analysis>' %s 2>&1 | FileCheck %s
; What calls, fences and atomics do to a location, and to each other.
@fixed = constant i32 1

declare void @unknown()
declare void @keep(ptr)
declare ptr @make() nosync memory(inaccessiblemem: readwrite)
declare void @look(ptr readonly captures(address, read_provenance))
declare void @set_hidden() memory(inaccessiblemem: write)
declare void @get_hidden() nosync memory(inaccessiblemem: read)
declare double @sin(double) memory(errnomem: write)
declare i32 @setjmp(ptr) returns_twice
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.stackrestore.p0(ptr)

; CHECK: function @before_and_after_an_escape
; CHECK-NEXT: call @unknown, store %slot: untouched
; CHECK-NEXT: call @look, store %slot: may read (call-may-read <- escaped %slot <- passed-to-call @look)
; CHECK-NEXT: call @look, call @unknown: may read and write (call-may-write)
; CHECK-NEXT: call @keep, store %slot: may read and write (call-may-write <- escaped %slot <- passed-to-call @keep)
; CHECK-NEXT: call @keep, call @unknown: may read and write (call-may-write)
; CHECK-NEXT: call @keep, call @look: may read and write (call-may-write)
; CHECK-NEXT: call @unknown, store %slot: untouched
; CHECK-NEXT: call @unknown, call @unknown: may read and write (call-may-write)
; CHECK-NEXT: call @unknown, call @look: may read and write (call-may-write)
; CHECK-NEXT: call @unknown, call @keep: may read and write (call-may-write)
define void @before_and_after_an_escape() {
  %slot = alloca i32
  store i32 0, ptr %slot
  call void @unknown()
  call void @look(ptr %slot)
  call void @keep(ptr %slot)
  tail call void @unknown()
  ret void
}

; CHECK-NEXT: function @copy
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64, load %to: may write (writes)
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64, load %beyond: untouched
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64, load %from: may read (reads)
define void @copy(ptr noalias %to, ptr noalias %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false)
  %beyond = getelementptr i8, ptr %to, i64 8
  %x = load i32, ptr %to
  %y = load i32, ptr %beyond
  %z = load i32, ptr %from
  ret void
}

; CHECK-NEXT: function @filled_by_its_maker
; CHECK-NEXT: call @make, load %made: may read and write (may-write %made)
define void @filled_by_its_maker() {
  %made = call noalias ptr @make()
  %x = load i32, ptr %made
  ret void
}

; CHECK-NEXT: function @by_value
; CHECK-NEXT: call @keep, store %p: may read (may-read %p)
define void @by_value(ptr noalias %p) {
  call void @keep(ptr byval(i32) %p) memory(none)
  store i32 0, ptr %p
  ret void
}

; CHECK-NEXT: function @hidden
; CHECK-NEXT: call @get_hidden, call @set_hidden: may read (hidden-state)
; CHECK-NEXT: call @set_hidden, load %p: untouched
define void @hidden(ptr %p) {
  call void @set_hidden()
  call void @get_hidden()
  %x = load i32, ptr %p
  ret void
}

; CHECK-NEXT: function @constant
; CHECK-NEXT: call @keep, load @fixed: may read (call-may-read <- global-is-visible @fixed)
; CHECK-NEXT: call @keep, load %p: may read (call-may-read <- argument-may-alias %p)
; CHECK-NEXT: call @keep, load %frozen: may read (call-may-read <- escaped %frozen <- passed-to-call @keep)
define void @constant(ptr %p, ptr noalias readonly %frozen) {
  call void @keep(ptr %frozen)
  %x = load i32, ptr @fixed
  %y = load i32, ptr %p, !invariant.load !{}
  %z = load i32, ptr %frozen
  ret void
}

; CHECK-NEXT: function @errno
; CHECK-NEXT: call @sin, load %int: may write (errno)
; CHECK-NEXT: call @sin, load %wide: untouched
; CHECK-NEXT: call @sin, load %float: untouched
define void @errno(ptr %int, ptr %wide, ptr %float) {
  %sine = call double @sin(double 1.0)
  %x = load i32, ptr %int
  %y = load i64, ptr %wide
  %z = load float, ptr %float, !tbaa !4
  ret void
}

; CHECK-NEXT: function @threads
; CHECK-NEXT: load %flag, load %flag: may read and write (writes)
; CHECK-NEXT: load %flag, load %data: untouched
; CHECK-NEXT: load %flag, load %data: may read and write (synchronizes <- argument-may-alias %data)
; CHECK-NEXT: load %flag, load %slot: untouched
; CHECK-NEXT: load %flag, load %slot: untouched
define void @threads(ptr noalias %flag, ptr %data) {
  %slot = alloca i32
  %relaxed = load atomic i32, ptr %flag monotonic, align 4
  %acquired = load atomic i32, ptr %flag acquire, align 4
  %x = load i32, ptr %data
  %y = load i32, ptr %slot
  ret void
}

; CHECK-NEXT: function @lock
define void @lock(ptr %flag) memory(argmem: readwrite) {
  %was = atomicrmw xchg ptr %flag, i32 1 acquire
  ret void
}

; CHECK-NEXT: function @lock_again
define void @lock_again(ptr %flag) memory(argmem: readwrite) {
  call void @lock(ptr %flag)
  ret void
}

; The callee touches only the flag, but other threads change the data meanwhile.
; CHECK-NEXT: function @under_a_lock
; CHECK-NEXT: call @lock_again, load %data: may read and write (call-may-write <- argument-may-alias %data)
define void @under_a_lock(ptr noalias %flag, ptr %data) {
  call void @lock_again(ptr %flag)
  %x = load i32, ptr %data
  ret void
}

; CHECK-NEXT: function @second_return
; CHECK-NEXT: call @setjmp, load %slot: may read and write (frame-changes)
define void @second_return(ptr %buffer) {
  %slot = alloca i32
  %pass = call i32 @setjmp(ptr %buffer)
  %x = load i32, ptr %slot
  ret void
}

; CHECK-NEXT: function @stack_is_cut_back
; CHECK-NEXT: call @llvm.stackrestore.p0, load %static: untouched
; CHECK-NEXT: call @llvm.stackrestore.p0, load %dynamic: may write (frame-changes)
define void @stack_is_cut_back(ptr %mark, i32 %n) {
  %static = alloca i32
  %dynamic = alloca i32, i32 %n
  call void @llvm.stackrestore.p0(ptr %mark)
  %x = load i32, ptr %static
  %y = load i32, ptr %dynamic
  ret void
}

!llvm.errno.tbaa = !{!3}
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
