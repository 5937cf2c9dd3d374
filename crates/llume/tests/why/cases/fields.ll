; ModuleID = 'fields.c'
source_filename = "fields.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local void @pad(ptr noundef captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !14 {
    #dbg_value(ptr %0, !31, !DIExpression(), !35)
    #dbg_value(i32 %1, !32, !DIExpression(), !35)
    #dbg_value(i32 0, !33, !DIExpression(), !36)
  %3 = icmp sgt i32 %1, 0, !dbg !37
  br i1 %3, label %4, label %6, !dbg !39

4:                                                ; preds = %2
  %5 = getelementptr inbounds nuw i8, ptr %0, i64 12
  br label %7, !dbg !39

6:                                                ; preds = %7, %2
  ret void, !dbg !40

7:                                                ; preds = %4, %7
  %8 = phi i32 [ 0, %4 ], [ %13, %7 ]
    #dbg_value(i32 %8, !33, !DIExpression(), !36)
  %9 = load ptr, ptr %0, align 8, !dbg !41, !tbaa !42
  %10 = getelementptr inbounds nuw i8, ptr %9, i64 1, !dbg !47
  store ptr %10, ptr %0, align 8, !dbg !48, !tbaa !42
  store i8 32, ptr %9, align 1, !dbg !49, !tbaa !50
  %11 = load i32, ptr %5, align 4, !dbg !41, !tbaa !51
  %12 = add nsw i32 %11, 1, !dbg !52
  store i32 %12, ptr %5, align 4, !dbg !53, !tbaa !51
  %13 = add nuw nsw i32 %8, 1, !dbg !54
    #dbg_value(i32 %13, !33, !DIExpression(), !36)
  %14 = icmp eq i32 %13, %1, !dbg !55
  br i1 %14, label %6, label %7, !dbg !56, !llvm.loop !57
}

attributes #0 = { nofree norecurse nosync nounwind memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}
!llvm.errno.tbaa = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "fields.c", directory: ".", checksumkind: CSK_MD5, checksum: "d075fb88a3018c0747d4b58e9f9d289f")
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
!14 = distinct !DISubprogram(name: "pad", scope: !1, file: !1, line: 7, type: !15, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !30, keyInstructions: true)
!15 = !DISubroutineType(types: !16)
!16 = !{null, !17, !28}
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 64)
!18 = !DIDerivedType(tag: DW_TAG_typedef, name: "writer", file: !1, line: 3, baseType: !19)
!19 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !1, line: 3, size: 128, elements: !20)
!20 = !{!21, !24}
!21 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !19, file: !1, line: 3, baseType: !22, size: 64)
!22 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !23, size: 64)
!23 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!24 = !DIDerivedType(tag: DW_TAG_member, name: "totals", scope: !19, file: !1, line: 3, baseType: !25, size: 64, offset: 64)
!25 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "totals", file: !1, line: 2, size: 64, elements: !26)
!26 = !{!27, !29}
!27 = !DIDerivedType(tag: DW_TAG_member, name: "lines", scope: !25, file: !1, line: 2, baseType: !28, size: 32)
!28 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!29 = !DIDerivedType(tag: DW_TAG_member, name: "bytes", scope: !25, file: !1, line: 2, baseType: !28, size: 32, offset: 32)
!30 = !{!31, !32, !33}
!31 = !DILocalVariable(name: "w", arg: 1, scope: !14, file: !1, line: 7, type: !17)
!32 = !DILocalVariable(name: "count", arg: 2, scope: !14, file: !1, line: 7, type: !28)
!33 = !DILocalVariable(name: "i", scope: !34, file: !1, line: 8, type: !28)
!34 = distinct !DILexicalBlock(scope: !14, file: !1, line: 8, column: 3)
!35 = !DILocation(line: 0, scope: !14)
!36 = !DILocation(line: 0, scope: !34)
!37 = !DILocation(line: 8, column: 21, scope: !38, atomGroup: 10, atomRank: 1)
!38 = distinct !DILexicalBlock(scope: !34, file: !1, line: 8, column: 3)
!39 = !DILocation(line: 8, column: 3, scope: !34, atomGroup: 11, atomRank: 1)
!40 = !DILocation(line: 9, column: 1, scope: !14, atomGroup: 9, atomRank: 1)
!41 = !DILocation(line: 8, column: 35, scope: !38)
!42 = !{!43, !44, i64 0}
!43 = !{!"", !44, i64 0, !46, i64 8}
!44 = !{!"p1 omnipotent char", !45, i64 0}
!45 = !{!"any pointer", !12, i64 0}
!46 = !{!"totals", !11, i64 0, !11, i64 4}
!47 = !DILocation(line: 8, column: 35, scope: !38, atomGroup: 5, atomRank: 2)
!48 = !DILocation(line: 8, column: 35, scope: !38, atomGroup: 5, atomRank: 1)
!49 = !DILocation(line: 8, column: 35, scope: !38, atomGroup: 4, atomRank: 1)
!50 = !{!12, !12, i64 0}
!51 = !{!43, !11, i64 12}
!52 = !DILocation(line: 8, column: 35, scope: !38, atomGroup: 6, atomRank: 2)
!53 = !DILocation(line: 8, column: 35, scope: !38, atomGroup: 6, atomRank: 1)
!54 = !DILocation(line: 8, column: 31, scope: !38, atomGroup: 7, atomRank: 2)
!55 = !DILocation(line: 8, column: 21, scope: !38, atomGroup: 2, atomRank: 1)
!56 = !DILocation(line: 8, column: 3, scope: !34, atomGroup: 3, atomRank: 1)
!57 = distinct !{!57, !58, !59, !60, !61}
!58 = !DILocation(line: 8, column: 3, scope: !34)
!59 = !DILocation(line: 8, column: 35, scope: !34)
!60 = !{!"llvm.loop.mustprogress"}
!61 = !{!"llvm.loop.unroll.disable"}
