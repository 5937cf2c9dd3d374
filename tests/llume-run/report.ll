; A breach is shown with its promise, instruction, source line and call stack, after the program's own output.
; RUN: not llume-run %s 2>&1 | FileCheck %s

; CHECK: before
; CHECK-NEXT: error: `defined-value` is broken: the branch condition is poison
; CHECK-NEXT: br i1 %missing, label %no, label %yes
; CHECK-NEXT: in @is_set at flag.c:3:7
; CHECK-NEXT: called from @main at flag.c:9:10
; CHECK-NEXT: note: the value is not defined because `nonnull` was broken
; CHECK-NEXT: %set = call i32 @is_set(ptr null)
; CHECK-NEXT: in @main at flag.c:9:10

@before = constant [7 x i8] c"before\00"

declare i32 @puts(ptr)

define i32 @is_set(ptr nonnull %flag) !dbg !3 {
  %missing = icmp eq ptr %flag, null
  br i1 %missing, label %no, label %yes, !dbg !5
yes:
  ret i32 1
no:
  ret i32 0
}

define i32 @main() !dbg !4 {
  call i32 @puts(ptr @before)
  %set = call i32 @is_set(ptr null), !dbg !6
  ret i32 %set
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "flag.c", directory: "/src")
!3 = distinct !DISubprogram(name: "is_set", file: !2, line: 2, type: !7, spFlags: DISPFlagDefinition, unit: !1)
!4 = distinct !DISubprogram(name: "main", file: !2, line: 7, type: !7, spFlags: DISPFlagDefinition, unit: !1)
!5 = !DILocation(line: 3, column: 7, scope: !3)
!6 = !DILocation(line: 9, column: 10, scope: !4)
!7 = !DISubroutineType(types: !{})
