; RUN: llume-opt -S -verify-each -passes=deadargelim %s | FileCheck %s
; The debug records follow the parameters, and a debugger is told not to call the function.

; CHECK-LABEL: define internal void @callee(i32 %second)
; CHECK-NEXT: #dbg_value(i32 poison,
; CHECK-NEXT: #dbg_value(i32 %second,
; CHECK: !DISubroutineType(cc: DW_CC_nocall, types:
define internal void @callee(i32 %first, i32 %second) !dbg !3 {
    #dbg_value(i32 %first, !5, !DIExpression(), !7)
    #dbg_value(i32 %second, !6, !DIExpression(), !7)
  call void @show(i32 %second), !dbg !7
  ret void
}

declare void @show(i32)

define void @caller() {
  call void @callee(i32 1, i32 2)
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "callee", file: !2, type: !4, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "first", arg: 1, scope: !3)
!6 = !DILocalVariable(name: "second", arg: 2, scope: !3)
!7 = !DILocation(line: 1, scope: !3)
