; RUN: llume-opt -S -verify-each -passes=split-slow-paths %s | FileCheck %s
; The copy has its own subprogram, and the jump to it has a location without a line.
; Runs of `fence` only add size.

target triple = "x86_64-unknown-linux-gnu"

declare void @work()

; CHECK: define void @plain({{.*}} !dbg [[OLD:![0-9]+]]
; CHECK: tail call void @plain.slow(ptr %p, i1 %c), !dbg [[JUMP:![0-9]+]]
; CHECK: define internal void @plain.slow({{.*}} !dbg [[NEW:![0-9]+]]
; CHECK-NEXT: #dbg_value(ptr %p, [[VARIABLE:![0-9]+]],
; CHECK: call void @work(), !dbg [[AT:![0-9]+]]
; CHECK: [[JUMP]] = !DILocation(line: 0, scope: [[OLD]])
; CHECK: [[NEW]] = distinct !DISubprogram(name: "plain"
; CHECK: [[VARIABLE]] = !DILocalVariable(name: "p", arg: 1, scope: [[NEW]])
; CHECK: [[AT]] = !DILocation(line: 1, scope: [[NEW]])
define void @plain(ptr %p, i1 %c) !dbg !3 {
    #dbg_value(ptr %p, !5, !DIExpression(), !6)
  br i1 %c, label %fast, label %costly, !prof !7
fast:
  store i8 0, ptr %p
  ret void
costly:
  call void @work(), !dbg !6
  store i1 %c, ptr %p
  fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire fence acquire
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "plain", file: !2, type: !4, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "p", arg: 1, scope: !3)
!6 = !DILocation(line: 1, scope: !3)
!7 = !{!"branch_weights", i32 1000, i32 1}

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
