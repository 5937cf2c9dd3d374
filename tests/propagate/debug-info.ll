; RUN: llume-opt -S -verify-each -passes=attributor %s | FileCheck %s
; A variable whose memory is no longer kept up to date shows no value, and not a wrong one.

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @peek(ptr captures(none)) nofree memory(argmem: read)

; CHECK-LABEL: @stale(
; CHECK: #dbg_declare(ptr poison,
; CHECK: #dbg_value(i32 %x,
define i32 @stale(i32 %x) !dbg !3 {
  %slot = alloca i32
    #dbg_declare(ptr %slot, !4, !DIExpression(), !5)
  store i32 %x, ptr %slot, !dbg !5
  %v = load i32, ptr %slot, !dbg !5
    #dbg_value(i32 %v, !7, !DIExpression(), !5)
  store i32 2, ptr %slot, !dbg !5
  call void @peek(ptr %slot), !dbg !5
  ret i32 %v, !dbg !5
}

define internal void @set_both(ptr %unread, ptr %read) {
  store i32 1, ptr %unread
  store i32 2, ptr %read
  ret void
}

; CHECK-LABEL: @stale_by_a_callee(
; CHECK: #dbg_declare(ptr poison,
; CHECK: #dbg_declare(ptr %read,
define void @stale_by_a_callee() !dbg !8 {
  %unread = alloca i32
  %read = alloca i32
    #dbg_declare(ptr %unread, !9, !DIExpression(), !11)
    #dbg_declare(ptr %read, !10, !DIExpression(), !11)
  call void @set_both(ptr %unread, ptr %read), !dbg !11
  call void @peek(ptr %read), !dbg !11
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "stale.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "stale", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "slot", scope: !3, file: !1, line: 2, type: !6)
!5 = !DILocation(line: 2, scope: !3)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "v", scope: !3, file: !1, line: 3, type: !6)
!8 = distinct !DISubprogram(name: "stale_by_a_callee", file: !1, line: 5, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocalVariable(name: "unread", scope: !8, file: !1, line: 6, type: !6)
!10 = !DILocalVariable(name: "read", scope: !8, file: !1, line: 6, type: !6)
!11 = !DILocation(line: 6, scope: !8)
