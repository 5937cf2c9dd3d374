; ModuleID = 'span.cpp'
source_filename = "span.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: mustprogress nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @_ZNK5image6Filter5applyEPhi(ptr noundef nonnull readonly align 1 captures(none) dereferenceable(1) %0, ptr noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 align 2 personality ptr @__gxx_personality_v0 !dbg !14 {
    #dbg_value(ptr %0, !28, !DIExpression(), !34)
    #dbg_value(ptr %1, !30, !DIExpression(), !34)
    #dbg_value(i32 %2, !31, !DIExpression(), !34)
    #dbg_value(i32 0, !32, !DIExpression(), !35)
  %4 = icmp sgt i32 %2, 0, !dbg !36
  br i1 %4, label %5, label %8, !dbg !38

5:                                                ; preds = %3
  %6 = zext nneg i32 %2 to i64, !dbg !39
  %7 = load i8, ptr %0, align 1, !dbg !40, !tbaa !63
  br label %9, !dbg !64

8:                                                ; preds = %9, %3
  ret void, !dbg !65

9:                                                ; preds = %5, %9
  %10 = phi i64 [ 0, %5 ], [ %12, %9 ]
    #dbg_value(i64 %10, !32, !DIExpression(), !35)
  %11 = getelementptr inbounds nuw i8, ptr %1, i64 %10, !dbg !66
    #dbg_value(ptr %11, !60, !DIExpression(), !67)
    #dbg_value(ptr %0, !61, !DIExpression(), !67)
    #dbg_value(ptr %11, !50, !DIExpression(), !68)
    #dbg_value(ptr %0, !51, !DIExpression(), !68)
    #dbg_value(i8 poison, !52, !DIExpression(), !68)
  store i8 %7, ptr %11, align 1, !dbg !69, !tbaa !63
  %12 = add nuw nsw i64 %10, 1, !dbg !70
    #dbg_value(i64 %12, !32, !DIExpression(), !35)
  %13 = icmp eq i64 %12, %6, !dbg !39
  br i1 %13, label %8, label %9, !dbg !71, !llvm.loop !72
}

declare i32 @__gxx_personality_v0(...)

attributes #0 = { mustprogress nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}
!llvm.errno.tbaa = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "span.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "8e3ec58ece6d0871b22ed7183f4c31d1")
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
!13 = !{!"Simple C++ TBAA"}
!14 = distinct !DISubprogram(name: "apply", linkageName: "_ZNK5image6Filter5applyEPhi", scope: !15, file: !1, line: 10, type: !21, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !20, retainedNodes: !27, keyInstructions: true)
!15 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Filter", scope: !16, file: !1, line: 5, size: 8, flags: DIFlagTypePassByValue, elements: !17, identifier: "_ZTSN5image6FilterE")
!16 = !DINamespace(name: "image", scope: null)
!17 = !{!18, !20}
!18 = !DIDerivedType(tag: DW_TAG_member, name: "floor", scope: !15, file: !1, line: 6, baseType: !19, size: 8)
!19 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!20 = !DISubprogram(name: "apply", linkageName: "_ZNK5image6Filter5applyEPhi", scope: !15, file: !1, line: 7, type: !21, scopeLine: 7, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!21 = !DISubroutineType(types: !22)
!22 = !{null, !23, !25, !26}
!23 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !24, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!24 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !15)
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64)
!26 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!27 = !{!28, !30, !31, !32}
!28 = !DILocalVariable(name: "this", arg: 1, scope: !14, type: !29, flags: DIFlagArtificial | DIFlagObjectPointer)
!29 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !24, size: 64)
!30 = !DILocalVariable(name: "pixels", arg: 2, scope: !14, file: !1, line: 10, type: !25)
!31 = !DILocalVariable(name: "count", arg: 3, scope: !14, file: !1, line: 10, type: !26)
!32 = !DILocalVariable(name: "i", scope: !33, file: !1, line: 11, type: !26)
!33 = distinct !DILexicalBlock(scope: !14, file: !1, line: 11, column: 3)
!34 = !DILocation(line: 0, scope: !14)
!35 = !DILocation(line: 0, scope: !33)
!36 = !DILocation(line: 11, column: 21, scope: !37, atomGroup: 7, atomRank: 1)
!37 = distinct !DILexicalBlock(scope: !33, file: !1, line: 11, column: 3)
!38 = !DILocation(line: 11, column: 3, scope: !33, atomGroup: 8, atomRank: 1)
!39 = !DILocation(line: 11, column: 21, scope: !37, atomGroup: 2, atomRank: 1)
!40 = !DILocation(line: 160, column: 15, scope: !41, inlinedAt: !56, atomGroup: 2, atomRank: 2)
!41 = distinct !DISubprogram(name: "__exchange<unsigned char, const unsigned char &>", linkageName: "_ZSt10__exchangeIhRKhET_RS2_OT0_", scope: !43, file: !42, line: 157, type: !44, scopeLine: 158, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !53, retainedNodes: !49, keyInstructions: true)
!42 = !DIFile(filename: "/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/bits/move.h", directory: "", checksumkind: CSK_MD5, checksum: "0c3876f398d8dc449bea393734a87ee1")
!43 = !DINamespace(name: "std", scope: null)
!44 = !DISubroutineType(types: !45)
!45 = !{!19, !46, !47}
!46 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !19, size: 64)
!47 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !48, size: 64)
!48 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !19)
!49 = !{!50, !51, !52}
!50 = !DILocalVariable(name: "__obj", arg: 1, scope: !41, file: !42, line: 157, type: !46)
!51 = !DILocalVariable(name: "__new_val", arg: 2, scope: !41, file: !42, line: 157, type: !47)
!52 = !DILocalVariable(name: "__old_val", scope: !41, file: !42, line: 159, type: !19)
!53 = !{!54, !55}
!54 = !DITemplateTypeParameter(name: "_Tp", type: !19)
!55 = !DITemplateTypeParameter(name: "_Up", type: !47)
!56 = distinct !DILocation(line: 96, column: 14, scope: !57, inlinedAt: !62)
!57 = distinct !DISubprogram(name: "exchange<unsigned char, const unsigned char &>", linkageName: "_ZSt8exchangeIhRKhET_RS2_OT0_", scope: !43, file: !58, line: 93, type: !44, scopeLine: 96, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !53, retainedNodes: !59, keyInstructions: true)
!58 = !DIFile(filename: "/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/utility", directory: "")
!59 = !{!60, !61}
!60 = !DILocalVariable(name: "__obj", arg: 1, scope: !57, file: !58, line: 93, type: !46)
!61 = !DILocalVariable(name: "__new_val", arg: 2, scope: !57, file: !58, line: 93, type: !47)
!62 = distinct !DILocation(line: 12, column: 5, scope: !37)
!63 = !{!12, !12, i64 0}
!64 = !DILocation(line: 11, column: 3, scope: !33)
!65 = !DILocation(line: 13, column: 1, scope: !14, atomGroup: 6, atomRank: 1)
!66 = !DILocation(line: 12, column: 19, scope: !37)
!67 = !DILocation(line: 0, scope: !57, inlinedAt: !62)
!68 = !DILocation(line: 0, scope: !41, inlinedAt: !56)
!69 = !DILocation(line: 160, column: 13, scope: !41, inlinedAt: !56, atomGroup: 2, atomRank: 1)
!70 = !DILocation(line: 11, column: 31, scope: !37, atomGroup: 4, atomRank: 2)
!71 = !DILocation(line: 11, column: 3, scope: !33, atomGroup: 3, atomRank: 1)
!72 = distinct !{!72, !64, !73, !74, !75}
!73 = !DILocation(line: 12, column: 35, scope: !33)
!74 = !{!"llvm.loop.mustprogress"}
!75 = !{!"llvm.loop.unroll.disable"}
