; ModuleID = 'guarded.c'
source_filename = "guarded.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @weigh(ptr noundef readonly captures(none) %0, i32 noundef %1, ptr noundef readonly captures(none) %2) local_unnamed_addr #0 !dbg !14 {
    #dbg_value(ptr %0, !24, !DIExpression(), !30)
    #dbg_value(i32 %1, !25, !DIExpression(), !30)
    #dbg_value(ptr %2, !26, !DIExpression(), !30)
    #dbg_value(i32 0, !27, !DIExpression(), !30)
    #dbg_value(i32 0, !28, !DIExpression(), !31)
  %4 = icmp sgt i32 %1, 0, !dbg !32
  br i1 %4, label %5, label %7, !dbg !34

5:                                                ; preds = %3
  %6 = zext nneg i32 %1 to i64, !dbg !35
  br label %9, !dbg !36

7:                                                ; preds = %18, %3
  %8 = phi i32 [ 0, %3 ], [ %19, %18 ], !dbg !30
  ret i32 %8, !dbg !37

9:                                                ; preds = %5, %18
  %10 = phi i64 [ 0, %5 ], [ %20, %18 ]
  %11 = phi i32 [ 0, %5 ], [ %19, %18 ]
    #dbg_value(i64 %10, !28, !DIExpression(), !31)
    #dbg_value(i32 %11, !27, !DIExpression(), !30)
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 %10, !dbg !38
  %13 = load i8, ptr %12, align 1, !dbg !38, !tbaa !40
  %14 = icmp eq i8 %13, 0, !dbg !41
  br i1 %14, label %18, label %15, !dbg !42

15:                                               ; preds = %9
  %16 = load i32, ptr %2, align 4, !dbg !43, !tbaa !10
  %17 = add nsw i32 %16, %11, !dbg !44
    #dbg_value(i32 %17, !27, !DIExpression(), !30)
  br label %18, !dbg !45

18:                                               ; preds = %9, %15
  %19 = phi i32 [ %17, %15 ], [ %11, %9 ], !dbg !30
    #dbg_value(i32 %19, !27, !DIExpression(), !30)
  %20 = add nuw nsw i64 %10, 1, !dbg !46
    #dbg_value(i64 %20, !28, !DIExpression(), !31)
  %21 = icmp eq i64 %20, %6, !dbg !35
  br i1 %21, label %7, label %9, !dbg !47, !llvm.loop !48
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}
!llvm.errno.tbaa = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "guarded.c", directory: ".", checksumkind: CSK_MD5, checksum: "be67654881643a703a1063dfbe346b32")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!9 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!10 = !{!11, !11, i64 0}
!11 = !{!"int", !12, i64 0}
!12 = !{!"omnipotent char", !13, i64 0}
!13 = !{!"Simple C/C++ TBAA"}
!14 = distinct !DISubprogram(name: "weigh", scope: !1, file: !1, line: 5, type: !15, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !23, keyInstructions: true)
!15 = !DISubroutineType(types: !16)
!16 = !{!17, !18, !17, !21}
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64)
!19 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !20)
!20 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!21 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !22, size: 64)
!22 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !17)
!23 = !{!24, !25, !26, !27, !28}
!24 = !DILocalVariable(name: "flags", arg: 1, scope: !14, file: !1, line: 5, type: !18)
!25 = !DILocalVariable(name: "count", arg: 2, scope: !14, file: !1, line: 5, type: !17)
!26 = !DILocalVariable(name: "weight", arg: 3, scope: !14, file: !1, line: 5, type: !21)
!27 = !DILocalVariable(name: "total", scope: !14, file: !1, line: 6, type: !17)
!28 = !DILocalVariable(name: "i", scope: !29, file: !1, line: 7, type: !17)
!29 = distinct !DILexicalBlock(scope: !14, file: !1, line: 7, column: 3)
!30 = !DILocation(line: 0, scope: !14)
!31 = !DILocation(line: 0, scope: !29)
!32 = !DILocation(line: 7, column: 21, scope: !33, atomGroup: 11, atomRank: 1)
!33 = distinct !DILexicalBlock(scope: !29, file: !1, line: 7, column: 3)
!34 = !DILocation(line: 7, column: 3, scope: !29, atomGroup: 12, atomRank: 1)
!35 = !DILocation(line: 7, column: 21, scope: !33, atomGroup: 3, atomRank: 1)
!36 = !DILocation(line: 7, column: 3, scope: !29)
!37 = !DILocation(line: 10, column: 3, scope: !14, atomGroup: 10, atomRank: 1)
!38 = !DILocation(line: 8, column: 9, scope: !39)
!39 = distinct !DILexicalBlock(scope: !33, file: !1, line: 8, column: 9)
!40 = !{!12, !12, i64 0}
!41 = !DILocation(line: 8, column: 9, scope: !39, atomGroup: 5, atomRank: 2)
!42 = !DILocation(line: 8, column: 9, scope: !39, atomGroup: 5, atomRank: 1)
!43 = !DILocation(line: 9, column: 16, scope: !39)
!44 = !DILocation(line: 9, column: 13, scope: !39, atomGroup: 6, atomRank: 2)
!45 = !DILocation(line: 9, column: 7, scope: !39)
!46 = !DILocation(line: 7, column: 31, scope: !33, atomGroup: 7, atomRank: 2)
!47 = !DILocation(line: 7, column: 3, scope: !29, atomGroup: 4, atomRank: 1)
!48 = distinct !{!48, !36, !49, !50, !51}
!49 = !DILocation(line: 9, column: 17, scope: !29)
!50 = !{!"llvm.loop.mustprogress"}
!51 = !{!"llvm.loop.unroll.disable"}
