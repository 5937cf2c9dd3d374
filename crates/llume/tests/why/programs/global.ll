; ModuleID = 'global.c'
source_filename = "global.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@bias = dso_local local_unnamed_addr global i32 0, align 4, !dbg !0

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @set_bias(i32 noundef %0) local_unnamed_addr #0 !dbg !18 {
    #dbg_value(i32 %0, !22, !DIExpression(), !23)
  store i32 %0, ptr @bias, align 4, !dbg !24, !tbaa !14
  ret void, !dbg !25
}

; Function Attrs: nofree norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @shift(ptr noundef captures(none) %0, i32 noundef %1) local_unnamed_addr #1 !dbg !26 {
    #dbg_value(ptr %0, !31, !DIExpression(), !35)
    #dbg_value(i32 %1, !32, !DIExpression(), !35)
    #dbg_value(i32 0, !33, !DIExpression(), !36)
  %3 = icmp sgt i32 %1, 0, !dbg !37
  br i1 %3, label %4, label %6, !dbg !39

4:                                                ; preds = %2
  %5 = zext nneg i32 %1 to i64, !dbg !40
  br label %7, !dbg !41

6:                                                ; preds = %7, %2
  ret void, !dbg !42

7:                                                ; preds = %4, %7
  %8 = phi i64 [ 0, %4 ], [ %13, %7 ]
    #dbg_value(i64 %8, !33, !DIExpression(), !36)
  %9 = load i32, ptr @bias, align 4, !dbg !43, !tbaa !14
  %10 = getelementptr inbounds nuw i32, ptr %0, i64 %8, !dbg !44
  %11 = load i32, ptr %10, align 4, !dbg !45, !tbaa !14
  %12 = add nsw i32 %11, %9, !dbg !46
  store i32 %12, ptr %10, align 4, !dbg !47, !tbaa !14
  %13 = add nuw nsw i64 %8, 1, !dbg !48
    #dbg_value(i64 %13, !33, !DIExpression(), !36)
  %14 = icmp eq i64 %13, %5, !dbg !40
  br i1 %14, label %6, label %7, !dbg !49, !llvm.loop !50
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!6, !7, !8, !9, !10, !11, !12}
!llvm.ident = !{!13}
!llvm.errno.tbaa = !{!14}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "bias", scope: !2, file: !3, line: 5, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "global.c", directory: ".", checksumkind: CSK_MD5, checksum: "5431a8dd600189a811d1bff4b6989910")
!4 = !{!0}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !{i32 7, !"Dwarf Version", i32 5}
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !{i32 1, !"wchar_size", i32 4}
!9 = !{i32 8, !"PIC Level", i32 2}
!10 = !{i32 7, !"PIE Level", i32 2}
!11 = !{i32 7, !"uwtable", i32 2}
!12 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!13 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!14 = !{!15, !15, i64 0}
!15 = !{!"int", !16, i64 0}
!16 = !{!"omnipotent char", !17, i64 0}
!17 = !{!"Simple C/C++ TBAA"}
!18 = distinct !DISubprogram(name: "set_bias", scope: !3, file: !3, line: 7, type: !19, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !21, keyInstructions: true)
!19 = !DISubroutineType(types: !20)
!20 = !{null, !5}
!21 = !{!22}
!22 = !DILocalVariable(name: "value", arg: 1, scope: !18, file: !3, line: 7, type: !5)
!23 = !DILocation(line: 0, scope: !18)
!24 = !DILocation(line: 7, column: 33, scope: !18, atomGroup: 1, atomRank: 1)
!25 = !DILocation(line: 7, column: 42, scope: !18, atomGroup: 2, atomRank: 1)
!26 = distinct !DISubprogram(name: "shift", scope: !3, file: !3, line: 9, type: !27, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !30, keyInstructions: true)
!27 = !DISubroutineType(types: !28)
!28 = !{null, !29, !5}
!29 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!30 = !{!31, !32, !33}
!31 = !DILocalVariable(name: "values", arg: 1, scope: !26, file: !3, line: 9, type: !29)
!32 = !DILocalVariable(name: "count", arg: 2, scope: !26, file: !3, line: 9, type: !5)
!33 = !DILocalVariable(name: "i", scope: !34, file: !3, line: 10, type: !5)
!34 = distinct !DILexicalBlock(scope: !26, file: !3, line: 10, column: 3)
!35 = !DILocation(line: 0, scope: !26)
!36 = !DILocation(line: 0, scope: !34)
!37 = !DILocation(line: 10, column: 21, scope: !38, atomGroup: 8, atomRank: 1)
!38 = distinct !DILexicalBlock(scope: !34, file: !3, line: 10, column: 3)
!39 = !DILocation(line: 10, column: 3, scope: !34, atomGroup: 9, atomRank: 1)
!40 = !DILocation(line: 10, column: 21, scope: !38, atomGroup: 2, atomRank: 1)
!41 = !DILocation(line: 10, column: 3, scope: !34)
!42 = !DILocation(line: 12, column: 1, scope: !26, atomGroup: 7, atomRank: 1)
!43 = !DILocation(line: 11, column: 18, scope: !38)
!44 = !DILocation(line: 11, column: 5, scope: !38)
!45 = !DILocation(line: 11, column: 15, scope: !38)
!46 = !DILocation(line: 11, column: 15, scope: !38, atomGroup: 4, atomRank: 2)
!47 = !DILocation(line: 11, column: 15, scope: !38, atomGroup: 4, atomRank: 1)
!48 = !DILocation(line: 10, column: 31, scope: !38, atomGroup: 5, atomRank: 2)
!49 = !DILocation(line: 10, column: 3, scope: !34, atomGroup: 3, atomRank: 1)
!50 = distinct !{!50, !41, !51, !52, !53}
!51 = !DILocation(line: 11, column: 18, scope: !34)
!52 = !{!"llvm.loop.mustprogress"}
!53 = !{!"llvm.loop.unroll.disable"}
