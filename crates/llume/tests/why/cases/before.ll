; ModuleID = 'before.c'
source_filename = "before.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@bias = dso_local local_unnamed_addr global i32 0, align 4, !dbg !0
@gain = dso_local local_unnamed_addr global i32 0, align 4, !dbg !5

; Function Attrs: nofree norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @shift(ptr noundef captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !20 {
    #dbg_value(ptr %0, !25, !DIExpression(), !29)
    #dbg_value(i32 %1, !26, !DIExpression(), !29)
    #dbg_value(i32 0, !27, !DIExpression(), !30)
  %3 = icmp sgt i32 %1, 0, !dbg !31
  br i1 %3, label %4, label %6, !dbg !33

4:                                                ; preds = %2
  %5 = zext nneg i32 %1 to i64, !dbg !34
  br label %7, !dbg !35

6:                                                ; preds = %7, %2
  ret void, !dbg !36

7:                                                ; preds = %4, %7
  %8 = phi i64 [ 0, %4 ], [ %13, %7 ]
    #dbg_value(i64 %8, !27, !DIExpression(), !30)
  %9 = load i32, ptr @bias, align 4, !dbg !37, !tbaa !16
  %10 = getelementptr inbounds nuw i32, ptr %0, i64 %8, !dbg !38
  %11 = load i32, ptr %10, align 4, !dbg !39, !tbaa !16
  %12 = add nsw i32 %11, %9, !dbg !40
  store i32 %12, ptr %10, align 4, !dbg !41, !tbaa !16
  %13 = add nuw nsw i64 %8, 1, !dbg !42
    #dbg_value(i64 %13, !27, !DIExpression(), !30)
  %14 = icmp eq i64 %13, %5, !dbg !34
  br i1 %14, label %6, label %7, !dbg !43, !llvm.loop !44
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @scale(ptr noundef captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #1 !dbg !48 {
    #dbg_value(ptr %0, !54, !DIExpression(), !59)
    #dbg_value(ptr %1, !55, !DIExpression(), !59)
    #dbg_value(i32 %2, !56, !DIExpression(), !59)
    #dbg_value(i32 0, !57, !DIExpression(), !60)
  %4 = icmp sgt i32 %2, 0, !dbg !61
  br i1 %4, label %5, label %7, !dbg !63

5:                                                ; preds = %3
  %6 = zext nneg i32 %2 to i64, !dbg !64
  br label %8, !dbg !65

7:                                                ; preds = %8, %3
  ret void, !dbg !66

8:                                                ; preds = %5, %8
  %9 = phi i64 [ 0, %5 ], [ %14, %8 ]
    #dbg_value(i64 %9, !57, !DIExpression(), !60)
  %10 = load i32, ptr %1, align 4, !dbg !67, !tbaa !16
  %11 = getelementptr inbounds nuw i32, ptr %0, i64 %9, !dbg !68
  %12 = load i32, ptr %11, align 4, !dbg !69, !tbaa !16
  %13 = mul nsw i32 %12, %10, !dbg !70
  store i32 %13, ptr %11, align 4, !dbg !71, !tbaa !16
  %14 = add nuw nsw i64 %9, 1, !dbg !72
    #dbg_value(i64 %14, !57, !DIExpression(), !60)
  %15 = icmp eq i64 %14, %6, !dbg !64
  br i1 %15, label %7, label %8, !dbg !73, !llvm.loop !74
}

; Function Attrs: nounwind uwtable
define dso_local void @plot(i32 noundef %0) local_unnamed_addr #2 !dbg !76 {
    #dbg_value(i32 %0, !80, !DIExpression(), !82)
  %2 = tail call noalias dereferenceable_or_null(4) ptr @malloc(i64 noundef 4) #5, !dbg !83
    #dbg_value(ptr %2, !81, !DIExpression(), !82)
  store i32 %0, ptr %2, align 4, !dbg !84, !tbaa !16
  tail call void @draw(ptr noundef nonnull %2) #6, !dbg !85
  ret void, !dbg !86
}

; Function Attrs: mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite)
declare !dbg !87 noalias noundef ptr @malloc(i64 noundef) local_unnamed_addr #3

declare !dbg !95 void @draw(ptr noundef) local_unnamed_addr #4

attributes #0 = { nofree norecurse nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind allocsize(0) }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!8, !9, !10, !11, !12, !13, !14}
!llvm.ident = !{!15}
!llvm.errno.tbaa = !{!16}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "bias", scope: !2, file: !3, line: 5, type: !7, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "before.c", directory: ".", checksumkind: CSK_MD5, checksum: "7bbd42dc7cf65898bd0ba76cf39dbbc2")
!4 = !{!0, !5}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "gain", scope: !2, file: !3, line: 5, type: !7, isLocal: false, isDefinition: true)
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
!20 = distinct !DISubprogram(name: "shift", scope: !3, file: !3, line: 8, type: !21, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !24, keyInstructions: true)
!21 = !DISubroutineType(types: !22)
!22 = !{null, !23, !7}
!23 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64)
!24 = !{!25, !26, !27}
!25 = !DILocalVariable(name: "values", arg: 1, scope: !20, file: !3, line: 8, type: !23)
!26 = !DILocalVariable(name: "count", arg: 2, scope: !20, file: !3, line: 8, type: !7)
!27 = !DILocalVariable(name: "i", scope: !28, file: !3, line: 9, type: !7)
!28 = distinct !DILexicalBlock(scope: !20, file: !3, line: 9, column: 3)
!29 = !DILocation(line: 0, scope: !20)
!30 = !DILocation(line: 0, scope: !28)
!31 = !DILocation(line: 9, column: 21, scope: !32, atomGroup: 8, atomRank: 1)
!32 = distinct !DILexicalBlock(scope: !28, file: !3, line: 9, column: 3)
!33 = !DILocation(line: 9, column: 3, scope: !28, atomGroup: 9, atomRank: 1)
!34 = !DILocation(line: 9, column: 21, scope: !32, atomGroup: 2, atomRank: 1)
!35 = !DILocation(line: 9, column: 3, scope: !28)
!36 = !DILocation(line: 10, column: 1, scope: !20, atomGroup: 7, atomRank: 1)
!37 = !DILocation(line: 9, column: 48, scope: !32)
!38 = !DILocation(line: 9, column: 35, scope: !32)
!39 = !DILocation(line: 9, column: 45, scope: !32)
!40 = !DILocation(line: 9, column: 45, scope: !32, atomGroup: 4, atomRank: 2)
!41 = !DILocation(line: 9, column: 45, scope: !32, atomGroup: 4, atomRank: 1)
!42 = !DILocation(line: 9, column: 31, scope: !32, atomGroup: 5, atomRank: 2)
!43 = !DILocation(line: 9, column: 3, scope: !28, atomGroup: 3, atomRank: 1)
!44 = distinct !{!44, !35, !45, !46, !47}
!45 = !DILocation(line: 9, column: 48, scope: !28)
!46 = !{!"llvm.loop.mustprogress"}
!47 = !{!"llvm.loop.unroll.disable"}
!48 = distinct !DISubprogram(name: "scale", scope: !3, file: !3, line: 12, type: !49, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !53, keyInstructions: true)
!49 = !DISubroutineType(types: !50)
!50 = !{null, !23, !51, !7}
!51 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !52, size: 64)
!52 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !7)
!53 = !{!54, !55, !56, !57}
!54 = !DILocalVariable(name: "values", arg: 1, scope: !48, file: !3, line: 12, type: !23)
!55 = !DILocalVariable(name: "factor", arg: 2, scope: !48, file: !3, line: 12, type: !51)
!56 = !DILocalVariable(name: "count", arg: 3, scope: !48, file: !3, line: 12, type: !7)
!57 = !DILocalVariable(name: "i", scope: !58, file: !3, line: 13, type: !7)
!58 = distinct !DILexicalBlock(scope: !48, file: !3, line: 13, column: 3)
!59 = !DILocation(line: 0, scope: !48)
!60 = !DILocation(line: 0, scope: !58)
!61 = !DILocation(line: 13, column: 21, scope: !62, atomGroup: 10, atomRank: 1)
!62 = distinct !DILexicalBlock(scope: !58, file: !3, line: 13, column: 3)
!63 = !DILocation(line: 13, column: 3, scope: !58, atomGroup: 11, atomRank: 1)
!64 = !DILocation(line: 13, column: 21, scope: !62, atomGroup: 2, atomRank: 1)
!65 = !DILocation(line: 13, column: 3, scope: !58)
!66 = !DILocation(line: 14, column: 1, scope: !48, atomGroup: 7, atomRank: 1)
!67 = !DILocation(line: 13, column: 48, scope: !62)
!68 = !DILocation(line: 13, column: 35, scope: !62)
!69 = !DILocation(line: 13, column: 45, scope: !62)
!70 = !DILocation(line: 13, column: 45, scope: !62, atomGroup: 4, atomRank: 2)
!71 = !DILocation(line: 13, column: 45, scope: !62, atomGroup: 4, atomRank: 1)
!72 = !DILocation(line: 13, column: 31, scope: !62, atomGroup: 5, atomRank: 2)
!73 = !DILocation(line: 13, column: 3, scope: !58, atomGroup: 3, atomRank: 1)
!74 = distinct !{!74, !65, !75, !46, !47}
!75 = !DILocation(line: 13, column: 49, scope: !58)
!76 = distinct !DISubprogram(name: "plot", scope: !3, file: !3, line: 16, type: !77, scopeLine: 16, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !79, keyInstructions: true)
!77 = !DISubroutineType(types: !78)
!78 = !{null, !7}
!79 = !{!80, !81}
!80 = !DILocalVariable(name: "x", arg: 1, scope: !76, file: !3, line: 16, type: !7)
!81 = !DILocalVariable(name: "point", scope: !76, file: !3, line: 17, type: !23)
!82 = !DILocation(line: 0, scope: !76)
!83 = !DILocation(line: 17, column: 16, scope: !76, atomGroup: 1, atomRank: 2)
!84 = !DILocation(line: 18, column: 10, scope: !76, atomGroup: 2, atomRank: 1)
!85 = !DILocation(line: 19, column: 3, scope: !76)
!86 = !DILocation(line: 20, column: 1, scope: !76, atomGroup: 3, atomRank: 1)
!87 = !DISubprogram(name: "malloc", scope: !88, file: !88, line: 553, type: !89, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!88 = !DIFile(filename: "/usr/include/stdlib.h", directory: "", checksumkind: CSK_MD5, checksum: "4b47dc81a92f1fe77a152c0aac236718")
!89 = !DISubroutineType(types: !90)
!90 = !{!91, !92}
!91 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!92 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !93, line: 18, baseType: !94)
!93 = !DIFile(filename: "/usr/lib/llvm-22/lib/clang/22/include/__stddef_size_t.h", directory: "", checksumkind: CSK_MD5, checksum: "2c44e821a2b1951cde2eb0fb2e656867")
!94 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!95 = !DISubprogram(name: "draw", scope: !3, file: !3, line: 6, type: !96, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!96 = !DISubroutineType(types: !97)
!97 = !{null, !23}
