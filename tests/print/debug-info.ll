; The checks are what LLVM 22 prints.
; RUN: llume-opt -S %s | FileCheck --match-full-lines --strict-whitespace %s

@g = global i32 0, !dbg !20

define void @f(i32 %x, ptr %p) !dbg !10 {
  #dbg_declare(ptr %p, !11, !DIExpression(), !12)
  #dbg_value(!DIArgList(i32 %x, i32 1), !11, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !12)
  #dbg_value(!{}, !11, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !12)
  #dbg_label(!13, !12)
  %slot = alloca i32, !DIAssignID !14, !dbg !12
  #dbg_assign(i32 %x, !11, !DIExpression(), !14, ptr %slot, !DIExpression(), !12)
  ret void, !dbg !DILocation(line: 0, scope: !10)
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!others = !{!30, !31}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug, globals: !{!20}, enums: !{!4})
!2 = !DIFile(filename: "caf\C3\A9.c", directory: "")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DICompositeType(tag: DW_TAG_enumeration_type, baseType: !3, elements: !{!5, !6})
!5 = !DIEnumerator(name: "low", value: -1)
!6 = !DIEnumerator(name: "high", value: 18446744073709551615, isUnsigned: true)
!10 = distinct !DISubprogram(name: "f", file: !2, type: !DISubroutineType(types: !{null, !3}), flags: DIFlagPrototyped | DIFlagPublic, spFlags: DISPFlagOptimized | DISPFlagDefinition, unit: !1, thisAdjustment: -8)
!11 = !DILocalVariable(name: "x", arg: 1, scope: !10, type: !3)
!12 = !DILocation(line: 3, column: 7, scope: !10)
!13 = !DILabel(scope: !10, name: "top", file: !2, line: 4)
!14 = distinct !DIAssignID()
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "g", scope: !1, type: !3, isLocal: false, isDefinition: true)
!30 = !DISubrange(count: -1, lowerBound: 0)
!31 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!{i8 1}, null})

; CHECK:source_filename = {{.*}}
; CHECK-EMPTY:
; CHECK-NEXT:@g = global i32 0, !dbg !0
; CHECK-EMPTY:
; CHECK-NEXT:define void @f(i32 %x, ptr %p) !dbg !15 {
; CHECK-NEXT:    #dbg_declare(ptr %p, !18, !DIExpression(), !19)
; CHECK-NEXT:    #dbg_value(!DIArgList(i32 %x, i32 1), !18, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !19)
; CHECK-NEXT:    #dbg_value(!20, !18, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !19)
; CHECK-NEXT:    #dbg_label(!21, !19)
; CHECK-NEXT:  %slot = alloca i32, align 4, !dbg !19, !DIAssignID !22
; CHECK-NEXT:    #dbg_assign(i32 %x, !18, !DIExpression(), !22, ptr %slot, !DIExpression(), !19)
; CHECK-NEXT:  ret void, !dbg !23
; CHECK-NEXT:}
; CHECK-EMPTY:
; CHECK-NEXT:!llvm.module.flags = !{!11}
; CHECK-NEXT:!llvm.dbg.cu = !{!2}
; CHECK-NEXT:!others = !{!12, !13}
; CHECK-EMPTY:
; CHECK-NEXT:!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
; CHECK-NEXT:!1 = distinct !DIGlobalVariable(name: "g", scope: !2, type: !6, isLocal: false, isDefinition: true)
; CHECK-NEXT:!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !10)
; CHECK-NEXT:!3 = !DIFile(filename: "caf\C3\A9.c", directory: "")
; CHECK-NEXT:!4 = !{!5}
; CHECK-NEXT:!5 = !DICompositeType(tag: DW_TAG_enumeration_type, baseType: !6, elements: !7)
; CHECK-NEXT:!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
; CHECK-NEXT:!7 = !{!8, !9}
; CHECK-NEXT:!8 = !DIEnumerator(name: "low", value: -1)
; CHECK-NEXT:!9 = !DIEnumerator(name: "high", value: 18446744073709551615, isUnsigned: true)
; CHECK-NEXT:!10 = !{!0}
; CHECK-NEXT:!11 = !{i32 2, !"Debug Info Version", i32 3}
; CHECK-NEXT:!12 = !DISubrange(count: -1, lowerBound: 0)
; CHECK-NEXT:!13 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!14, null})
; CHECK-NEXT:!14 = !{i8 1}
; CHECK-NEXT:!15 = distinct !DISubprogram(name: "f", scope: null, file: !3, type: !16, thisAdjustment: -8, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2)
; CHECK-NEXT:!16 = !DISubroutineType(types: !17)
; CHECK-NEXT:!17 = !{null, !6}
; CHECK-NEXT:!18 = !DILocalVariable(name: "x", arg: 1, scope: !15, type: !6)
; CHECK-NEXT:!19 = !DILocation(line: 3, column: 7, scope: !15)
; CHECK-NEXT:!20 = !{}
; CHECK-NEXT:!21 = !DILabel(scope: !15, name: "top", file: !3, line: 4)
; CHECK-NEXT:!22 = distinct !DIAssignID()
; CHECK-NEXT:!23 = !DILocation(line: 0, scope: !15)
