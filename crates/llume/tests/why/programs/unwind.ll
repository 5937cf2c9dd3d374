; ModuleID = 'unwind.cpp'
source_filename = "unwind.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Parser = type { ptr }

@.str = private unnamed_addr constant [15 x i8] c"unexpected end\00", align 1, !dbg !0

; Function Attrs: mustprogress uwtable
define dso_local noundef signext i8 @_ZN6Parser4nextEv(ptr noundef nonnull align 8 dereferenceable(8) %0) #0 align 2 !dbg !21 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8, !tbaa !33
    #dbg_declare(ptr %2, !31, !DIExpression(), !36)
  %3 = load ptr, ptr %2, align 8
  %4 = getelementptr inbounds nuw %struct.Parser, ptr %3, i32 0, i32 0, !dbg !37
  %5 = load ptr, ptr %4, align 8, !dbg !37, !tbaa !38
  %6 = load i8, ptr %5, align 1, !dbg !41, !tbaa !42
  %7 = sext i8 %6 to i32, !dbg !41
  %8 = icmp ne i32 %7, 0, !dbg !43
  call void @_ZL6expectb(i1 noundef zeroext %8), !dbg !44
  %9 = getelementptr inbounds nuw %struct.Parser, ptr %3, i32 0, i32 0, !dbg !45
  %10 = load ptr, ptr %9, align 8, !dbg !46, !tbaa !38
  %11 = getelementptr inbounds nuw i8, ptr %10, i32 1, !dbg !47
  store ptr %11, ptr %9, align 8, !dbg !48, !tbaa !38
  %12 = load i8, ptr %10, align 1, !dbg !49, !tbaa !42
  ret i8 %12, !dbg !50
}

; Function Attrs: mustprogress uwtable
define internal void @_ZL6expectb(i1 noundef zeroext %0) #0 !dbg !51 {
  %2 = alloca i8, align 1
  %3 = zext i1 %0 to i8
  store i8 %3, ptr %2, align 1, !tbaa !57
    #dbg_declare(ptr %2, !56, !DIExpression(), !59)
  %4 = load i8, ptr %2, align 1, !dbg !60, !tbaa !57, !range !62, !noundef !63
  %5 = trunc i8 %4 to i1, !dbg !64
  br i1 %5, label %7, label %6, !dbg !65

6:                                                ; preds = %1
  call void @_Z6reportPKc(ptr noundef @.str), !dbg !66
  br label %7, !dbg !66

7:                                                ; preds = %6, %1
  ret void, !dbg !67
}

declare !dbg !68 void @_Z6reportPKc(ptr noundef) #1

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!8}
!llvm.module.flags = !{!10, !11, !12, !13, !14, !15}
!llvm.ident = !{!16}
!llvm.errno.tbaa = !{!17}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 15, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "unwind.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "980e92814e6afdf4bb129a0daa721cca")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 120, elements: !6)
!4 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !5)
!5 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!6 = !{!7}
!7 = !DISubrange(count: 15)
!8 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !2, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !9, splitDebugInlining: false, nameTableKind: None)
!9 = !{!0}
!10 = !{i32 7, !"Dwarf Version", i32 5}
!11 = !{i32 2, !"Debug Info Version", i32 3}
!12 = !{i32 1, !"wchar_size", i32 4}
!13 = !{i32 8, !"PIC Level", i32 2}
!14 = !{i32 7, !"PIE Level", i32 2}
!15 = !{i32 7, !"uwtable", i32 2}
!16 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!17 = !{!18, !18, i64 0}
!18 = !{!"int", !19, i64 0}
!19 = !{!"omnipotent char", !20, i64 0}
!20 = !{!"Simple C++ TBAA"}
!21 = distinct !DISubprogram(name: "next", linkageName: "_ZN6Parser4nextEv", scope: !22, file: !2, line: 18, type: !27, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !8, declaration: !26, retainedNodes: !30, keyInstructions: true)
!22 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Parser", file: !2, line: 6, size: 64, flags: DIFlagTypePassByValue, elements: !23, identifier: "_ZTS6Parser")
!23 = !{!24, !26}
!24 = !DIDerivedType(tag: DW_TAG_member, name: "text", scope: !22, file: !2, line: 7, baseType: !25, size: 64)
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4, size: 64)
!26 = !DISubprogram(name: "next", linkageName: "_ZN6Parser4nextEv", scope: !22, file: !2, line: 8, type: !27, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!27 = !DISubroutineType(types: !28)
!28 = !{!5, !29}
!29 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !22, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!30 = !{!31}
!31 = !DILocalVariable(name: "this", arg: 1, scope: !21, type: !32, flags: DIFlagArtificial | DIFlagObjectPointer)
!32 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !22, size: 64)
!33 = !{!34, !34, i64 0}
!34 = !{!"p1 _ZTS6Parser", !35, i64 0}
!35 = !{!"any pointer", !19, i64 0}
!36 = !DILocation(line: 0, scope: !21)
!37 = !DILocation(line: 19, column: 11, scope: !21)
!38 = !{!39, !40, i64 0}
!39 = !{!"_ZTS6Parser", !40, i64 0}
!40 = !{!"p1 omnipotent char", !35, i64 0}
!41 = !DILocation(line: 19, column: 10, scope: !21)
!42 = !{!19, !19, i64 0}
!43 = !DILocation(line: 19, column: 16, scope: !21)
!44 = !DILocation(line: 19, column: 3, scope: !21)
!45 = !DILocation(line: 20, column: 11, scope: !21)
!46 = !DILocation(line: 20, column: 15, scope: !21)
!47 = !DILocation(line: 20, column: 15, scope: !21, atomGroup: 2, atomRank: 2)
!48 = !DILocation(line: 20, column: 15, scope: !21, atomGroup: 2, atomRank: 1)
!49 = !DILocation(line: 20, column: 10, scope: !21, atomGroup: 1, atomRank: 2)
!50 = !DILocation(line: 20, column: 3, scope: !21, atomGroup: 1, atomRank: 1)
!51 = distinct !DISubprogram(name: "expect", linkageName: "_ZL6expectb", scope: !2, file: !2, line: 13, type: !52, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !8, retainedNodes: !55, keyInstructions: true)
!52 = !DISubroutineType(types: !53)
!53 = !{null, !54}
!54 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!55 = !{!56}
!56 = !DILocalVariable(name: "condition", arg: 1, scope: !51, file: !2, line: 13, type: !54)
!57 = !{!58, !58, i64 0}
!58 = !{!"bool", !19, i64 0}
!59 = !DILocation(line: 13, column: 25, scope: !51)
!60 = !DILocation(line: 14, column: 8, scope: !61, atomGroup: 1, atomRank: 3)
!61 = distinct !DILexicalBlock(scope: !51, file: !2, line: 14, column: 7)
!62 = !{i8 0, i8 2}
!63 = !{}
!64 = !DILocation(line: 14, column: 8, scope: !61, atomGroup: 1, atomRank: 2)
!65 = !DILocation(line: 14, column: 7, scope: !61, atomGroup: 1, atomRank: 1)
!66 = !DILocation(line: 15, column: 5, scope: !61)
!67 = !DILocation(line: 16, column: 1, scope: !51, atomGroup: 2, atomRank: 1)
!68 = !DISubprogram(name: "report", linkageName: "_Z6reportPKc", scope: !2, file: !2, line: 11, type: !69, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!69 = !DISubroutineType(types: !70)
!70 = !{null, !25}
