; ModuleID = 'boxed.10d505432339afe3-cgu.0'
source_filename = "boxed.10d505432339afe3-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@_ZN5boxed4LAST17hd127c61723f721fbE = local_unnamed_addr global [8 x i8] zeroinitializer, align 8, !dbg !0

; boxed::double
; Function Attrs: noinline nonlazybind uwtable
define noundef range(i64 0, -1) i64 @_ZN5boxed6double17hf0ea43efb73afb91E(i64 noundef %number) unnamed_addr #0 personality ptr @rust_eh_personality !dbg !85 {
start:
    #dbg_value(i64 %number, !89, !DIExpression(), !93)
    #dbg_value(i64 %number, !94, !DIExpression(), !109)
    #dbg_value(i64 8, !111, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !141)
    #dbg_value(i64 8, !143, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !172)
    #dbg_value(i64 8, !174, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !183)
    #dbg_value(i64 8, !111, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !141)
    #dbg_value(i64 8, !143, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !172)
    #dbg_value(i64 8, !174, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !183)
    #dbg_value(ptr inttoptr (i64 1 to ptr), !171, !DIExpression(), !172)
    #dbg_value(ptr inttoptr (i64 1 to ptr), !181, !DIExpression(), !183)
    #dbg_value(i8 0, !182, !DIExpression(), !183)
    #dbg_value(i64 8, !185, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !224)
    #dbg_value(i64 8, !226, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !229)
    #dbg_value(i64 8, !185, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !224)
    #dbg_value(i64 8, !226, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !229)
    #dbg_value(i1 false, !191, !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value), !224)
    #dbg_value(i64 8, !192, !DIExpression(), !231)
; call __rustc::__rust_no_alloc_shim_is_unstable_v2
  tail call void @_RNvCsfLfy6EI15iL_7___rustc35___rust_no_alloc_shim_is_unstable_v2() #5, !dbg !232
; call __rustc::__rust_alloc
  %0 = tail call noundef align 8 dereferenceable_or_null(8) ptr @_RNvCsfLfy6EI15iL_7___rustc12___rust_alloc(i64 noundef 8, i64 noundef 8) #5, !dbg !233
  %1 = icmp eq ptr %0, null, !dbg !234
  br i1 %1, label %bb2.i, label %_RNvNtCslNYArtu3iFV_5alloc5boxed14box_new_uninit.exit, !dbg !235, !prof !236

bb2.i:                                            ; preds = %start
; call alloc::alloc::handle_alloc_error
  tail call void @_RNvNtCslNYArtu3iFV_5alloc5alloc18handle_alloc_error(i64 noundef 8, i64 noundef 8) #6, !dbg !237
  unreachable, !dbg !237

_RNvNtCslNYArtu3iFV_5alloc5boxed14box_new_uninit.exit: ; preds = %start
    #dbg_value(ptr %0, !104, !DIExpression(), !238)
  store i64 %number, ptr %0, align 8, !dbg !239
    #dbg_value(ptr %0, !90, !DIExpression(), !240)
; call boxed::remember
  tail call fastcc void @_ZN5boxed8remember17h5c60a97a1c6bcd7dE(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(8) %0) #7, !dbg !241
  %_0 = shl i64 %number, 1, !dbg !242
  ret i64 %_0, !dbg !243
}

; boxed::remember
; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind nonlazybind willreturn memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define internal fastcc void @_ZN5boxed8remember17h5c60a97a1c6bcd7dE(ptr noalias noundef nonnull readonly align 8 captures(address, read_provenance) dereferenceable(8) %value) unnamed_addr #1 !dbg !244 {
start:
    #dbg_value(ptr %value, !249, !DIExpression(), !250)
  store ptr %value, ptr @_ZN5boxed4LAST17hd127c61723f721fbE, align 8, !dbg !251
  ret void, !dbg !252
}

; __rustc::__rust_no_alloc_shim_is_unstable_v2
; Function Attrs: nounwind nonlazybind uwtable
declare void @_RNvCsfLfy6EI15iL_7___rustc35___rust_no_alloc_shim_is_unstable_v2() unnamed_addr #2

; __rustc::__rust_alloc
; Function Attrs: nounwind nonlazybind allockind("alloc,uninitialized,aligned") allocsize(0) uwtable
declare noalias noundef ptr @_RNvCsfLfy6EI15iL_7___rustc12___rust_alloc(i64 noundef, i64 allocalign noundef range(i64 1, -9223372036854775807)) unnamed_addr #3

; alloc::alloc::handle_alloc_error
; Function Attrs: cold minsize noreturn nonlazybind optsize uwtable
declare void @_RNvNtCslNYArtu3iFV_5alloc5alloc18handle_alloc_error(i64 noundef range(i64 1, -9223372036854775807), i64 noundef) unnamed_addr #4

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #2

attributes #0 = { noinline nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { mustprogress nofree noinline norecurse nosync nounwind nonlazybind willreturn memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { nounwind nonlazybind allockind("alloc,uninitialized,aligned") allocsize(0) uwtable "alloc-family"="__rust_alloc" "alloc-variant-zeroed"="_RNvCsfLfy6EI15iL_7___rustc19___rust_alloc_zeroed" "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #4 = { cold minsize noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #5 = { nounwind }
attributes #6 = { noreturn }
attributes #7 = { noinline }

!llvm.module.flags = !{!6, !7, !8, !9}
!llvm.ident = !{!10}
!llvm.dbg.cu = !{!11}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "LAST", linkageName: "_ZN5boxed4LAST17hd127c61723f721fbE", scope: !2, file: !3, line: 5, type: !4, isLocal: false, isDefinition: true, align: 64)
!2 = !DINamespace(name: "boxed", scope: null)
!3 = !DIFile(filename: "boxed.rs", directory: ".", checksumkind: CSK_MD5, checksum: "d00e44d321e5695855609f9bade6a4ff")
!4 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*const u64", baseType: !5, size: 64, align: 64, dwarfAddressSpace: 0)
!5 = !DIBasicType(name: "u64", size: 64, encoding: DW_ATE_unsigned)
!6 = !{i32 8, !"PIC Level", i32 2}
!7 = !{i32 2, !"RtLibUseGOT", i32 1}
!8 = !{i32 7, !"Dwarf Version", i32 4}
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!11 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !12, producer: "clang LLVM (rustc version 1.95.0 (59807616e 2026-04-14))", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !13, globals: !84, splitDebugInlining: false, nameTableKind: None)
!12 = !DIFile(filename: "boxed.rs/@/boxed.10d505432339afe3-cgu.0", directory: ".")
!13 = !{!14}
!14 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "AlignmentEnum", scope: !16, file: !15, baseType: !5, size: 64, align: 64, flags: DIFlagEnumClass, elements: !19)
!15 = !DIFile(filename: "<unknown>", directory: "")
!16 = !DINamespace(name: "alignment", scope: !17)
!17 = !DINamespace(name: "ptr", scope: !18)
!18 = !DINamespace(name: "core", scope: null)
!19 = !{!20, !21, !22, !23, !24, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37, !38, !39, !40, !41, !42, !43, !44, !45, !46, !47, !48, !49, !50, !51, !52, !53, !54, !55, !56, !57, !58, !59, !60, !61, !62, !63, !64, !65, !66, !67, !68, !69, !70, !71, !72, !73, !74, !75, !76, !77, !78, !79, !80, !81, !82, !83}
!20 = !DIEnumerator(name: "_Align1Shl0", value: 1, isUnsigned: true)
!21 = !DIEnumerator(name: "_Align1Shl1", value: 2, isUnsigned: true)
!22 = !DIEnumerator(name: "_Align1Shl2", value: 4, isUnsigned: true)
!23 = !DIEnumerator(name: "_Align1Shl3", value: 8, isUnsigned: true)
!24 = !DIEnumerator(name: "_Align1Shl4", value: 16, isUnsigned: true)
!25 = !DIEnumerator(name: "_Align1Shl5", value: 32, isUnsigned: true)
!26 = !DIEnumerator(name: "_Align1Shl6", value: 64, isUnsigned: true)
!27 = !DIEnumerator(name: "_Align1Shl7", value: 128, isUnsigned: true)
!28 = !DIEnumerator(name: "_Align1Shl8", value: 256, isUnsigned: true)
!29 = !DIEnumerator(name: "_Align1Shl9", value: 512, isUnsigned: true)
!30 = !DIEnumerator(name: "_Align1Shl10", value: 1024, isUnsigned: true)
!31 = !DIEnumerator(name: "_Align1Shl11", value: 2048, isUnsigned: true)
!32 = !DIEnumerator(name: "_Align1Shl12", value: 4096, isUnsigned: true)
!33 = !DIEnumerator(name: "_Align1Shl13", value: 8192, isUnsigned: true)
!34 = !DIEnumerator(name: "_Align1Shl14", value: 16384, isUnsigned: true)
!35 = !DIEnumerator(name: "_Align1Shl15", value: 32768, isUnsigned: true)
!36 = !DIEnumerator(name: "_Align1Shl16", value: 65536, isUnsigned: true)
!37 = !DIEnumerator(name: "_Align1Shl17", value: 131072, isUnsigned: true)
!38 = !DIEnumerator(name: "_Align1Shl18", value: 262144, isUnsigned: true)
!39 = !DIEnumerator(name: "_Align1Shl19", value: 524288, isUnsigned: true)
!40 = !DIEnumerator(name: "_Align1Shl20", value: 1048576, isUnsigned: true)
!41 = !DIEnumerator(name: "_Align1Shl21", value: 2097152, isUnsigned: true)
!42 = !DIEnumerator(name: "_Align1Shl22", value: 4194304, isUnsigned: true)
!43 = !DIEnumerator(name: "_Align1Shl23", value: 8388608, isUnsigned: true)
!44 = !DIEnumerator(name: "_Align1Shl24", value: 16777216, isUnsigned: true)
!45 = !DIEnumerator(name: "_Align1Shl25", value: 33554432, isUnsigned: true)
!46 = !DIEnumerator(name: "_Align1Shl26", value: 67108864, isUnsigned: true)
!47 = !DIEnumerator(name: "_Align1Shl27", value: 134217728, isUnsigned: true)
!48 = !DIEnumerator(name: "_Align1Shl28", value: 268435456, isUnsigned: true)
!49 = !DIEnumerator(name: "_Align1Shl29", value: 536870912, isUnsigned: true)
!50 = !DIEnumerator(name: "_Align1Shl30", value: 1073741824, isUnsigned: true)
!51 = !DIEnumerator(name: "_Align1Shl31", value: 2147483648, isUnsigned: true)
!52 = !DIEnumerator(name: "_Align1Shl32", value: 4294967296, isUnsigned: true)
!53 = !DIEnumerator(name: "_Align1Shl33", value: 8589934592, isUnsigned: true)
!54 = !DIEnumerator(name: "_Align1Shl34", value: 17179869184, isUnsigned: true)
!55 = !DIEnumerator(name: "_Align1Shl35", value: 34359738368, isUnsigned: true)
!56 = !DIEnumerator(name: "_Align1Shl36", value: 68719476736, isUnsigned: true)
!57 = !DIEnumerator(name: "_Align1Shl37", value: 137438953472, isUnsigned: true)
!58 = !DIEnumerator(name: "_Align1Shl38", value: 274877906944, isUnsigned: true)
!59 = !DIEnumerator(name: "_Align1Shl39", value: 549755813888, isUnsigned: true)
!60 = !DIEnumerator(name: "_Align1Shl40", value: 1099511627776, isUnsigned: true)
!61 = !DIEnumerator(name: "_Align1Shl41", value: 2199023255552, isUnsigned: true)
!62 = !DIEnumerator(name: "_Align1Shl42", value: 4398046511104, isUnsigned: true)
!63 = !DIEnumerator(name: "_Align1Shl43", value: 8796093022208, isUnsigned: true)
!64 = !DIEnumerator(name: "_Align1Shl44", value: 17592186044416, isUnsigned: true)
!65 = !DIEnumerator(name: "_Align1Shl45", value: 35184372088832, isUnsigned: true)
!66 = !DIEnumerator(name: "_Align1Shl46", value: 70368744177664, isUnsigned: true)
!67 = !DIEnumerator(name: "_Align1Shl47", value: 140737488355328, isUnsigned: true)
!68 = !DIEnumerator(name: "_Align1Shl48", value: 281474976710656, isUnsigned: true)
!69 = !DIEnumerator(name: "_Align1Shl49", value: 562949953421312, isUnsigned: true)
!70 = !DIEnumerator(name: "_Align1Shl50", value: 1125899906842624, isUnsigned: true)
!71 = !DIEnumerator(name: "_Align1Shl51", value: 2251799813685248, isUnsigned: true)
!72 = !DIEnumerator(name: "_Align1Shl52", value: 4503599627370496, isUnsigned: true)
!73 = !DIEnumerator(name: "_Align1Shl53", value: 9007199254740992, isUnsigned: true)
!74 = !DIEnumerator(name: "_Align1Shl54", value: 18014398509481984, isUnsigned: true)
!75 = !DIEnumerator(name: "_Align1Shl55", value: 36028797018963968, isUnsigned: true)
!76 = !DIEnumerator(name: "_Align1Shl56", value: 72057594037927936, isUnsigned: true)
!77 = !DIEnumerator(name: "_Align1Shl57", value: 144115188075855872, isUnsigned: true)
!78 = !DIEnumerator(name: "_Align1Shl58", value: 288230376151711744, isUnsigned: true)
!79 = !DIEnumerator(name: "_Align1Shl59", value: 576460752303423488, isUnsigned: true)
!80 = !DIEnumerator(name: "_Align1Shl60", value: 1152921504606846976, isUnsigned: true)
!81 = !DIEnumerator(name: "_Align1Shl61", value: 2305843009213693952, isUnsigned: true)
!82 = !DIEnumerator(name: "_Align1Shl62", value: 4611686018427387904, isUnsigned: true)
!83 = !DIEnumerator(name: "_Align1Shl63", value: 9223372036854775808, isUnsigned: true)
!84 = !{!0}
!85 = distinct !DISubprogram(name: "double", linkageName: "_ZN5boxed6double17hf0ea43efb73afb91E", scope: !2, file: !3, line: 13, type: !86, scopeLine: 13, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !92, retainedNodes: !88)
!86 = !DISubroutineType(types: !87)
!87 = !{!5, !5}
!88 = !{!89, !90}
!89 = !DILocalVariable(name: "number", arg: 1, scope: !85, file: !3, line: 13, type: !5)
!90 = !DILocalVariable(name: "boxed", scope: !91, file: !3, line: 14, type: !4, align: 64)
!91 = distinct !DILexicalBlock(scope: !85, file: !3, line: 14, column: 5)
!92 = !{}
!93 = !DILocation(line: 0, scope: !85)
!94 = !DILocalVariable(name: "x", arg: 1, scope: !95, file: !96, line: 284, type: !5)
!95 = distinct !DISubprogram(name: "new<u64>", linkageName: "_ZN5alloc5boxed12Box$LT$T$GT$3new17h3b65a6a4343f30aaE", scope: !97, file: !96, line: 284, type: !100, scopeLine: 284, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !107, retainedNodes: !103)
!96 = !DIFile(filename: "library/alloc/src/boxed.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "c2c961396e00891ae9e97f5dc112a35a")
!97 = !DINamespace(name: "{impl#0}", scope: !98)
!98 = !DINamespace(name: "boxed", scope: !99)
!99 = !DINamespace(name: "alloc", scope: null)
!100 = !DISubroutineType(types: !101)
!101 = !{!102, !5}
!102 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "alloc::boxed::Box<u64, alloc::alloc::Global>", baseType: !5, size: 64, align: 64, dwarfAddressSpace: 0)
!103 = !{!94, !104}
!104 = !DILocalVariable(name: "ptr", scope: !105, file: !96, line: 286, type: !106, align: 64)
!105 = distinct !DILexicalBlock(scope: !95, file: !96, line: 286, column: 9)
!106 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*mut u64", baseType: !5, size: 64, align: 64, dwarfAddressSpace: 0)
!107 = !{!108}
!108 = !DITemplateTypeParameter(name: "T", type: !5)
!109 = !DILocation(line: 0, scope: !95, inlinedAt: !110)
!110 = distinct !DILocation(line: 14, column: 27, scope: !85)
!111 = !DILocalVariable(name: "layout", arg: 1, scope: !112, file: !96, line: 247, type: !117)
!112 = distinct !DISubprogram(name: "box_new_uninit", linkageName: "_RNvNtCslNYArtu3iFV_5alloc5boxed14box_new_uninit", scope: !98, file: !96, line: 247, type: !113, scopeLine: 247, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !92, retainedNodes: !127)
!113 = !DISubroutineType(types: !114)
!114 = !{!115, !117}
!115 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*mut u8", baseType: !116, size: 64, align: 64, dwarfAddressSpace: 0)
!116 = !DIBasicType(name: "u8", size: 8, encoding: DW_ATE_unsigned)
!117 = !DICompositeType(tag: DW_TAG_structure_type, name: "Layout", scope: !118, file: !15, size: 128, align: 64, flags: DIFlagPublic, elements: !120, templateParams: !92, identifier: "ae6bead0f2b6a034e04e04a9846a76e3")
!118 = !DINamespace(name: "layout", scope: !119)
!119 = !DINamespace(name: "alloc", scope: !18)
!120 = !{!121, !123}
!121 = !DIDerivedType(tag: DW_TAG_member, name: "size", scope: !117, file: !15, baseType: !122, size: 64, align: 64, offset: 64, flags: DIFlagPrivate)
!122 = !DIBasicType(name: "usize", size: 64, encoding: DW_ATE_unsigned)
!123 = !DIDerivedType(tag: DW_TAG_member, name: "align", scope: !117, file: !15, baseType: !124, size: 64, align: 64, flags: DIFlagPrivate)
!124 = !DICompositeType(tag: DW_TAG_structure_type, name: "Alignment", scope: !16, file: !15, size: 64, align: 64, flags: DIFlagPublic, elements: !125, templateParams: !92, identifier: "5099570874743123f8e757e4da3ea37b")
!125 = !{!126}
!126 = !DIDerivedType(tag: DW_TAG_member, name: "_inner_repr_trick", scope: !124, file: !15, baseType: !14, size: 64, align: 64, flags: DIFlagPrivate)
!127 = !{!111, !128}
!128 = !DILocalVariable(name: "ptr", scope: !129, file: !96, line: 249, type: !130, align: 64)
!129 = distinct !DILexicalBlock(scope: !112, file: !96, line: 249, column: 9)
!130 = !DICompositeType(tag: DW_TAG_structure_type, name: "NonNull<[u8]>", scope: !131, file: !15, size: 128, align: 64, flags: DIFlagPublic, elements: !132, templateParams: !139, identifier: "efe3e6a52bef0fc2baf8e9a8d6a6c8ea")
!131 = !DINamespace(name: "non_null", scope: !17)
!132 = !{!133}
!133 = !DIDerivedType(tag: DW_TAG_member, name: "pointer", scope: !130, file: !15, baseType: !134, size: 128, align: 64, flags: DIFlagPrivate)
!134 = !DICompositeType(tag: DW_TAG_structure_type, name: "*const [u8]", file: !15, size: 128, align: 64, elements: !135, templateParams: !92, identifier: "a10360edaf335c418dbc95bccd0cb05d")
!135 = !{!136, !138}
!136 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !134, file: !15, baseType: !137, size: 64, align: 64)
!137 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !116, size: 64, align: 64, dwarfAddressSpace: 0)
!138 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !134, file: !15, baseType: !122, size: 64, align: 64, offset: 64)
!139 = !{!140}
!140 = !DITemplateTypeParameter(name: "T", type: !116)
!141 = !DILocation(line: 0, scope: !112, inlinedAt: !142)
!142 = distinct !DILocation(line: 286, column: 19, scope: !95, inlinedAt: !110)
!143 = !DILocalVariable(name: "layout", arg: 2, scope: !144, file: !145, line: 428, type: !117)
!144 = distinct !DISubprogram(name: "allocate", linkageName: "_RNvXs_NtCslNYArtu3iFV_5alloc5allocNtB4_6GlobalNtNtCsgEmfK2I1SDS_4core5alloc9Allocator8allocate", scope: !146, file: !145, line: 428, type: !148, scopeLine: 428, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !92, retainedNodes: !170)
!145 = !DIFile(filename: "library/alloc/src/alloc.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "57066d22da38e4b1f3bfd29f3d5ff5ae")
!146 = !DINamespace(name: "{impl#1}", scope: !147)
!147 = !DINamespace(name: "alloc", scope: !99)
!148 = !DISubroutineType(types: !149)
!149 = !{!150, !168, !117}
!150 = !DICompositeType(tag: DW_TAG_structure_type, name: "Result<core::ptr::non_null::NonNull<[u8]>, core::alloc::AllocError>", scope: !151, file: !15, size: 128, align: 64, flags: DIFlagPublic, elements: !152, templateParams: !92, identifier: "519a674418a5b51cf8bee27a967aa54e")
!151 = !DINamespace(name: "result", scope: !18)
!152 = !{!153}
!153 = !DICompositeType(tag: DW_TAG_variant_part, scope: !150, file: !15, size: 128, align: 64, elements: !154, templateParams: !92, identifier: "3b104dde0538164c272d7f6e9ec8806f", discriminator: !167)
!154 = !{!155, !163}
!155 = !DIDerivedType(tag: DW_TAG_member, name: "Ok", scope: !153, file: !15, baseType: !156, size: 128, align: 64)
!156 = !DICompositeType(tag: DW_TAG_structure_type, name: "Ok", scope: !150, file: !15, size: 128, align: 64, flags: DIFlagPublic, elements: !157, templateParams: !159, identifier: "30b736d771929d0b7715388dfe942406")
!157 = !{!158}
!158 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !156, file: !15, baseType: !130, size: 128, align: 64, flags: DIFlagPublic)
!159 = !{!160, !161}
!160 = !DITemplateTypeParameter(name: "T", type: !130)
!161 = !DITemplateTypeParameter(name: "E", type: !162)
!162 = !DICompositeType(tag: DW_TAG_structure_type, name: "AllocError", scope: !119, file: !15, align: 8, flags: DIFlagPublic, elements: !92, identifier: "111d797cdc779cf5e7833a8ef17b26ec")
!163 = !DIDerivedType(tag: DW_TAG_member, name: "Err", scope: !153, file: !15, baseType: !164, size: 128, align: 64, extraData: i64 0)
!164 = !DICompositeType(tag: DW_TAG_structure_type, name: "Err", scope: !150, file: !15, size: 128, align: 64, flags: DIFlagPublic, elements: !165, templateParams: !159, identifier: "1f90ad7cc2064f8f568100f50e75d1fb")
!165 = !{!166}
!166 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !164, file: !15, baseType: !162, align: 8, flags: DIFlagPublic)
!167 = !DIDerivedType(tag: DW_TAG_member, scope: !150, file: !15, baseType: !5, size: 64, align: 64, flags: DIFlagArtificial)
!168 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&alloc::alloc::Global", baseType: !169, size: 64, align: 64, dwarfAddressSpace: 0)
!169 = !DICompositeType(tag: DW_TAG_structure_type, name: "Global", scope: !147, file: !15, align: 8, flags: DIFlagPublic, elements: !92, identifier: "8471efeafbd677a88d306f08d1a0eeb")
!170 = !{!171, !143}
!171 = !DILocalVariable(name: "self", scope: !144, file: !145, line: 428, type: !168, align: 64)
!172 = !DILocation(line: 0, scope: !144, inlinedAt: !173)
!173 = distinct !DILocation(line: 248, column: 18, scope: !112, inlinedAt: !142)
!174 = !DILocalVariable(name: "layout", arg: 2, scope: !175, file: !145, line: 311, type: !117)
!175 = distinct !DISubprogram(name: "alloc_impl", linkageName: "_RNvMNtCslNYArtu3iFV_5alloc5allocNtB2_6Global10alloc_impl", scope: !169, file: !145, line: 311, type: !176, scopeLine: 311, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !92, declaration: !179, retainedNodes: !180)
!176 = !DISubroutineType(types: !177)
!177 = !{!150, !168, !117, !178}
!178 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!179 = !DISubprogram(name: "alloc_impl", linkageName: "_RNvMNtCslNYArtu3iFV_5alloc5allocNtB2_6Global10alloc_impl", scope: !169, file: !145, line: 311, type: !176, scopeLine: 311, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !92)
!180 = !{!181, !174, !182}
!181 = !DILocalVariable(name: "self", scope: !175, file: !145, line: 311, type: !168, align: 64)
!182 = !DILocalVariable(name: "zeroed", scope: !175, file: !145, line: 311, type: !178, align: 8)
!183 = !DILocation(line: 0, scope: !175, inlinedAt: !184)
!184 = distinct !DILocation(line: 429, column: 14, scope: !144, inlinedAt: !173)
!185 = !DILocalVariable(name: "layout", arg: 1, scope: !186, file: !145, line: 185, type: !117)
!186 = distinct !DISubprogram(name: "alloc_impl_runtime", linkageName: "_RNvMNtCslNYArtu3iFV_5alloc5allocNtB2_6Global18alloc_impl_runtime", scope: !169, file: !145, line: 185, type: !187, scopeLine: 185, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !92, declaration: !189, retainedNodes: !190)
!187 = !DISubroutineType(types: !188)
!188 = !{!150, !117, !178}
!189 = !DISubprogram(name: "alloc_impl_runtime", linkageName: "_RNvMNtCslNYArtu3iFV_5alloc5allocNtB2_6Global18alloc_impl_runtime", scope: !169, file: !145, line: 185, type: !187, scopeLine: 185, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !92)
!190 = !{!185, !191, !192, !194, !196, !202, !222}
!191 = !DILocalVariable(name: "zeroed", arg: 2, scope: !186, file: !145, line: 185, type: !178)
!192 = !DILocalVariable(name: "size", scope: !193, file: !145, line: 189, type: !122, align: 64)
!193 = distinct !DILexicalBlock(scope: !186, file: !145, line: 189, column: 13)
!194 = !DILocalVariable(name: "raw_ptr", scope: !195, file: !145, line: 190, type: !115, align: 64)
!195 = distinct !DILexicalBlock(scope: !193, file: !145, line: 190, column: 17)
!196 = !DILocalVariable(name: "ptr", scope: !197, file: !145, line: 191, type: !198, align: 64)
!197 = distinct !DILexicalBlock(scope: !195, file: !145, line: 191, column: 17)
!198 = !DICompositeType(tag: DW_TAG_structure_type, name: "NonNull<u8>", scope: !131, file: !15, size: 64, align: 64, flags: DIFlagPublic, elements: !199, templateParams: !139, identifier: "ff3cb4cecc4ed13dfb833309b96ea529")
!199 = !{!200}
!200 = !DIDerivedType(tag: DW_TAG_member, name: "pointer", scope: !198, file: !15, baseType: !201, size: 64, align: 64, flags: DIFlagPrivate)
!201 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*const u8", baseType: !116, size: 64, align: 64, dwarfAddressSpace: 0)
!202 = !DILocalVariable(name: "residual", scope: !203, file: !145, line: 191, type: !204, align: 8)
!203 = distinct !DILexicalBlock(scope: !195, file: !145, line: 191, column: 66)
!204 = !DICompositeType(tag: DW_TAG_structure_type, name: "Result<core::convert::Infallible, core::alloc::AllocError>", scope: !151, file: !15, align: 8, flags: DIFlagPublic, elements: !205, templateParams: !92, identifier: "e93516a9a4d4ff61ba16dc75632d6fe")
!205 = !{!206}
!206 = !DICompositeType(tag: DW_TAG_variant_part, scope: !204, file: !15, align: 8, elements: !207, templateParams: !92, identifier: "f5e162db303eef1e33f578c71ec0a693")
!207 = !{!208, !218}
!208 = !DIDerivedType(tag: DW_TAG_member, name: "Ok", scope: !206, file: !15, baseType: !209, align: 8)
!209 = !DICompositeType(tag: DW_TAG_structure_type, name: "Ok", scope: !204, file: !15, align: 8, flags: DIFlagPublic, elements: !210, templateParams: !216, identifier: "f1d8e5af3a1dffc68ba77da64f0701a9")
!210 = !{!211}
!211 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !209, file: !15, baseType: !212, align: 8, flags: DIFlagPublic)
!212 = !DICompositeType(tag: DW_TAG_structure_type, name: "Infallible", scope: !213, file: !15, align: 8, flags: DIFlagPublic, elements: !214, templateParams: !92, identifier: "78cfd968ca0619bc6721ef3bf8e03805")
!213 = !DINamespace(name: "convert", scope: !18)
!214 = !{!215}
!215 = !DICompositeType(tag: DW_TAG_variant_part, scope: !212, file: !15, align: 8, elements: !92, identifier: "820520e070d3f01e1d1c030b6bcc9c0e")
!216 = !{!217, !161}
!217 = !DITemplateTypeParameter(name: "T", type: !212)
!218 = !DIDerivedType(tag: DW_TAG_member, name: "Err", scope: !206, file: !15, baseType: !219, align: 8)
!219 = !DICompositeType(tag: DW_TAG_structure_type, name: "Err", scope: !204, file: !15, align: 8, flags: DIFlagPublic, elements: !220, templateParams: !216, identifier: "e8d1b6dff9322dfb94e83992955f462f")
!220 = !{!221}
!221 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !219, file: !15, baseType: !162, align: 8, flags: DIFlagPublic)
!222 = !DILocalVariable(name: "val", scope: !223, file: !145, line: 191, type: !198, align: 64)
!223 = distinct !DILexicalBlock(scope: !195, file: !145, line: 191, column: 66)
!224 = !DILocation(line: 0, scope: !186, inlinedAt: !225)
!225 = distinct !DILocation(line: 312, column: 9, scope: !175, inlinedAt: !184)
!226 = !DILocalVariable(name: "layout", arg: 1, scope: !227, file: !145, line: 89, type: !117)
!227 = distinct !DISubprogram(name: "alloc", linkageName: "_RNvNtCslNYArtu3iFV_5alloc5alloc5alloc", scope: !147, file: !145, line: 89, type: !113, scopeLine: 89, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !92, retainedNodes: !228)
!228 = !{!226}
!229 = !DILocation(line: 0, scope: !227, inlinedAt: !230)
!230 = distinct !DILocation(line: 190, column: 73, scope: !193, inlinedAt: !225)
!231 = !DILocation(line: 0, scope: !193, inlinedAt: !225)
!232 = !DILocation(line: 93, column: 9, scope: !227, inlinedAt: !230)
!233 = !DILocation(line: 95, column: 9, scope: !227, inlinedAt: !230)
!234 = !DILocation(line: 248, column: 11, scope: !112, inlinedAt: !142)
!235 = !DILocation(line: 248, column: 5, scope: !112, inlinedAt: !142)
!236 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!237 = !DILocation(line: 250, column: 19, scope: !112, inlinedAt: !142)
!238 = !DILocation(line: 0, scope: !105, inlinedAt: !110)
!239 = !DILocation(line: 289, column: 56, scope: !105, inlinedAt: !110)
!240 = !DILocation(line: 0, scope: !91)
!241 = !DILocation(line: 15, column: 5, scope: !91)
!242 = !DILocation(line: 16, column: 5, scope: !91)
!243 = !DILocation(line: 17, column: 2, scope: !85)
!244 = distinct !DISubprogram(name: "remember", linkageName: "_ZN5boxed8remember17h5c60a97a1c6bcd7dE", scope: !2, file: !3, line: 8, type: !245, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !92, retainedNodes: !248)
!245 = !DISubroutineType(types: !246)
!246 = !{null, !247}
!247 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&u64", baseType: !5, size: 64, align: 64, dwarfAddressSpace: 0)
!248 = !{!249}
!249 = !DILocalVariable(name: "value", arg: 1, scope: !244, file: !3, line: 8, type: !247)
!250 = !DILocation(line: 0, scope: !244)
!251 = !DILocation(line: 9, column: 14, scope: !244)
!252 = !DILocation(line: 10, column: 2, scope: !244)
