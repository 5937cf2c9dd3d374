; RUN: llume-opt -S -verify-each -passes=rel-lookup-table-converter %s | FileCheck %s
; A debugger sees neither the table nor a pointer into it, and the new instructions have the location of the load.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@a = internal constant [4 x i8] zeroinitializer

; CHECK: @table = internal constant [8 x i64] [{{.*}}]{{$}}
@table = internal constant [8 x ptr] [ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a, ptr @a], !dbg !8

declare void @work()

; CHECK-LABEL: define ptr @read(
; CHECK: #dbg_value(ptr poison,
; CHECK-NEXT: call void @work()
; CHECK-NEXT: load i64, ptr %entry, align 8, !dbg [[AT:![0-9]+]]
; CHECK-NEXT: add {{.*}}, !dbg [[AT]]
; CHECK-NEXT: [[P:%.+]] = inttoptr {{.*}}, !dbg [[AT]]
; CHECK-NEXT: #dbg_value(ptr [[P]],
define ptr @read(i64 %i) !dbg !3 {
  %entry = getelementptr inbounds ptr, ptr @table, i64 %i
    #dbg_value(ptr %entry, !5, !DIExpression(), !7)
  call void @work()
  %p = load ptr, ptr %entry, !dbg !7
    #dbg_value(ptr %p, !6, !DIExpression(), !7)
  ret ptr %p
}

!llvm.module.flags = !{!0, !10}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "read", file: !2, type: !4, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "entry", scope: !3)
!6 = !DILocalVariable(name: "p", scope: !3)
!7 = !DILocation(line: 1, scope: !3)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "table", scope: !1, type: !DIBasicType(name: "names"), isDefinition: true)
!10 = !{i32 8, !"PIC Level", i32 2}
