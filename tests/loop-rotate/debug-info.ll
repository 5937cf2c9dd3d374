; RUN: llume-opt -S -verify-each -passes=loop-rotate %s | FileCheck %s
; A variable of the header is described before the loop and on each trip. What was said before the loop stays.


; CHECK-LABEL: @count(
; CHECK: #dbg_value(i32 %n,
; CHECK-NEXT: #dbg_value(i32 0,
; CHECK: {{^}}body:
; CHECK-NEXT: %i. = phi
; CHECK-NEXT: #dbg_value(i32 %i.,
; CHECK-NEXT: %next =
; CHECK-NEXT: #dbg_value(i32 %next,
define i32 @count(i32 %n) !dbg !3 {
entry:
    #dbg_value(i32 %n, !5, !DIExpression(), !7)
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
    #dbg_value(i32 %i, !5, !DIExpression(), !7)
  %c = icmp slt i32 %i, %n
  br i1 %c, label %body, label %exit
body:
    #dbg_value(i32 %i, !5, !DIExpression(), !7)
  %next = add i32 %i, 1
  br label %test
exit:
  ret i32 %i
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "count.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "count", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "i", scope: !3, file: !1, line: 2, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, column: 3, scope: !3)
