; RUN: llume-opt -disable-output -passes='print<alias-analysis>' %s 2>&1 | FileCheck %s
; Type tags and scopes.
declare void @llvm.experimental.noalias.scope.decl(metadata)

; CHECK: function @types
; CHECK-NEXT: store %p, load %int: may (may-write %p <- argument-may-alias %int)
; CHECK-NEXT: store %p, load %float: no (types)
; CHECK-NEXT: store %p, load %char: may (may-write %p <- argument-may-alias %char)
; CHECK-NEXT: store %p, load %x: no (types)
; CHECK-NEXT: store %p, load %y: may (may-write %p <- argument-may-alias %y)
; CHECK-NEXT: store %p, load %foreign: may (may-write %p <- argument-may-alias %foreign)
define void @types(ptr %p, ptr %int, ptr %float, ptr %char, ptr %x, ptr %y, ptr %foreign) {
  store i32 0, ptr %p, !tbaa !10
  %a = load i32, ptr %int, !tbaa !7
  %b = load float, ptr %float, !tbaa !8
  %c = load i8, ptr %char, !tbaa !9
  %d = load i32, ptr %x, !tbaa !11
  %e = load i32, ptr %y, !tbaa !12
  %f = load i32, ptr %foreign, !tbaa !15
  ret void
}

; CHECK-NEXT: function @punned
; CHECK-NEXT: store %p, load %p: must
define void @punned(ptr %p) {
  store i32 0, ptr %p, !tbaa !7
  %x = load float, ptr %p, !tbaa !8
  ret void
}

; CHECK-NEXT: function @sanitized
; CHECK-NEXT: store %p, load %q: may (may-write %p <- argument-may-alias %q)
define void @sanitized(ptr %p, ptr %q) sanitize_type {
  store i32 0, ptr %p, !tbaa !7
  %x = load float, ptr %q, !tbaa !8
  ret void
}

; CHECK-NEXT: function @scopes
; CHECK-NEXT: store %p, load %covered: no (scopes)
; CHECK-NEXT: store %p, load %half.covered: may (may-write %p <- argument-may-alias %half.covered)
define void @scopes(ptr %p, ptr %covered, ptr %half.covered) {
  store i32 0, ptr %p, !noalias !23
  %x = load i32, ptr %covered, !alias.scope !23
  %y = load i32, ptr %half.covered, !alias.scope !24
  ret void
}

; CHECK-NEXT: function @scope_of_one_trip
; CHECK-NEXT: call @llvm.experimental.noalias.scope.decl, store %p: untouched
; CHECK-NEXT: call @llvm.experimental.noalias.scope.decl, load %q: untouched
; CHECK-NEXT: store %p, load %q: no (scopes); across trips may
define void @scope_of_one_trip(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  store i32 0, ptr %p, !noalias !23
  %x = load i32, ptr %q, !alias.scope !23
  br label %loop
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"point", !2, i64 0, !2, i64 4}
!5 = !{!"line", !4, i64 0, !4, i64 8}
!7 = !{!2, !2, i64 0}
!8 = !{!3, !3, i64 0}
!9 = !{!1, !1, i64 0}
; The `y` of a line's second point, and the two fields of any point.
!10 = !{!5, !2, i64 12}
!11 = !{!4, !2, i64 0}
!12 = !{!4, !2, i64 4}
!13 = !{!"another language"}
!14 = !{!"real", !13, i64 0}
!15 = !{!14, !14, i64 0}
!20 = distinct !{!20}
!21 = distinct !{!21, !20}
!22 = distinct !{!22, !20}
!23 = !{!21}
!24 = !{!21, !22}
