; RUN: llume-opt -S -verify-each -passes=specialize %s | FileCheck %s
; A copy has its own subprogram, scopes, variables and loops. What was inlined keeps its variables.

; CHECK: define void @callee(ptr %f) !dbg
; CHECK: define internal void @callee.specialized(ptr %f) {{.*}}!dbg [[NEW:![0-9]+]]
; CHECK: #dbg_value(ptr @a, [[VARIABLE:![0-9]+]], !DIExpression(), [[AT:![0-9]+]])
; CHECK-NEXT: #dbg_value(i8 0, [[INLINED:![0-9]+]], !DIExpression(), [[INLINED_AT:![0-9]+]])
; CHECK-NEXT: call i1 @a(), !dbg [[AT]]
; CHECK-NEXT: !llvm.loop [[LOOP:![0-9]+]]
; CHECK: [[INLINED]] = !DILocalVariable(name: "x", scope: [[HELPER:![0-9]+]])
; CHECK: [[NEW]] = distinct !DISubprogram(name: "callee"
; CHECK-DAG: [[BLOCK:![0-9]+]] = distinct !DILexicalBlock(scope: [[NEW]],
; CHECK-DAG: [[VARIABLE]] = !DILocalVariable(name: "f", arg: 1, scope: [[NEW]])
; CHECK-DAG: [[AT]] = !DILocation(line: 2, scope: [[BLOCK]])
; CHECK-DAG: [[INLINED_AT]] = !DILocation(line: 9, scope: [[HELPER]], inlinedAt: [[AT]])
; CHECK-DAG: [[LOOP]] = distinct !{[[LOOP]], [[AT]]}
define void @callee(ptr %f) !dbg !3 {
  br label %loop
loop:
    #dbg_value(ptr %f, !5, !DIExpression(), !7)
    #dbg_value(i8 0, !9, !DIExpression(), !10)
  %again = call i1 %f(), !dbg !7
  br i1 %again, label %loop, label %done, !llvm.loop !11
done:
  ret void
}

declare i1 @a()

define void @caller() {
  call void @callee(ptr @a)
  call void @callee(ptr @a)
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "callee", file: !2, type: !4, unit: !1, spFlags: DISPFlagDefinition, retainedNodes: !{!5})
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "f", arg: 1, scope: !3)
!6 = distinct !DILexicalBlock(scope: !3, file: !2, line: 2)
!7 = !DILocation(line: 2, scope: !6)
!8 = distinct !DISubprogram(name: "inlined", file: !2, type: !4, unit: !1, spFlags: DISPFlagDefinition)
!9 = !DILocalVariable(name: "x", scope: !8)
!10 = !DILocation(line: 9, scope: !8, inlinedAt: !7)
!11 = distinct !{!11, !7}
