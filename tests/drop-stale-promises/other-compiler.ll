; RUN: llume-opt -S -passes=drop-stale-promises %s | FileCheck %s
; clang does not run mergefunc, so its scopes stay.
; CHECK: call void @llvm.experimental.noalias.scope.decl(
; CHECK-NEXT: store {{.*}} !alias.scope
; CHECK-NEXT: store {{.*}} !noalias
define void @set_both(ptr %x, ptr %y) norecurse {
  call void @llvm.experimental.noalias.scope.decl(metadata !1)
  store i32 9, ptr %x, !alias.scope !1
  store i32 0, ptr %y, !noalias !1
  ret void
}

!llvm.ident = !{!0}
!0 = !{!"clang version 22.1.8"}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
