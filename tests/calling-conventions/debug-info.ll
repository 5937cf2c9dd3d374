; RUN: llume-opt -S -verify-each -passes=calling-conventions %s | FileCheck %s
; A debugger is told not to call a function whose convention has changed.

; CHECK: define internal preserve_nonecc void @plain(
; CHECK: !DISubroutineType(cc: DW_CC_nocall, types:

target triple = "x86_64-unknown-linux-gnu"

declare void @work()
declare void @use(...)

define internal void @plain(i8 %a, i8 %b, i8 %c, i8 %d) !dbg !3 {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d)
  ret void
}

; It pushes all six registers anyway.
define void @caller(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f) noinline {
  call void @work()
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %d, i8 %e, i8 %f)
  call void @plain(i8 0, i8 0, i8 0, i8 0)
  call void @work()
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "plain", file: !2, type: !4, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{null})

; The signs that LLVM has optimized the module.
define fastcc void @optimized() noinline {
  tail call fastcc void @optimized()
  ret void
}
