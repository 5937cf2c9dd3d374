; ModuleID = 'escape.c'
source_filename = "escape.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@watched = dso_local global ptr null, align 8, !dbg !0

; Function Attrs: nounwind uwtable
define dso_local i32 @sum(i32 noundef %0) #0 !dbg !18 {
  %2 = alloca i32, align 4
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !14
    #dbg_declare(ptr %2, !22, !DIExpression(), !27)
  call void @llvm.lifetime.start.p0(ptr %3) #3, !dbg !28
    #dbg_declare(ptr %3, !23, !DIExpression(), !29)
  store i32 3, ptr %3, align 4, !dbg !30, !tbaa !14
  call void @llvm.lifetime.start.p0(ptr %4) #3, !dbg !28
    #dbg_declare(ptr %4, !24, !DIExpression(), !31)
  store i32 0, ptr %4, align 4, !dbg !32, !tbaa !14
  call void @watch(ptr noundef %3), !dbg !33
  call void @llvm.lifetime.start.p0(ptr %5) #3, !dbg !34
    #dbg_declare(ptr %5, !25, !DIExpression(), !35)
  store i32 0, ptr %5, align 4, !dbg !36, !tbaa !14
  br label %6, !dbg !34

6:                                                ; preds = %15, %1
  %7 = load i32, ptr %5, align 4, !dbg !37, !tbaa !14
  %8 = load i32, ptr %2, align 4, !dbg !39, !tbaa !14
  %9 = icmp slt i32 %7, %8, !dbg !40
  br i1 %9, label %11, label %10, !dbg !41

10:                                               ; preds = %6
  call void @llvm.lifetime.end.p0(ptr %5) #3, !dbg !42
  br label %18

11:                                               ; preds = %6
  %12 = load i32, ptr %3, align 4, !dbg !43, !tbaa !14
  %13 = load i32, ptr %4, align 4, !dbg !45, !tbaa !14
  %14 = add nsw i32 %13, %12, !dbg !46
  store i32 %14, ptr %4, align 4, !dbg !47, !tbaa !14
  call void @tick(), !dbg !48
  br label %15, !dbg !49

15:                                               ; preds = %11
  %16 = load i32, ptr %5, align 4, !dbg !50, !tbaa !14
  %17 = add nsw i32 %16, 1, !dbg !51
  store i32 %17, ptr %5, align 4, !dbg !52, !tbaa !14
  br label %6, !dbg !42, !llvm.loop !53

18:                                               ; preds = %10
  %19 = load i32, ptr %4, align 4, !dbg !58, !tbaa !14
  call void @llvm.lifetime.end.p0(ptr %4) #3, !dbg !59
  call void @llvm.lifetime.end.p0(ptr %3) #3, !dbg !59
  ret i32 %19, !dbg !60
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define internal void @watch(ptr noundef %0) #0 !dbg !61 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8, !tbaa !66
    #dbg_declare(ptr %2, !65, !DIExpression(), !69)
  %3 = load ptr, ptr %2, align 8, !dbg !70, !tbaa !66
  store ptr %3, ptr @watched, align 8, !dbg !71, !tbaa !66
  ret void, !dbg !72
}

declare !dbg !73 void @tick() #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!7, !8, !9, !10, !11, !12}
!llvm.ident = !{!13}
!llvm.errno.tbaa = !{!14}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "watched", scope: !2, file: !3, line: 5, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "escape.c", directory: ".", checksumkind: CSK_MD5, checksum: "1564316a3c2ab2d6801381608d76c144")
!4 = !{!0}
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !{i32 7, !"Dwarf Version", i32 5}
!8 = !{i32 2, !"Debug Info Version", i32 3}
!9 = !{i32 1, !"wchar_size", i32 4}
!10 = !{i32 8, !"PIC Level", i32 2}
!11 = !{i32 7, !"PIE Level", i32 2}
!12 = !{i32 7, !"uwtable", i32 2}
!13 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!14 = !{!15, !15, i64 0}
!15 = !{!"int", !16, i64 0}
!16 = !{!"omnipotent char", !17, i64 0}
!17 = !{!"Simple C/C++ TBAA"}
!18 = distinct !DISubprogram(name: "sum", scope: !3, file: !3, line: 12, type: !19, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !21, keyInstructions: true)
!19 = !DISubroutineType(types: !20)
!20 = !{!6, !6}
!21 = !{!22, !23, !24, !25}
!22 = !DILocalVariable(name: "count", arg: 1, scope: !18, file: !3, line: 12, type: !6)
!23 = !DILocalVariable(name: "step", scope: !18, file: !3, line: 13, type: !6)
!24 = !DILocalVariable(name: "total", scope: !18, file: !3, line: 13, type: !6)
!25 = !DILocalVariable(name: "i", scope: !26, file: !3, line: 15, type: !6)
!26 = distinct !DILexicalBlock(scope: !18, file: !3, line: 15, column: 3)
!27 = !DILocation(line: 12, column: 13, scope: !18)
!28 = !DILocation(line: 13, column: 3, scope: !18)
!29 = !DILocation(line: 13, column: 7, scope: !18)
!30 = !DILocation(line: 13, column: 7, scope: !18, atomGroup: 1, atomRank: 1)
!31 = !DILocation(line: 13, column: 17, scope: !18)
!32 = !DILocation(line: 13, column: 17, scope: !18, atomGroup: 2, atomRank: 1)
!33 = !DILocation(line: 14, column: 3, scope: !18)
!34 = !DILocation(line: 15, column: 8, scope: !26)
!35 = !DILocation(line: 15, column: 12, scope: !26)
!36 = !DILocation(line: 15, column: 12, scope: !26, atomGroup: 3, atomRank: 1)
!37 = !DILocation(line: 15, column: 19, scope: !38)
!38 = distinct !DILexicalBlock(scope: !26, file: !3, line: 15, column: 3)
!39 = !DILocation(line: 15, column: 23, scope: !38)
!40 = !DILocation(line: 15, column: 21, scope: !38, atomGroup: 4, atomRank: 1)
!41 = !DILocation(line: 15, column: 3, scope: !26, atomGroup: 5, atomRank: 1)
!42 = !DILocation(line: 15, column: 3, scope: !38)
!43 = !DILocation(line: 16, column: 14, scope: !44)
!44 = distinct !DILexicalBlock(scope: !38, file: !3, line: 15, column: 35)
!45 = !DILocation(line: 16, column: 11, scope: !44)
!46 = !DILocation(line: 16, column: 11, scope: !44, atomGroup: 6, atomRank: 2)
!47 = !DILocation(line: 16, column: 11, scope: !44, atomGroup: 6, atomRank: 1)
!48 = !DILocation(line: 17, column: 5, scope: !44)
!49 = !DILocation(line: 18, column: 3, scope: !44, atomGroup: 8, atomRank: 1)
!50 = !DILocation(line: 15, column: 31, scope: !38)
!51 = !DILocation(line: 15, column: 31, scope: !38, atomGroup: 7, atomRank: 2)
!52 = !DILocation(line: 15, column: 31, scope: !38, atomGroup: 7, atomRank: 1)
!53 = distinct !{!53, !54, !55, !56, !57}
!54 = !DILocation(line: 15, column: 3, scope: !26)
!55 = !DILocation(line: 18, column: 3, scope: !26)
!56 = !{!"llvm.loop.mustprogress"}
!57 = !{!"llvm.loop.unroll.disable"}
!58 = !DILocation(line: 19, column: 10, scope: !18, atomGroup: 10, atomRank: 2)
!59 = !DILocation(line: 20, column: 1, scope: !18)
!60 = !DILocation(line: 19, column: 3, scope: !18, atomGroup: 10, atomRank: 1)
!61 = distinct !DISubprogram(name: "watch", scope: !3, file: !3, line: 8, type: !62, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !64, keyInstructions: true)
!62 = !DISubroutineType(types: !63)
!63 = !{null, !5}
!64 = !{!65}
!65 = !DILocalVariable(name: "counter", arg: 1, scope: !61, file: !3, line: 8, type: !5)
!66 = !{!67, !67, i64 0}
!67 = !{!"p1 int", !68, i64 0}
!68 = !{!"any pointer", !16, i64 0}
!69 = !DILocation(line: 8, column: 24, scope: !61)
!70 = !DILocation(line: 9, column: 13, scope: !61, atomGroup: 1, atomRank: 2)
!71 = !DILocation(line: 9, column: 11, scope: !61, atomGroup: 1, atomRank: 1)
!72 = !DILocation(line: 10, column: 1, scope: !61, atomGroup: 2, atomRank: 1)
!73 = !DISubprogram(name: "tick", scope: !3, file: !3, line: 6, type: !74, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!74 = !DISubroutineType(types: !75)
!75 = !{null}
