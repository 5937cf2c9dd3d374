; ModuleID = 'cell.d0a70b4566935e38-cgu.0'
source_filename = "cell.d0a70b4566935e38-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; cell::advance
; Function Attrs: nofree noinline norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable
define void @_ZN4cell7advance17h09d53b9cb42394c0E(ptr noundef nonnull align 4 captures(address) %positions.0, i64 noundef range(i64 0, 2305843009213693952) %positions.1, ptr noundef nonnull readonly align 4 captures(none) %speed) unnamed_addr #0 !dbg !7 {
start:
    #dbg_value(ptr poison, !58, !DIExpression(), !85)
    #dbg_value(ptr %positions.0, !33, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !88)
    #dbg_value(ptr %positions.0, !89, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !96)
    #dbg_value(ptr %positions.0, !98, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !103)
    #dbg_value(ptr %positions.0, !105, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !115)
    #dbg_value(i64 %positions.1, !33, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !88)
    #dbg_value(i64 %positions.1, !89, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !96)
    #dbg_value(i64 %positions.1, !98, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !103)
    #dbg_value(i64 %positions.1, !105, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !115)
    #dbg_value(ptr %speed, !34, !DIExpression(), !88)
    #dbg_value(ptr %speed, !117, !DIExpression(), !124)
    #dbg_value(i64 1, !126, !DIExpression(), !134)
    #dbg_value(i64 %positions.1, !109, !DIExpression(), !136)
    #dbg_value(i64 %positions.1, !137, !DIExpression(), !175)
    #dbg_value(ptr %positions.0, !111, !DIExpression(), !177)
    #dbg_value(ptr %positions.0, !174, !DIExpression(), !175)
  %_14.idx = shl nuw nsw i64 %positions.1, 2, !dbg !178
  %_14 = getelementptr inbounds nuw i8, ptr %positions.0, i64 %_14.idx, !dbg !178
    #dbg_value(ptr %positions.0, !35, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !179)
    #dbg_value(ptr %_14, !35, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !179)
    #dbg_value(ptr undef, !58, !DIExpression(), !85)
    #dbg_value(ptr %positions.0, !79, !DIExpression(), !180)
    #dbg_value(ptr %positions.0, !133, !DIExpression(), !134)
    #dbg_value(ptr %_14, !81, !DIExpression(), !181)
    #dbg_value(ptr poison, !182, !DIExpression(), !191)
    #dbg_value(ptr poison, !190, !DIExpression(), !193)
  %_234 = icmp eq i64 %positions.1, 0, !dbg !194
  br i1 %_234, label %bb2, label %bb3, !dbg !192

bb3:                                              ; preds = %start, %bb3
  %iter.sroa.0.05 = phi ptr [ %_32, %bb3 ], [ %positions.0, %start ]
    #dbg_value(ptr %iter.sroa.0.05, !35, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !179)
  %_32 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.05, i64 4, !dbg !195
    #dbg_value(ptr %_32, !35, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !179)
    #dbg_value(ptr %iter.sroa.0.05, !56, !DIExpression(), !196)
    #dbg_value(ptr %iter.sroa.0.05, !117, !DIExpression(), !197)
    #dbg_value(ptr %iter.sroa.0.05, !199, !DIExpression(), !206)
    #dbg_value(ptr %iter.sroa.0.05, !208, !DIExpression(), !215)
  %_8 = load i32, ptr %iter.sroa.0.05, align 4, !dbg !217, !noundef !30
  %_9 = load i32, ptr %speed, align 4, !dbg !218, !noundef !30
  %val = add i32 %_9, %_8, !dbg !219
    #dbg_value(i32 %val, !205, !DIExpression(), !206)
    #dbg_value(i32 %val, !214, !DIExpression(), !215)
  store i32 %val, ptr %iter.sroa.0.05, align 4, !dbg !220
    #dbg_value(ptr undef, !58, !DIExpression(), !85)
    #dbg_value(ptr %_32, !79, !DIExpression(), !180)
    #dbg_value(ptr %_32, !133, !DIExpression(), !134)
    #dbg_value(ptr %_14, !81, !DIExpression(), !181)
    #dbg_value(ptr poison, !182, !DIExpression(), !191)
    #dbg_value(ptr poison, !190, !DIExpression(), !193)
  %_23 = icmp eq ptr %_32, %_14, !dbg !194
  br i1 %_23, label %bb2, label %bb3, !dbg !192

bb2:                                              ; preds = %bb3, %start
  ret void, !dbg !228
}

attributes #0 = { nofree noinline norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.dbg.cu = !{!5}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!5 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !6, producer: "clang LLVM (rustc version 1.95.0 (59807616e 2026-04-14))", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!6 = !DIFile(filename: "cell.rs/@/cell.d0a70b4566935e38-cgu.0", directory: ".")
!7 = distinct !DISubprogram(name: "advance", linkageName: "_ZN4cell7advance17h09d53b9cb42394c0E", scope: !9, file: !8, line: 8, type: !10, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !30, retainedNodes: !32)
!8 = !DIFile(filename: "cell.rs", directory: ".", checksumkind: CSK_MD5, checksum: "7623c219705dd70ac9b37f7f243f68d3")
!9 = !DINamespace(name: "cell", scope: null)
!10 = !DISubroutineType(types: !11)
!11 = !{null, !12, !31}
!12 = !DICompositeType(tag: DW_TAG_structure_type, name: "&[core::cell::Cell<i32>]", file: !13, size: 128, align: 64, elements: !14, templateParams: !30, identifier: "dfb1fbfaeb0372c7507305c57c46f9d1")
!13 = !DIFile(filename: "<unknown>", directory: "")
!14 = !{!15, !28}
!15 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !12, file: !13, baseType: !16, size: 64, align: 64)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64, align: 64, dwarfAddressSpace: 0)
!17 = !DICompositeType(tag: DW_TAG_structure_type, name: "Cell<i32>", scope: !18, file: !13, size: 32, align: 32, flags: DIFlagPublic, elements: !20, templateParams: !26, identifier: "4b4aeecfad1f53392ab3dac3e47a7d35")
!18 = !DINamespace(name: "cell", scope: !19)
!19 = !DINamespace(name: "core", scope: null)
!20 = !{!21}
!21 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !17, file: !13, baseType: !22, size: 32, align: 32, flags: DIFlagPrivate)
!22 = !DICompositeType(tag: DW_TAG_structure_type, name: "UnsafeCell<i32>", scope: !18, file: !13, size: 32, align: 32, flags: DIFlagPublic, elements: !23, templateParams: !26, identifier: "cc77aa57b8bf71a7185b00070f528bc0")
!23 = !{!24}
!24 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !22, file: !13, baseType: !25, size: 32, align: 32, flags: DIFlagPrivate)
!25 = !DIBasicType(name: "i32", size: 32, encoding: DW_ATE_signed)
!26 = !{!27}
!27 = !DITemplateTypeParameter(name: "T", type: !25)
!28 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !12, file: !13, baseType: !29, size: 64, align: 64, offset: 64)
!29 = !DIBasicType(name: "usize", size: 64, encoding: DW_ATE_unsigned)
!30 = !{}
!31 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&core::cell::Cell<i32>", baseType: !17, size: 64, align: 64, dwarfAddressSpace: 0)
!32 = !{!33, !34, !35, !56}
!33 = !DILocalVariable(name: "positions", arg: 1, scope: !7, file: !8, line: 8, type: !12)
!34 = !DILocalVariable(name: "speed", arg: 2, scope: !7, file: !8, line: 8, type: !31)
!35 = !DILocalVariable(name: "iter", scope: !36, file: !8, line: 9, type: !37, align: 64)
!36 = distinct !DILexicalBlock(scope: !7, file: !8, line: 9, column: 5)
!37 = !DICompositeType(tag: DW_TAG_structure_type, name: "Iter<core::cell::Cell<i32>>", scope: !38, file: !13, size: 128, align: 64, flags: DIFlagPublic, elements: !40, templateParams: !48, identifier: "af054ca8ba7ca7696120e92f8a71a821")
!38 = !DINamespace(name: "iter", scope: !39)
!39 = !DINamespace(name: "slice", scope: !19)
!40 = !{!41, !50, !51}
!41 = !DIDerivedType(tag: DW_TAG_member, name: "ptr", scope: !37, file: !13, baseType: !42, size: 64, align: 64, flags: DIFlagPrivate)
!42 = !DICompositeType(tag: DW_TAG_structure_type, name: "NonNull<core::cell::Cell<i32>>", scope: !43, file: !13, size: 64, align: 64, flags: DIFlagPublic, elements: !45, templateParams: !48, identifier: "acb24a1bf8d7730652ad21ec89fbfa3d")
!43 = !DINamespace(name: "non_null", scope: !44)
!44 = !DINamespace(name: "ptr", scope: !19)
!45 = !{!46}
!46 = !DIDerivedType(tag: DW_TAG_member, name: "pointer", scope: !42, file: !13, baseType: !47, size: 64, align: 64, flags: DIFlagPrivate)
!47 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*const core::cell::Cell<i32>", baseType: !17, size: 64, align: 64, dwarfAddressSpace: 0)
!48 = !{!49}
!49 = !DITemplateTypeParameter(name: "T", type: !17)
!50 = !DIDerivedType(tag: DW_TAG_member, name: "end_or_len", scope: !37, file: !13, baseType: !47, size: 64, align: 64, offset: 64, flags: DIFlagPrivate)
!51 = !DIDerivedType(tag: DW_TAG_member, name: "_marker", scope: !37, file: !13, baseType: !52, align: 8, offset: 128, flags: DIFlagPrivate)
!52 = !DICompositeType(tag: DW_TAG_structure_type, name: "PhantomData<&core::cell::Cell<i32>>", scope: !53, file: !13, align: 8, flags: DIFlagPublic, elements: !30, templateParams: !54, identifier: "ae3fbeb0ea001665f95a17d89761201a")
!53 = !DINamespace(name: "marker", scope: !19)
!54 = !{!55}
!55 = !DITemplateTypeParameter(name: "T", type: !31)
!56 = !DILocalVariable(name: "position", scope: !57, file: !8, line: 9, type: !31, align: 64)
!57 = distinct !DILexicalBlock(scope: !36, file: !8, line: 9, column: 5)
!58 = !DILocalVariable(name: "self", arg: 1, scope: !59, file: !60, line: 157, type: !77)
!59 = distinct !DISubprogram(name: "next<core::cell::Cell<i32>>", linkageName: "_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4next17he05c0f7a8f4f3310E", scope: !61, file: !60, line: 157, type: !62, scopeLine: 157, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !48, retainedNodes: !78)
!60 = !DIFile(filename: "library/core/src/slice/iter/macros.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "87d1f0c2746f51593d75ddf4c9271f14")
!61 = !DINamespace(name: "{impl#171}", scope: !38)
!62 = !DISubroutineType(types: !63)
!63 = !{!64, !77}
!64 = !DICompositeType(tag: DW_TAG_structure_type, name: "Option<&core::cell::Cell<i32>>", scope: !65, file: !13, size: 64, align: 64, flags: DIFlagPublic, elements: !66, templateParams: !30, identifier: "61dd686dccbf8bdf789efac49368d8af")
!65 = !DINamespace(name: "option", scope: !19)
!66 = !{!67}
!67 = !DICompositeType(tag: DW_TAG_variant_part, scope: !64, file: !13, size: 64, align: 64, elements: !68, templateParams: !30, identifier: "735bfebee016880217d66368db766266", discriminator: !75)
!68 = !{!69, !71}
!69 = !DIDerivedType(tag: DW_TAG_member, name: "None", scope: !67, file: !13, baseType: !70, size: 64, align: 64, extraData: i64 0)
!70 = !DICompositeType(tag: DW_TAG_structure_type, name: "None", scope: !64, file: !13, size: 64, align: 64, flags: DIFlagPublic, elements: !30, templateParams: !54, identifier: "d6428ebe0d79c34ee7d958668d0a45")
!71 = !DIDerivedType(tag: DW_TAG_member, name: "Some", scope: !67, file: !13, baseType: !72, size: 64, align: 64)
!72 = !DICompositeType(tag: DW_TAG_structure_type, name: "Some", scope: !64, file: !13, size: 64, align: 64, flags: DIFlagPublic, elements: !73, templateParams: !54, identifier: "fea84789beef03f98eb2eeb086fa58ed")
!73 = !{!74}
!74 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !72, file: !13, baseType: !31, size: 64, align: 64, flags: DIFlagPublic)
!75 = !DIDerivedType(tag: DW_TAG_member, scope: !64, file: !13, baseType: !76, size: 64, align: 64, flags: DIFlagArtificial)
!76 = !DIBasicType(name: "u64", size: 64, encoding: DW_ATE_unsigned)
!77 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&mut core::slice::iter::Iter<core::cell::Cell<i32>>", baseType: !37, size: 64, align: 64, dwarfAddressSpace: 0)
!78 = !{!58, !79, !81, !83}
!79 = !DILocalVariable(name: "ptr", scope: !80, file: !60, line: 161, type: !42, align: 64)
!80 = distinct !DILexicalBlock(scope: !59, file: !60, line: 161, column: 17)
!81 = !DILocalVariable(name: "end_or_len", scope: !82, file: !60, line: 162, type: !47, align: 64)
!82 = distinct !DILexicalBlock(scope: !80, file: !60, line: 162, column: 17)
!83 = !DILocalVariable(name: "len", scope: !84, file: !60, line: 167, type: !29, align: 64)
!84 = distinct !DILexicalBlock(scope: !82, file: !60, line: 167, column: 25)
!85 = !DILocation(line: 157, column: 21, scope: !59, inlinedAt: !86)
!86 = !DILocation(line: 9, column: 21, scope: !87)
!87 = !DILexicalBlockFile(scope: !36, file: !8, discriminator: 2)
!88 = !DILocation(line: 0, scope: !7)
!89 = !DILocalVariable(name: "self", arg: 1, scope: !90, file: !91, line: 25, type: !12)
!90 = distinct !DISubprogram(name: "into_iter<core::cell::Cell<i32>>", linkageName: "_ZN4core5slice4iter87_$LT$impl$u20$core..iter..traits..collect..IntoIterator$u20$for$u20$$RF$$u5b$T$u5d$$GT$9into_iter17ha2ffd06936d4489eE", scope: !92, file: !91, line: 25, type: !93, scopeLine: 25, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !48, retainedNodes: !95)
!91 = !DIFile(filename: "library/core/src/slice/iter.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "f33ab2e22fe09095bf73c41c52bd166c")
!92 = !DINamespace(name: "{impl#1}", scope: !38)
!93 = !DISubroutineType(types: !94)
!94 = !{!37, !12}
!95 = !{!89}
!96 = !DILocation(line: 0, scope: !90, inlinedAt: !97)
!97 = !DILocation(line: 9, column: 21, scope: !7)
!98 = !DILocalVariable(name: "self", arg: 1, scope: !99, file: !100, line: 1040, type: !12)
!99 = distinct !DISubprogram(name: "iter<core::cell::Cell<i32>>", linkageName: "_ZN4core5slice29_$LT$impl$u20$$u5b$T$u5d$$GT$4iter17h7f3c24280eaf5b62E", scope: !101, file: !100, line: 1040, type: !93, scopeLine: 1040, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !48, retainedNodes: !102)
!100 = !DIFile(filename: "library/core/src/slice/mod.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "b606e5d97bff599edd0dcbc6067a14f1")
!101 = !DINamespace(name: "{impl#0}", scope: !39)
!102 = !{!98}
!103 = !DILocation(line: 0, scope: !99, inlinedAt: !104)
!104 = !DILocation(line: 26, column: 14, scope: !90, inlinedAt: !97)
!105 = !DILocalVariable(name: "slice", arg: 1, scope: !106, file: !91, line: 96, type: !12)
!106 = distinct !DISubprogram(name: "new<core::cell::Cell<i32>>", linkageName: "_ZN4core5slice4iter13Iter$LT$T$GT$3new17he0898cf1a9e5a197E", scope: !37, file: !91, line: 96, type: !93, scopeLine: 96, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !48, declaration: !107, retainedNodes: !108)
!107 = !DISubprogram(name: "new<core::cell::Cell<i32>>", linkageName: "_ZN4core5slice4iter13Iter$LT$T$GT$3new17he0898cf1a9e5a197E", scope: !37, file: !91, line: 96, type: !93, scopeLine: 96, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !48)
!108 = !{!105, !109, !111, !113}
!109 = !DILocalVariable(name: "len", scope: !110, file: !91, line: 97, type: !29, align: 64)
!110 = distinct !DILexicalBlock(scope: !106, file: !91, line: 97, column: 9)
!111 = !DILocalVariable(name: "ptr", scope: !112, file: !91, line: 98, type: !42, align: 64)
!112 = distinct !DILexicalBlock(scope: !110, file: !91, line: 98, column: 9)
!113 = !DILocalVariable(name: "end_or_len", scope: !114, file: !91, line: 101, type: !47, align: 64)
!114 = distinct !DILexicalBlock(scope: !112, file: !91, line: 101, column: 13)
!115 = !DILocation(line: 0, scope: !106, inlinedAt: !116)
!116 = !DILocation(line: 1041, column: 9, scope: !99, inlinedAt: !104)
!117 = !DILocalVariable(name: "self", arg: 1, scope: !118, file: !119, line: 552, type: !31)
!118 = distinct !DISubprogram(name: "get<i32>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$3get17h35d946c3dd4e45c7E", scope: !17, file: !119, line: 552, type: !120, scopeLine: 552, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !26, declaration: !122, retainedNodes: !123)
!119 = !DIFile(filename: "library/core/src/cell.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "96404e804c6faf0fea9fa631bcb8d1d2")
!120 = !DISubroutineType(types: !121)
!121 = !{!25, !31}
!122 = !DISubprogram(name: "get<i32>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$3get17h35d946c3dd4e45c7E", scope: !17, file: !119, line: 552, type: !120, scopeLine: 552, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !26)
!123 = !{!117}
!124 = !DILocation(line: 0, scope: !118, inlinedAt: !125)
!125 = !DILocation(line: 10, column: 45, scope: !57)
!126 = !DILocalVariable(name: "count", scope: !127, file: !128, line: 651, type: !29, align: 64)
!127 = distinct !DISubprogram(name: "add<core::cell::Cell<i32>>", linkageName: "_ZN4core3ptr8non_null16NonNull$LT$T$GT$3add17hf031ef791fa1472fE", scope: !42, file: !128, line: 651, type: !129, scopeLine: 651, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !48, declaration: !131, retainedNodes: !132)
!128 = !DIFile(filename: "library/core/src/ptr/non_null.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "e5222a5160165ba1cd09076ad7a11733")
!129 = !DISubroutineType(types: !130)
!130 = !{!42, !42, !29}
!131 = !DISubprogram(name: "add<core::cell::Cell<i32>>", linkageName: "_ZN4core3ptr8non_null16NonNull$LT$T$GT$3add17hf031ef791fa1472fE", scope: !42, file: !128, line: 651, type: !129, scopeLine: 651, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !48)
!132 = !{!133, !126}
!133 = !DILocalVariable(name: "self", arg: 1, scope: !127, file: !128, line: 651, type: !42)
!134 = !DILocation(line: 0, scope: !127, inlinedAt: !135)
!135 = !DILocation(line: 185, column: 40, scope: !82, inlinedAt: !86)
!136 = !DILocation(line: 0, scope: !110, inlinedAt: !116)
!137 = !DILocalVariable(name: "count", arg: 2, scope: !138, file: !139, line: 927, type: !29)
!138 = distinct !DISubprogram(name: "add<core::cell::Cell<i32>>", linkageName: "_ZN4core3ptr7mut_ptr31_$LT$impl$u20$$BP$mut$u20$T$GT$3add17hab4cc99101e584a7E", scope: !140, file: !139, line: 927, type: !142, scopeLine: 927, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !48, retainedNodes: !173)
!139 = !DIFile(filename: "library/core/src/ptr/mut_ptr.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "7c03c8e0ae695174f7f10881dc49d2cb")
!140 = !DINamespace(name: "{impl#0}", scope: !141)
!141 = !DINamespace(name: "mut_ptr", scope: !44)
!142 = !DISubroutineType(types: !143)
!143 = !{!144, !144, !29, !145}
!144 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*mut core::cell::Cell<i32>", baseType: !17, size: 64, align: 64, dwarfAddressSpace: 0)
!145 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&core::panic::location::Location", baseType: !146, size: 64, align: 64, dwarfAddressSpace: 0)
!146 = !DICompositeType(tag: DW_TAG_structure_type, name: "Location", scope: !147, file: !13, size: 192, align: 64, flags: DIFlagPublic, elements: !149, templateParams: !30, identifier: "c23b7de1297af8f4a89df3da49f37ee6")
!147 = !DINamespace(name: "location", scope: !148)
!148 = !DINamespace(name: "panic", scope: !19)
!149 = !{!150, !162, !164, !165}
!150 = !DIDerivedType(tag: DW_TAG_member, name: "filename", scope: !146, file: !13, baseType: !151, size: 128, align: 64, flags: DIFlagPrivate)
!151 = !DICompositeType(tag: DW_TAG_structure_type, name: "NonNull<str>", scope: !43, file: !13, size: 128, align: 64, flags: DIFlagPublic, elements: !152, templateParams: !160, identifier: "cc7383b2ce73f6838bfb6ae828fb6ae6")
!152 = !{!153}
!153 = !DIDerivedType(tag: DW_TAG_member, name: "pointer", scope: !151, file: !13, baseType: !154, size: 128, align: 64, flags: DIFlagPrivate)
!154 = !DICompositeType(tag: DW_TAG_structure_type, name: "*const str", file: !13, size: 128, align: 64, elements: !155, templateParams: !30, identifier: "238a44609877474087c05adf26cd41fa")
!155 = !{!156, !159}
!156 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !154, file: !13, baseType: !157, size: 64, align: 64)
!157 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !158, size: 64, align: 64, dwarfAddressSpace: 0)
!158 = !DIBasicType(name: "u8", size: 8, encoding: DW_ATE_unsigned)
!159 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !154, file: !13, baseType: !29, size: 64, align: 64, offset: 64)
!160 = !{!161}
!161 = !DITemplateTypeParameter(name: "T", type: !158)
!162 = !DIDerivedType(tag: DW_TAG_member, name: "line", scope: !146, file: !13, baseType: !163, size: 32, align: 32, offset: 128, flags: DIFlagPrivate)
!163 = !DIBasicType(name: "u32", size: 32, encoding: DW_ATE_unsigned)
!164 = !DIDerivedType(tag: DW_TAG_member, name: "col", scope: !146, file: !13, baseType: !163, size: 32, align: 32, offset: 160, flags: DIFlagPrivate)
!165 = !DIDerivedType(tag: DW_TAG_member, name: "_filename", scope: !146, file: !13, baseType: !166, align: 8, offset: 192, flags: DIFlagPrivate)
!166 = !DICompositeType(tag: DW_TAG_structure_type, name: "PhantomData<&str>", scope: !53, file: !13, align: 8, flags: DIFlagPublic, elements: !30, templateParams: !167, identifier: "e16ac355808b6aef9fb50b5f125fee05")
!167 = !{!168}
!168 = !DITemplateTypeParameter(name: "T", type: !169)
!169 = !DICompositeType(tag: DW_TAG_structure_type, name: "&str", file: !13, size: 128, align: 64, elements: !170, templateParams: !30, identifier: "9277eecd40495f85161460476aacc992")
!170 = !{!171, !172}
!171 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !169, file: !13, baseType: !157, size: 64, align: 64)
!172 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !169, file: !13, baseType: !29, size: 64, align: 64, offset: 64)
!173 = !{!174, !137}
!174 = !DILocalVariable(name: "self", arg: 1, scope: !138, file: !139, line: 927, type: !144)
!175 = !DILocation(line: 0, scope: !138, inlinedAt: !176)
!176 = !DILocation(line: 102, column: 78, scope: !112, inlinedAt: !116)
!177 = !DILocation(line: 0, scope: !112, inlinedAt: !116)
!178 = !DILocation(line: 961, column: 18, scope: !138, inlinedAt: !176)
!179 = !DILocation(line: 0, scope: !36)
!180 = !DILocation(line: 0, scope: !80, inlinedAt: !86)
!181 = !DILocation(line: 0, scope: !82, inlinedAt: !86)
!182 = !DILocalVariable(name: "self", arg: 1, scope: !183, file: !128, line: 1719, type: !188)
!183 = distinct !DISubprogram(name: "eq<core::cell::Cell<i32>>", linkageName: "_ZN78_$LT$core..ptr..non_null..NonNull$LT$T$GT$$u20$as$u20$core..cmp..PartialEq$GT$2eq17h3b9a5db925610a37E", scope: !184, file: !128, line: 1719, type: !185, scopeLine: 1719, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !48, retainedNodes: !189)
!184 = !DINamespace(name: "{impl#16}", scope: !43)
!185 = !DISubroutineType(types: !186)
!186 = !{!187, !188, !188}
!187 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!188 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&core::ptr::non_null::NonNull<core::cell::Cell<i32>>", baseType: !42, size: 64, align: 64, dwarfAddressSpace: 0)
!189 = !{!182, !190}
!190 = !DILocalVariable(name: "other", arg: 2, scope: !183, file: !128, line: 1719, type: !188)
!191 = !DILocation(line: 1719, column: 11, scope: !183, inlinedAt: !192)
!192 = !DILocation(line: 180, column: 28, scope: !82, inlinedAt: !86)
!193 = !DILocation(line: 1719, column: 18, scope: !183, inlinedAt: !192)
!194 = !DILocation(line: 1720, column: 9, scope: !183, inlinedAt: !192)
!195 = !DILocation(line: 659, column: 28, scope: !127, inlinedAt: !135)
!196 = !DILocation(line: 0, scope: !57)
!197 = !DILocation(line: 0, scope: !118, inlinedAt: !198)
!198 = !DILocation(line: 10, column: 31, scope: !57)
!199 = !DILocalVariable(name: "self", arg: 1, scope: !200, file: !119, line: 433, type: !31)
!200 = distinct !DISubprogram(name: "set<i32>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$3set17hdd3263909731dcb4E", scope: !17, file: !119, line: 433, type: !201, scopeLine: 433, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !26, declaration: !203, retainedNodes: !204)
!201 = !DISubroutineType(types: !202)
!202 = !{null, !31, !25}
!203 = !DISubprogram(name: "set<i32>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$3set17hdd3263909731dcb4E", scope: !17, file: !119, line: 433, type: !201, scopeLine: 433, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !26)
!204 = !{!199, !205}
!205 = !DILocalVariable(name: "val", arg: 2, scope: !200, file: !119, line: 433, type: !25)
!206 = !DILocation(line: 0, scope: !200, inlinedAt: !207)
!207 = !DILocation(line: 10, column: 18, scope: !57)
!208 = !DILocalVariable(name: "self", arg: 1, scope: !209, file: !119, line: 510, type: !31)
!209 = distinct !DISubprogram(name: "replace<i32>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$7replace17h18a1b8b035346253E", scope: !17, file: !119, line: 510, type: !210, scopeLine: 510, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !26, declaration: !212, retainedNodes: !213)
!210 = !DISubroutineType(types: !211)
!211 = !{!25, !31, !25}
!212 = !DISubprogram(name: "replace<i32>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$7replace17h18a1b8b035346253E", scope: !17, file: !119, line: 510, type: !210, scopeLine: 510, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !26)
!213 = !{!208, !214}
!214 = !DILocalVariable(name: "val", arg: 2, scope: !209, file: !119, line: 510, type: !25)
!215 = !DILocation(line: 0, scope: !209, inlinedAt: !216)
!216 = !DILocation(line: 437, column: 14, scope: !200, inlinedAt: !207)
!217 = !DILocation(line: 555, column: 18, scope: !118, inlinedAt: !198)
!218 = !DILocation(line: 555, column: 18, scope: !118, inlinedAt: !125)
!219 = !DILocation(line: 10, column: 22, scope: !57)
!220 = !DILocation(line: 902, column: 49, scope: !221, inlinedAt: !227)
!221 = distinct !DISubprogram(name: "replace<i32>", linkageName: "_ZN4core3mem7replace17h81ba987f34c9d559E", scope: !223, file: !222, line: 887, type: !224, scopeLine: 887, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !26)
!222 = !DIFile(filename: "library/core/src/mem/mod.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "6bca88b164013e73def192dcdbc80502")
!223 = !DINamespace(name: "mem", scope: !19)
!224 = !DISubroutineType(types: !225)
!225 = !{!25, !226, !25}
!226 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&mut i32", baseType: !25, size: 64, align: 64, dwarfAddressSpace: 0)
!227 = !DILocation(line: 513, column: 9, scope: !209, inlinedAt: !216)
!228 = !DILocation(line: 12, column: 2, scope: !7)
