; RUN: llume-opt -S -verify-each -passes=mem2reg %s | FileCheck %s
; A declared variable is described at each store and phi.


; CHECK-LABEL: @count(
; CHECK: entry:
; CHECK-NEXT: #dbg_value(i32 1,
; CHECK: then:
; CHECK-NEXT: #dbg_value(i32 2,
; CHECK: %p. = phi
; CHECK-NEXT: #dbg_value(i32 %p.,
define i32 @count(i1 %c) !dbg !3 {
entry:
  %p = alloca i32
    #dbg_declare(ptr %p, !5, !DIExpression(), !7)
  store i32 1, ptr %p
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %p
  br label %join
join:
  %v = load i32, ptr %p
  ret i32 %v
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
