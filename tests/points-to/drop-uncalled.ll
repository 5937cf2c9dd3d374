; RUN: llume-opt -S -passes=drop-uncalled %s | FileCheck %s
declare void @effect(i32)
declare void @unknown(ptr)

; Only the first method is called. The second and third share an entry, and @compared keeps its own.
; CHECK: @methods = {{.*}} [ptr @called, ptr @uncalled, ptr @uncalled, ptr @compared, ptr @significant]
@methods = internal constant [5 x ptr] [ptr @called, ptr @uncalled, ptr @uncalled_too, ptr @compared, ptr @significant]
@handed_out = internal constant ptr @called_from_outside
@for_debugger = internal constant ptr @kept
@llvm.used = appending global [1 x ptr] [ptr @for_debugger], section "llvm.metadata"

; CHECK-LABEL: define {{.*}}@called(
; CHECK-NEXT: call void @effect(i32 0)
define internal void @called() unnamed_addr {
  call void @effect(i32 0)
  ret void
}

; CHECK-LABEL: define {{.*}}@uncalled(
; CHECK-NEXT: call void @llvm.trap()
; CHECK-NEXT: unreachable
define internal void @uncalled() unnamed_addr {
  call void @effect(i32 1)
  ret void
}

; Its call is the only one of @significant.
define internal void @uncalled_too() unnamed_addr {
  call void @significant()
  ret void
}

; CHECK-LABEL: define {{.*}}@compared(
; CHECK-NEXT: call void @llvm.trap()
define internal void @compared() unnamed_addr {
  call void @effect(i32 3)
  ret void
}

; CHECK-LABEL: define {{.*}}@significant(
; CHECK-NEXT: call void @llvm.trap()
define internal void @significant() {
  call void @effect(i32 4)
  ret void
}

; CHECK-LABEL: define {{.*}}@called_from_outside(
; CHECK-NEXT: call void @effect(i32 5)
define internal void @called_from_outside() {
  call void @effect(i32 5)
  ret void
}

; CHECK-LABEL: define {{.*}}@kept(
; CHECK-NEXT: call void @effect(i32 6)
define internal void @kept() {
  call void @effect(i32 6)
  ret void
}

; CHECK-LABEL: define {{.*}}@copied(
; CHECK-NEXT: ret void
define internal void @copied() {
  ret void
}

define i1 @entry(i64 %i, ptr %page) {
  %method = load ptr, ptr @methods
  call void %method()
  call void @unknown(ptr @handed_out)
  %code = load i8, ptr @copied
  store i8 %code, ptr %page
  %entry = getelementptr ptr, ptr @methods, i64 %i
  %any = load ptr, ptr %entry
  %is_compared = icmp eq ptr %any, @compared
  ret i1 %is_compared
}
