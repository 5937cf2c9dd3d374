; RUN: llume-opt -S -verify-each -passes=licm %s | FileCheck %s
; Moved instructions lose their line, and no variable keeps a value that is gone.

declare i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @use(...) nounwind willreturn memory(inaccessiblemem: readwrite)
declare i32 @pure(i32) nounwind willreturn memory(none)

; CHECK-LABEL: @count(
; CHECK: %x = mul i32 %a, %a{{$}}
; CHECK-NEXT: @pure(i32 %x), !dbg [[NO_LINE:![0-9]+]]
; CHECK: {{^}}loop:
; CHECK: #dbg_value(i32 %y,
; CHECK-NEXT: #dbg_value(i32 poison,
; CHECK: %z.le = mul i32 %i, %y{{$}}
; CHECK: [[NO_LINE]] = !DILocation(line: 0,
define void @count(i32 %a) !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %x = mul i32 %a, %a, !dbg !7
  %y = call i32 @pure(i32 %x), !dbg !7
    #dbg_value(i32 %y, !5, !DIExpression(), !7)
  %z = mul i32 %i, %y, !dbg !7
    #dbg_value(i32 %z, !5, !DIExpression(), !7)
  %again = call i1 @more()
  br i1 %again, label %loop, label %exit
exit:
  call void (...) @use(i32 %z)
  ret void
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
