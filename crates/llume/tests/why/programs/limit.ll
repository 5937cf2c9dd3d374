; ModuleID = 'limit.c'
source_filename = "limit.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@limit = internal unnamed_addr global i32 100, align 4, !dbg !0
@worst = dso_local local_unnamed_addr global i32 0, align 4, !dbg !5

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @report(i32 noundef %0) local_unnamed_addr #0 !dbg !20 {
    #dbg_value(i32 %0, !24, !DIExpression(), !25)
  store i32 %0, ptr @limit, align 4, !dbg !26, !tbaa !16
  ret void, !dbg !27
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @scan(ptr noundef readonly captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !28 {
    #dbg_value(ptr %0, !34, !DIExpression(), !38)
    #dbg_value(i32 %1, !35, !DIExpression(), !38)
    #dbg_value(i32 0, !36, !DIExpression(), !39)
  %3 = icmp sgt i32 %1, 0, !dbg !40
  br i1 %3, label %4, label %7, !dbg !42

4:                                                ; preds = %2
  %5 = zext nneg i32 %1 to i64, !dbg !43
  %6 = load i32, ptr @limit, align 4, !dbg !44, !tbaa !16
  br label %8, !dbg !52

7:                                                ; preds = %16, %2
  ret void, !dbg !53

8:                                                ; preds = %4, %16
  %9 = phi i32 [ %6, %4 ], [ %17, %16 ], !dbg !44
  %10 = phi i64 [ 0, %4 ], [ %18, %16 ]
    #dbg_value(i64 %10, !36, !DIExpression(), !39)
  %11 = getelementptr inbounds nuw i32, ptr %0, i64 %10, !dbg !54
  %12 = load i32, ptr %11, align 4, !dbg !54, !tbaa !16
    #dbg_value(i32 %12, !49, !DIExpression(), !55)
  %13 = icmp sgt i32 %12, %9, !dbg !56
  br i1 %13, label %14, label %16, !dbg !57

14:                                               ; preds = %8
  tail call void @report(i32 noundef %12), !dbg !58
  %15 = load i32, ptr @limit, align 4, !dbg !44, !tbaa !16
  br label %16, !dbg !58

16:                                               ; preds = %8, %14
  %17 = phi i32 [ %9, %8 ], [ %15, %14 ]
  %18 = add nuw nsw i64 %10, 1, !dbg !59
    #dbg_value(i64 %18, !36, !DIExpression(), !39)
  %19 = icmp eq i64 %18, %5, !dbg !43
  br i1 %19, label %7, label %8, !dbg !60, !llvm.loop !61
}

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!8, !9, !10, !11, !12, !13, !14}
!llvm.ident = !{!15}
!llvm.errno.tbaa = !{!16}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "limit", scope: !2, file: !3, line: 6, type: !7, isLocal: true, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "limit.c", directory: ".", checksumkind: CSK_MD5, checksum: "3d93bedf6b6cfbe3dd31be8717a400a2")
!4 = !{!5, !0}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "worst", scope: !2, file: !3, line: 7, type: !7, isLocal: false, isDefinition: true)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !{i32 7, !"Dwarf Version", i32 5}
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = !{i32 1, !"wchar_size", i32 4}
!11 = !{i32 8, !"PIC Level", i32 2}
!12 = !{i32 7, !"PIE Level", i32 2}
!13 = !{i32 7, !"uwtable", i32 2}
!14 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!15 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!16 = !{!17, !17, i64 0}
!17 = !{!"int", !18, i64 0}
!18 = !{!"omnipotent char", !19, i64 0}
!19 = !{!"Simple C/C++ TBAA"}
!20 = distinct !DISubprogram(name: "report", scope: !3, file: !3, line: 9, type: !21, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !23, keyInstructions: true)
!21 = !DISubroutineType(types: !22)
!22 = !{null, !7}
!23 = !{!24}
!24 = !DILocalVariable(name: "value", arg: 1, scope: !20, file: !3, line: 9, type: !7)
!25 = !DILocation(line: 0, scope: !20)
!26 = !DILocation(line: 9, column: 58, scope: !20, atomGroup: 1, atomRank: 1)
!27 = !DILocation(line: 9, column: 67, scope: !20, atomGroup: 2, atomRank: 1)
!28 = distinct !DISubprogram(name: "scan", scope: !3, file: !3, line: 13, type: !29, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !33, keyInstructions: true)
!29 = !DISubroutineType(types: !30)
!30 = !{null, !31, !7}
!31 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !32, size: 64)
!32 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !7)
!33 = !{!34, !35, !36}
!34 = !DILocalVariable(name: "values", arg: 1, scope: !28, file: !3, line: 13, type: !31)
!35 = !DILocalVariable(name: "count", arg: 2, scope: !28, file: !3, line: 13, type: !7)
!36 = !DILocalVariable(name: "i", scope: !37, file: !3, line: 14, type: !7)
!37 = distinct !DILexicalBlock(scope: !28, file: !3, line: 14, column: 3)
!38 = !DILocation(line: 0, scope: !28)
!39 = !DILocation(line: 0, scope: !37)
!40 = !DILocation(line: 14, column: 21, scope: !41, atomGroup: 8, atomRank: 1)
!41 = distinct !DILexicalBlock(scope: !37, file: !3, line: 14, column: 3)
!42 = !DILocation(line: 14, column: 3, scope: !37, atomGroup: 9, atomRank: 1)
!43 = !DILocation(line: 14, column: 21, scope: !41, atomGroup: 2, atomRank: 1)
!44 = !DILocation(line: 11, column: 48, scope: !45, inlinedAt: !50)
!45 = distinct !DISubprogram(name: "exceeds", scope: !3, file: !3, line: 11, type: !46, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !48, keyInstructions: true)
!46 = !DISubroutineType(types: !47)
!47 = !{!7, !7}
!48 = !{!49}
!49 = !DILocalVariable(name: "value", arg: 1, scope: !45, file: !3, line: 11, type: !7)
!50 = distinct !DILocation(line: 15, column: 9, scope: !51)
!51 = distinct !DILexicalBlock(scope: !41, file: !3, line: 15, column: 9)
!52 = !DILocation(line: 14, column: 3, scope: !37)
!53 = !DILocation(line: 17, column: 1, scope: !28, atomGroup: 7, atomRank: 1)
!54 = !DILocation(line: 15, column: 17, scope: !51)
!55 = !DILocation(line: 0, scope: !45, inlinedAt: !50)
!56 = !DILocation(line: 11, column: 46, scope: !45, inlinedAt: !50, atomGroup: 1, atomRank: 3)
!57 = !DILocation(line: 15, column: 9, scope: !51, atomGroup: 4, atomRank: 1)
!58 = !DILocation(line: 16, column: 7, scope: !51)
!59 = !DILocation(line: 14, column: 31, scope: !41, atomGroup: 5, atomRank: 2)
!60 = !DILocation(line: 14, column: 3, scope: !37, atomGroup: 3, atomRank: 1)
!61 = distinct !{!61, !52, !62, !63, !64}
!62 = !DILocation(line: 16, column: 23, scope: !37)
!63 = !{!"llvm.loop.mustprogress"}
!64 = !{!"llvm.loop.unroll.disable"}
