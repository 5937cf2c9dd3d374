; RUN: llume-opt -S -passes=drop-stale-promises %s | FileCheck %s --implicit-check-not='{{!alias.scope|!noalias|!captures|call void @llvm}}'
; RUN: llume-opt -S -passes=default %s -o %t && llume-run %t
; @set_both was made from two `&mut`. LLVM's mergefunc has made it serve for two pointers that are equal.
; CHECK: store i32 9, ptr %x, align 4{{$}}
; CHECK: load i32, ptr %x, align 4, !noundef
; CHECK: call void @keep(ptr %x){{$}}
; CHECK: store ptr %x, ptr @kept, align 8{{$}}
@kept = global ptr null

define i32 @set_both(ptr %x, ptr %y) {
  call void @llvm.experimental.noalias.scope.decl(metadata !1)
  store i32 9, ptr %x, !alias.scope !1
  store i32 0, ptr %y, !noalias !1
  %seen = load i32, ptr %x, !alias.scope !1, !noundef !{}
  call void @keep(ptr %x), !noalias !1
  ret i32 %seen
}

define void @keep(ptr %x) {
  store ptr %x, ptr @kept, !captures !{!"address"}
  ret void
}

define i32 @main() norecurse {
  %cell = alloca i32
  %seen = call i32 @set_both(ptr %cell, ptr %cell)
  ret i32 %seen
}

!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
