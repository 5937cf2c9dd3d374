; RUN: llume-opt -disable-output -passes=licm -pass-remarks='^lic' %s 2>&1 | FileCheck --check-prefix=DONE --implicit-check-not=remark: %s
; DONE: remark: it's\1B.c:3:9: did move a computation out of its loop [licm]
; DONE: remark: @bare\0A<b>&: did move a computation out of its loop [licm]

; RUN: llume-opt -disable-output -passes=licm -pass-remarks-missed=licm %s 2>&1 | FileCheck --check-prefix=MISSED --implicit-check-not=did %s
; MISSED: remark: it's\1B.c:4:9: could not move a load out of its loop [licm]
; MISSED-NEXT: it's\1B.c:5:3: because

; RUN: llume-opt -disable-output -passes=licm -pass-remarks=gvn -pass-remarks-missed=gvn %s 2>&1 | count 0
; RUN: llume-opt -disable-output -passes=licm -pass-remarks-output=- -pass-remarks-filter=gvn %s 2>&1 | count 0

; RUN: llume-opt -disable-output -passes=licm -pass-remarks-output=%t %s 2>&1 | count 0
; RUN: FileCheck --check-prefix=YAML --match-full-lines %s < %t
; YAML:      --- !Passed
; YAML-NEXT: Pass: licm
; YAML-NEXT: Name: hoist
; YAML-NEXT: DebugLoc: { File: 'it''s\1B.c', Line: 3, Column: 9 }
; YAML-NEXT: Function: 'located'
; YAML-NEXT: Args:
; YAML-NEXT:   - String: 'did move a computation out of its loop'
; YAML-NEXT: ...
; YAML:      --- !Missed
; YAML:        - Cause: 'because {{.*}}'
; YAML-NEXT:     DebugLoc: { File: 'it''s\1B.c', Line: 5, Column: 3 }
; YAML:      Function: 'bare\0A\3Cb\3E\26'

; RUN: llume-opt -disable-output -passes=licm -stats %s 2>&1 | FileCheck --check-prefix=STATS %s
; STATS: Statistics
; STATS-NEXT: 2 licm hoist - move a computation out of its loop

declare i1 @use(i32, i32)

define void @located(i32 %x, ptr %p) !dbg !3 {
entry:
  br label %loop
loop:
  %square = mul i32 %x, %x, !dbg !DILocation(line: 3, column: 9, scope: !3)
  %loaded = load i32, ptr %p, !dbg !DILocation(line: 4, column: 9, scope: !3)
  %again = call i1 @use(i32 %square, i32 %loaded), !dbg !DILocation(line: 5, column: 3, scope: !3)
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @"bare\0A<b>&"(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %loop ]
  %square = mul i32 %x, %x
  %again = call i1 @use(i32 %square, i32 %i)
  br i1 %again, label %loop, label %done
done:
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "it's\1B.c", directory: "")
!3 = distinct !DISubprogram(name: "located", file: !2, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
