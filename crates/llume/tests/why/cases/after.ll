; ModuleID = 'after.c'
source_filename = "after.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@gain = dso_local local_unnamed_addr global i32 0, align 4, !dbg !0
@bias = dso_local local_unnamed_addr global i32 0, align 4, !dbg !5

; Function Attrs: nounwind uwtable
define dso_local void @plot(i32 noundef %0) local_unnamed_addr #0 !dbg !20 {
    #dbg_value(i32 %0, !24, !DIExpression(), !27)
  %2 = tail call noalias dereferenceable_or_null(4) ptr @malloc(i64 noundef 4) #5, !dbg !28
    #dbg_value(ptr %2, !25, !DIExpression(), !27)
  store i32 %0, ptr %2, align 4, !dbg !29, !tbaa !16
  tail call void @draw(ptr noundef nonnull %2) #6, !dbg !30
  ret void, !dbg !31
}

; Function Attrs: mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite)
declare !dbg !32 noalias noundef ptr @malloc(i64 noundef) local_unnamed_addr #1

declare !dbg !40 void @draw(ptr noundef) local_unnamed_addr #2

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @scale(ptr noalias noundef captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #3 !dbg !43 {
    #dbg_value(ptr %0, !50, !DIExpression(), !55)
    #dbg_value(ptr %1, !51, !DIExpression(), !55)
    #dbg_value(i32 %2, !52, !DIExpression(), !55)
    #dbg_value(i32 0, !53, !DIExpression(), !56)
  %4 = icmp sgt i32 %2, 0, !dbg !57
  br i1 %4, label %5, label %8, !dbg !59

5:                                                ; preds = %3
  %6 = load i32, ptr %1, align 4, !tbaa !16
  %7 = zext nneg i32 %2 to i64, !dbg !60
  br label %9, !dbg !59

8:                                                ; preds = %9, %3
  ret void, !dbg !61

9:                                                ; preds = %5, %9
  %10 = phi i64 [ 0, %5 ], [ %14, %9 ]
    #dbg_value(i64 %10, !53, !DIExpression(), !56)
  %11 = getelementptr inbounds nuw i32, ptr %0, i64 %10, !dbg !62
  %12 = load i32, ptr %11, align 4, !dbg !63, !tbaa !16
  %13 = mul nsw i32 %12, %6, !dbg !64
  store i32 %13, ptr %11, align 4, !dbg !65, !tbaa !16
  %14 = add nuw nsw i64 %10, 1, !dbg !66
    #dbg_value(i64 %14, !53, !DIExpression(), !56)
  %15 = icmp eq i64 %14, %7, !dbg !60
  br i1 %15, label %8, label %9, !dbg !67, !llvm.loop !68
}

; Function Attrs: nofree norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @shift(ptr noundef captures(none) %0, i32 noundef %1) local_unnamed_addr #4 !dbg !73 {
    #dbg_value(ptr %0, !77, !DIExpression(), !83)
    #dbg_value(i32 %1, !78, !DIExpression(), !83)
    #dbg_value(i32 0, !79, !DIExpression(), !84)
  %3 = icmp sgt i32 %1, 0, !dbg !85
  br i1 %3, label %4, label %16, !dbg !87

4:                                                ; preds = %2
  %5 = zext nneg i32 %1 to i64, !dbg !88
  br label %8, !dbg !89

6:                                                ; preds = %8
    #dbg_value(i32 0, !81, !DIExpression(), !90)
  %7 = zext nneg i32 %1 to i64, !dbg !91
  br label %17, !dbg !93

8:                                                ; preds = %4, %8
  %9 = phi i64 [ 0, %4 ], [ %14, %8 ]
    #dbg_value(i64 %9, !79, !DIExpression(), !84)
  %10 = load i32, ptr @gain, align 4, !dbg !94, !tbaa !16
  %11 = getelementptr inbounds nuw i32, ptr %0, i64 %9, !dbg !95
  %12 = load i32, ptr %11, align 4, !dbg !96, !tbaa !16
  %13 = mul nsw i32 %12, %10, !dbg !97
  store i32 %13, ptr %11, align 4, !dbg !98, !tbaa !16
  %14 = add nuw nsw i64 %9, 1, !dbg !99
    #dbg_value(i64 %14, !79, !DIExpression(), !84)
  %15 = icmp eq i64 %14, %5, !dbg !88
  br i1 %15, label %6, label %8, !dbg !100, !llvm.loop !101

16:                                               ; preds = %17, %2
  ret void, !dbg !103

17:                                               ; preds = %6, %17
  %18 = phi i64 [ 0, %6 ], [ %23, %17 ]
    #dbg_value(i64 %18, !81, !DIExpression(), !90)
  %19 = load i32, ptr @bias, align 4, !dbg !104, !tbaa !16
  %20 = getelementptr inbounds nuw i32, ptr %0, i64 %18, !dbg !105
  %21 = load i32, ptr %20, align 4, !dbg !106, !tbaa !16
  %22 = add nsw i32 %21, %19, !dbg !107
  store i32 %22, ptr %20, align 4, !dbg !108, !tbaa !16
  %23 = add nuw nsw i64 %18, 1, !dbg !109
    #dbg_value(i64 %23, !81, !DIExpression(), !90)
  %24 = icmp eq i64 %23, %7, !dbg !91
  br i1 %24, label %16, label %17, !dbg !110, !llvm.loop !111
}

; Function Attrs: nounwind uwtable
define dso_local void @each(ptr noundef readonly captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !113 {
    #dbg_value(ptr %0, !118, !DIExpression(), !122)
    #dbg_value(i32 %1, !119, !DIExpression(), !122)
    #dbg_value(i32 0, !120, !DIExpression(), !123)
  %3 = icmp sgt i32 %1, 0, !dbg !124
  br i1 %3, label %5, label %4, !dbg !126

4:                                                ; preds = %5, %2
  ret void, !dbg !127

5:                                                ; preds = %2, %5
  %6 = phi i32 [ %7, %5 ], [ 0, %2 ]
    #dbg_value(i32 %6, !120, !DIExpression(), !123)
  tail call void %0(i32 noundef %6) #6, !dbg !128
  %7 = add nuw nsw i32 %6, 1, !dbg !129
    #dbg_value(i32 %7, !120, !DIExpression(), !123)
  %8 = icmp eq i32 %7, %1, !dbg !130
  br i1 %8, label %4, label %5, !dbg !131, !llvm.loop !132
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind allocsize(0) }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!8, !9, !10, !11, !12, !13, !14}
!llvm.ident = !{!15}
!llvm.errno.tbaa = !{!16}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "gain", scope: !2, file: !3, line: 5, type: !7, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "after.c", directory: ".", checksumkind: CSK_MD5, checksum: "b423ac951886a4ab40cc2619da6066cb")
!4 = !{!5, !0}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "bias", scope: !2, file: !3, line: 5, type: !7, isLocal: false, isDefinition: true)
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
!20 = distinct !DISubprogram(name: "plot", scope: !3, file: !3, line: 8, type: !21, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !23, keyInstructions: true)
!21 = !DISubroutineType(types: !22)
!22 = !{null, !7}
!23 = !{!24, !25}
!24 = !DILocalVariable(name: "x", arg: 1, scope: !20, file: !3, line: 8, type: !7)
!25 = !DILocalVariable(name: "point", scope: !20, file: !3, line: 9, type: !26)
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64)
!27 = !DILocation(line: 0, scope: !20)
!28 = !DILocation(line: 9, column: 16, scope: !20, atomGroup: 1, atomRank: 2)
!29 = !DILocation(line: 10, column: 10, scope: !20, atomGroup: 2, atomRank: 1)
!30 = !DILocation(line: 11, column: 3, scope: !20)
!31 = !DILocation(line: 12, column: 1, scope: !20, atomGroup: 3, atomRank: 1)
!32 = !DISubprogram(name: "malloc", scope: !33, file: !33, line: 553, type: !34, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!33 = !DIFile(filename: "/usr/include/stdlib.h", directory: "", checksumkind: CSK_MD5, checksum: "4b47dc81a92f1fe77a152c0aac236718")
!34 = !DISubroutineType(types: !35)
!35 = !{!36, !37}
!36 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!37 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !38, line: 18, baseType: !39)
!38 = !DIFile(filename: "/usr/lib/llvm-22/lib/clang/22/include/__stddef_size_t.h", directory: "", checksumkind: CSK_MD5, checksum: "2c44e821a2b1951cde2eb0fb2e656867")
!39 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!40 = !DISubprogram(name: "draw", scope: !3, file: !3, line: 6, type: !41, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!41 = !DISubroutineType(types: !42)
!42 = !{null, !26}
!43 = distinct !DISubprogram(name: "scale", scope: !3, file: !3, line: 14, type: !44, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !49, keyInstructions: true)
!44 = !DISubroutineType(types: !45)
!45 = !{null, !46, !47, !7}
!46 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !26)
!47 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !48, size: 64)
!48 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !7)
!49 = !{!50, !51, !52, !53}
!50 = !DILocalVariable(name: "values", arg: 1, scope: !43, file: !3, line: 14, type: !46)
!51 = !DILocalVariable(name: "factor", arg: 2, scope: !43, file: !3, line: 14, type: !47)
!52 = !DILocalVariable(name: "count", arg: 3, scope: !43, file: !3, line: 14, type: !7)
!53 = !DILocalVariable(name: "i", scope: !54, file: !3, line: 15, type: !7)
!54 = distinct !DILexicalBlock(scope: !43, file: !3, line: 15, column: 3)
!55 = !DILocation(line: 0, scope: !43)
!56 = !DILocation(line: 0, scope: !54)
!57 = !DILocation(line: 15, column: 21, scope: !58, atomGroup: 14, atomRank: 1)
!58 = distinct !DILexicalBlock(scope: !54, file: !3, line: 15, column: 3)
!59 = !DILocation(line: 15, column: 3, scope: !54, atomGroup: 15, atomRank: 1)
!60 = !DILocation(line: 15, column: 21, scope: !58, atomGroup: 2, atomRank: 1)
!61 = !DILocation(line: 16, column: 1, scope: !43, atomGroup: 7, atomRank: 1)
!62 = !DILocation(line: 15, column: 35, scope: !58)
!63 = !DILocation(line: 15, column: 45, scope: !58)
!64 = !DILocation(line: 15, column: 45, scope: !58, atomGroup: 4, atomRank: 2)
!65 = !DILocation(line: 15, column: 45, scope: !58, atomGroup: 4, atomRank: 1)
!66 = !DILocation(line: 15, column: 31, scope: !58, atomGroup: 5, atomRank: 2)
!67 = !DILocation(line: 15, column: 3, scope: !54, atomGroup: 3, atomRank: 1)
!68 = distinct !{!68, !69, !70, !71, !72}
!69 = !DILocation(line: 15, column: 3, scope: !54)
!70 = !DILocation(line: 15, column: 49, scope: !54)
!71 = !{!"llvm.loop.mustprogress"}
!72 = !{!"llvm.loop.unroll.disable"}
!73 = distinct !DISubprogram(name: "shift", scope: !3, file: !3, line: 18, type: !74, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !76, keyInstructions: true)
!74 = !DISubroutineType(types: !75)
!75 = !{null, !26, !7}
!76 = !{!77, !78, !79, !81}
!77 = !DILocalVariable(name: "values", arg: 1, scope: !73, file: !3, line: 18, type: !26)
!78 = !DILocalVariable(name: "count", arg: 2, scope: !73, file: !3, line: 18, type: !7)
!79 = !DILocalVariable(name: "i", scope: !80, file: !3, line: 19, type: !7)
!80 = distinct !DILexicalBlock(scope: !73, file: !3, line: 19, column: 3)
!81 = !DILocalVariable(name: "i", scope: !82, file: !3, line: 21, type: !7)
!82 = distinct !DILexicalBlock(scope: !73, file: !3, line: 21, column: 3)
!83 = !DILocation(line: 0, scope: !73)
!84 = !DILocation(line: 0, scope: !80)
!85 = !DILocation(line: 19, column: 21, scope: !86, atomGroup: 16, atomRank: 1)
!86 = distinct !DILexicalBlock(scope: !80, file: !3, line: 19, column: 3)
!87 = !DILocation(line: 19, column: 3, scope: !80, atomGroup: 17, atomRank: 1)
!88 = !DILocation(line: 19, column: 21, scope: !86, atomGroup: 2, atomRank: 1)
!89 = !DILocation(line: 19, column: 3, scope: !80)
!90 = !DILocation(line: 0, scope: !82)
!91 = !DILocation(line: 21, column: 21, scope: !92, atomGroup: 8, atomRank: 1)
!92 = distinct !DILexicalBlock(scope: !82, file: !3, line: 21, column: 3)
!93 = !DILocation(line: 21, column: 3, scope: !82)
!94 = !DILocation(line: 20, column: 18, scope: !86)
!95 = !DILocation(line: 20, column: 5, scope: !86)
!96 = !DILocation(line: 20, column: 15, scope: !86)
!97 = !DILocation(line: 20, column: 15, scope: !86, atomGroup: 4, atomRank: 2)
!98 = !DILocation(line: 20, column: 15, scope: !86, atomGroup: 4, atomRank: 1)
!99 = !DILocation(line: 19, column: 31, scope: !86, atomGroup: 5, atomRank: 2)
!100 = !DILocation(line: 19, column: 3, scope: !80, atomGroup: 3, atomRank: 1)
!101 = distinct !{!101, !89, !102, !71, !72}
!102 = !DILocation(line: 20, column: 18, scope: !80)
!103 = !DILocation(line: 23, column: 1, scope: !73, atomGroup: 13, atomRank: 1)
!104 = !DILocation(line: 22, column: 18, scope: !92)
!105 = !DILocation(line: 22, column: 5, scope: !92)
!106 = !DILocation(line: 22, column: 15, scope: !92)
!107 = !DILocation(line: 22, column: 15, scope: !92, atomGroup: 10, atomRank: 2)
!108 = !DILocation(line: 22, column: 15, scope: !92, atomGroup: 10, atomRank: 1)
!109 = !DILocation(line: 21, column: 31, scope: !92, atomGroup: 11, atomRank: 2)
!110 = !DILocation(line: 21, column: 3, scope: !82, atomGroup: 9, atomRank: 1)
!111 = distinct !{!111, !93, !112, !71, !72}
!112 = !DILocation(line: 22, column: 18, scope: !82)
!113 = distinct !DISubprogram(name: "each", scope: !3, file: !3, line: 25, type: !114, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !117, keyInstructions: true)
!114 = !DISubroutineType(types: !115)
!115 = !{null, !116, !7}
!116 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64)
!117 = !{!118, !119, !120}
!118 = !DILocalVariable(name: "visit", arg: 1, scope: !113, file: !3, line: 25, type: !116)
!119 = !DILocalVariable(name: "count", arg: 2, scope: !113, file: !3, line: 25, type: !7)
!120 = !DILocalVariable(name: "i", scope: !121, file: !3, line: 26, type: !7)
!121 = distinct !DILexicalBlock(scope: !113, file: !3, line: 26, column: 3)
!122 = !DILocation(line: 0, scope: !113)
!123 = !DILocation(line: 0, scope: !121)
!124 = !DILocation(line: 26, column: 21, scope: !125, atomGroup: 20, atomRank: 1)
!125 = distinct !DILexicalBlock(scope: !121, file: !3, line: 26, column: 3)
!126 = !DILocation(line: 26, column: 3, scope: !121, atomGroup: 21, atomRank: 1)
!127 = !DILocation(line: 27, column: 1, scope: !113, atomGroup: 6, atomRank: 1)
!128 = !DILocation(line: 26, column: 35, scope: !125)
!129 = !DILocation(line: 26, column: 31, scope: !125, atomGroup: 4, atomRank: 2)
!130 = !DILocation(line: 26, column: 21, scope: !125, atomGroup: 2, atomRank: 1)
!131 = !DILocation(line: 26, column: 3, scope: !121, atomGroup: 3, atomRank: 1)
!132 = distinct !{!132, !133, !134, !71, !72}
!133 = !DILocation(line: 26, column: 3, scope: !121)
!134 = !DILocation(line: 26, column: 42, scope: !121)
