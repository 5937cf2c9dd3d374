; RUN: llume-opt -S -verify-each -passes=memcpyopt %s | FileCheck %s
; Two variables in one slot would each show the other's value at times, so a debugger is shown neither.

; CHECK-LABEL: define void @moved(
; CHECK-COUNT-2: #dbg_declare(ptr poison,
; CHECK-NOT: call void @llvm.memcpy
define void @moved() !dbg !3 {
  %a = alloca [16 x i8], align 8
  %b = alloca [16 x i8], align 8
    #dbg_declare(ptr %a, !4, !DIExpression(), !6)
    #dbg_declare(ptr %b, !5, !DIExpression(), !6)
  call void @update(ptr %a), !dbg !6
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false), !dbg !6
  call void @update(ptr %b), !dbg !6
  ret void
}

declare void @update(ptr captures(none))
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "moved", file: !2, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "a", scope: !3)
!5 = !DILocalVariable(name: "b", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
