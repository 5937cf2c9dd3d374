; ModuleID = 'counter.c'
source_filename = "counter.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@lookups = dso_local global i64 0, align 8, !dbg !0

; Function Attrs: nounwind uwtable
define dso_local i32 @area(ptr noundef %0, i32 noundef %1) #0 !dbg !17 {
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  store ptr %0, ptr %3, align 8, !tbaa !29
    #dbg_declare(ptr %3, !24, !DIExpression(), !32)
  store i32 %1, ptr %4, align 4, !tbaa !13
    #dbg_declare(ptr %4, !25, !DIExpression(), !33)
  call void @llvm.lifetime.start.p0(ptr %5) #2, !dbg !34
    #dbg_declare(ptr %5, !26, !DIExpression(), !35)
  store i32 0, ptr %5, align 4, !dbg !36, !tbaa !13
  call void @llvm.lifetime.start.p0(ptr %6) #2, !dbg !37
    #dbg_declare(ptr %6, !27, !DIExpression(), !38)
  store i32 0, ptr %6, align 4, !dbg !39, !tbaa !13
  br label %7, !dbg !37

7:                                                ; preds = %19, %2
  %8 = load i32, ptr %6, align 4, !dbg !40, !tbaa !13
  %9 = load i32, ptr %4, align 4, !dbg !42, !tbaa !13
  %10 = icmp slt i32 %8, %9, !dbg !43
  br i1 %10, label %12, label %11, !dbg !44

11:                                               ; preds = %7
  call void @llvm.lifetime.end.p0(ptr %6) #2, !dbg !45
  br label %22

12:                                               ; preds = %7
  %13 = load i32, ptr %6, align 4, !dbg !46, !tbaa !13
  %14 = load ptr, ptr %3, align 8, !dbg !47, !tbaa !29
  %15 = call i32 @width(ptr noundef %14), !dbg !48
  %16 = mul nsw i32 %13, %15, !dbg !49
  %17 = load i32, ptr %5, align 4, !dbg !50, !tbaa !13
  %18 = add nsw i32 %17, %16, !dbg !51
  store i32 %18, ptr %5, align 4, !dbg !52, !tbaa !13
  br label %19, !dbg !53

19:                                               ; preds = %12
  %20 = load i32, ptr %6, align 4, !dbg !54, !tbaa !13
  %21 = add nsw i32 %20, 1, !dbg !55
  store i32 %21, ptr %6, align 4, !dbg !56, !tbaa !13
  br label %7, !dbg !45, !llvm.loop !57

22:                                               ; preds = %11
  %23 = load i32, ptr %5, align 4, !dbg !62, !tbaa !13
  call void @llvm.lifetime.end.p0(ptr %5) #2, !dbg !63
  ret i32 %23, !dbg !64
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define internal i32 @width(ptr noundef %0) #0 !dbg !65 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8, !tbaa !29
    #dbg_declare(ptr %2, !69, !DIExpression(), !70)
  call void @count(), !dbg !71
  %3 = load ptr, ptr %2, align 8, !dbg !72, !tbaa !29
  %4 = getelementptr inbounds i32, ptr %3, i64 0, !dbg !72
  %5 = load i32, ptr %4, align 4, !dbg !73, !tbaa !13
  ret i32 %5, !dbg !74
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define internal void @count() #0 !dbg !75 {
  %1 = load i64, ptr @lookups, align 8, !dbg !78, !tbaa !79
  %2 = add nsw i64 %1, 1, !dbg !81
  store i64 %2, ptr @lookups, align 8, !dbg !82, !tbaa !79
  ret void, !dbg !83
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!6, !7, !8, !9, !10, !11}
!llvm.ident = !{!12}
!llvm.errno.tbaa = !{!13}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "lookups", scope: !2, file: !3, line: 5, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "counter.c", directory: ".", checksumkind: CSK_MD5, checksum: "2f0968df2748abd38bac89e74ba46990")
!4 = !{!0}
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!6 = !{i32 7, !"Dwarf Version", i32 5}
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !{i32 1, !"wchar_size", i32 4}
!9 = !{i32 8, !"PIC Level", i32 2}
!10 = !{i32 7, !"PIE Level", i32 2}
!11 = !{i32 7, !"uwtable", i32 2}
!12 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!13 = !{!14, !14, i64 0}
!14 = !{!"int", !15, i64 0}
!15 = !{!"omnipotent char", !16, i64 0}
!16 = !{!"Simple C/C++ TBAA"}
!17 = distinct !DISubprogram(name: "area", scope: !3, file: !3, line: 14, type: !18, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !23, keyInstructions: true)
!18 = !DISubroutineType(types: !19)
!19 = !{!20, !21, !20}
!20 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!21 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !22, size: 64)
!22 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !20)
!23 = !{!24, !25, !26, !27}
!24 = !DILocalVariable(name: "table", arg: 1, scope: !17, file: !3, line: 14, type: !21)
!25 = !DILocalVariable(name: "rows", arg: 2, scope: !17, file: !3, line: 14, type: !20)
!26 = !DILocalVariable(name: "total", scope: !17, file: !3, line: 15, type: !20)
!27 = !DILocalVariable(name: "row", scope: !28, file: !3, line: 16, type: !20)
!28 = distinct !DILexicalBlock(scope: !17, file: !3, line: 16, column: 3)
!29 = !{!30, !30, i64 0}
!30 = !{!"p1 int", !31, i64 0}
!31 = !{!"any pointer", !15, i64 0}
!32 = !DILocation(line: 14, column: 21, scope: !17)
!33 = !DILocation(line: 14, column: 32, scope: !17)
!34 = !DILocation(line: 15, column: 3, scope: !17)
!35 = !DILocation(line: 15, column: 7, scope: !17)
!36 = !DILocation(line: 15, column: 7, scope: !17, atomGroup: 1, atomRank: 1)
!37 = !DILocation(line: 16, column: 8, scope: !28)
!38 = !DILocation(line: 16, column: 12, scope: !28)
!39 = !DILocation(line: 16, column: 12, scope: !28, atomGroup: 2, atomRank: 1)
!40 = !DILocation(line: 16, column: 21, scope: !41)
!41 = distinct !DILexicalBlock(scope: !28, file: !3, line: 16, column: 3)
!42 = !DILocation(line: 16, column: 27, scope: !41)
!43 = !DILocation(line: 16, column: 25, scope: !41, atomGroup: 3, atomRank: 1)
!44 = !DILocation(line: 16, column: 3, scope: !28, atomGroup: 4, atomRank: 1)
!45 = !DILocation(line: 16, column: 3, scope: !41)
!46 = !DILocation(line: 17, column: 14, scope: !41)
!47 = !DILocation(line: 17, column: 26, scope: !41)
!48 = !DILocation(line: 17, column: 20, scope: !41)
!49 = !DILocation(line: 17, column: 18, scope: !41)
!50 = !DILocation(line: 17, column: 11, scope: !41)
!51 = !DILocation(line: 17, column: 11, scope: !41, atomGroup: 5, atomRank: 2)
!52 = !DILocation(line: 17, column: 11, scope: !41, atomGroup: 5, atomRank: 1)
!53 = !DILocation(line: 17, column: 5, scope: !41, atomGroup: 7, atomRank: 1)
!54 = !DILocation(line: 16, column: 36, scope: !41)
!55 = !DILocation(line: 16, column: 36, scope: !41, atomGroup: 6, atomRank: 2)
!56 = !DILocation(line: 16, column: 36, scope: !41, atomGroup: 6, atomRank: 1)
!57 = distinct !{!57, !58, !59, !60, !61}
!58 = !DILocation(line: 16, column: 3, scope: !28)
!59 = !DILocation(line: 17, column: 31, scope: !28)
!60 = !{!"llvm.loop.mustprogress"}
!61 = !{!"llvm.loop.unroll.disable"}
!62 = !DILocation(line: 18, column: 10, scope: !17, atomGroup: 9, atomRank: 2)
!63 = !DILocation(line: 19, column: 1, scope: !17)
!64 = !DILocation(line: 18, column: 3, scope: !17, atomGroup: 9, atomRank: 1)
!65 = distinct !DISubprogram(name: "width", scope: !3, file: !3, line: 9, type: !66, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !68, keyInstructions: true)
!66 = !DISubroutineType(types: !67)
!67 = !{!20, !21}
!68 = !{!69}
!69 = !DILocalVariable(name: "table", arg: 1, scope: !65, file: !3, line: 9, type: !21)
!70 = !DILocation(line: 9, column: 29, scope: !65)
!71 = !DILocation(line: 10, column: 3, scope: !65)
!72 = !DILocation(line: 11, column: 10, scope: !65)
!73 = !DILocation(line: 11, column: 10, scope: !65, atomGroup: 1, atomRank: 2)
!74 = !DILocation(line: 11, column: 3, scope: !65, atomGroup: 1, atomRank: 1)
!75 = distinct !DISubprogram(name: "count", scope: !3, file: !3, line: 7, type: !76, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, keyInstructions: true)
!76 = !DISubroutineType(types: !77)
!77 = !{null}
!78 = !DILocation(line: 7, column: 34, scope: !75)
!79 = !{!80, !80, i64 0}
!80 = !{!"long", !15, i64 0}
!81 = !DILocation(line: 7, column: 34, scope: !75, atomGroup: 1, atomRank: 2)
!82 = !DILocation(line: 7, column: 34, scope: !75, atomGroup: 1, atomRank: 1)
!83 = !DILocation(line: 7, column: 38, scope: !75, atomGroup: 2, atomRank: 1)
