; ModuleID = 'scale.c'
source_filename = "scale.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @scale(ptr noundef %0, i32 noundef %1, i32 noundef %2, ptr noundef %3) #0 !dbg !10 {
  %5 = alloca ptr, align 8
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  %8 = alloca ptr, align 8
  %9 = alloca i32, align 4
  %10 = alloca i32, align 4
  store ptr %0, ptr %5, align 8
    #dbg_declare(ptr %5, !19, !DIExpression(), !20)
  store i32 %1, ptr %6, align 4
    #dbg_declare(ptr %6, !21, !DIExpression(), !22)
  store i32 %2, ptr %7, align 4
    #dbg_declare(ptr %7, !23, !DIExpression(), !24)
  store ptr %3, ptr %8, align 8
    #dbg_declare(ptr %8, !25, !DIExpression(), !26)
    #dbg_declare(ptr %9, !27, !DIExpression(), !29)
  store i32 0, ptr %9, align 4, !dbg !29
  br label %11, !dbg !30

11:                                               ; preds = %37, %4
  %12 = load i32, ptr %9, align 4, !dbg !31
  %13 = load i32, ptr %6, align 4, !dbg !33
  %14 = icmp slt i32 %12, %13, !dbg !34
  br i1 %14, label %15, label %40, !dbg !35

15:                                               ; preds = %11
    #dbg_declare(ptr %10, !36, !DIExpression(), !38)
  store i32 0, ptr %10, align 4, !dbg !38
  br label %16, !dbg !39

16:                                               ; preds = %33, %15
  %17 = load i32, ptr %10, align 4, !dbg !40
  %18 = load i32, ptr %7, align 4, !dbg !42
  %19 = icmp slt i32 %17, %18, !dbg !43
  br i1 %19, label %20, label %36, !dbg !44

20:                                               ; preds = %16
  %21 = load ptr, ptr %8, align 8, !dbg !45
  %22 = load float, ptr %21, align 4, !dbg !46
  %23 = load ptr, ptr %5, align 8, !dbg !47
  %24 = load i32, ptr %9, align 4, !dbg !48
  %25 = load i32, ptr %7, align 4, !dbg !49
  %26 = mul nsw i32 %24, %25, !dbg !50
  %27 = load i32, ptr %10, align 4, !dbg !51
  %28 = add nsw i32 %26, %27, !dbg !52
  %29 = sext i32 %28 to i64, !dbg !47
  %30 = getelementptr inbounds float, ptr %23, i64 %29, !dbg !47
  %31 = load float, ptr %30, align 4, !dbg !53
  %32 = fmul float %31, %22, !dbg !53
  store float %32, ptr %30, align 4, !dbg !53
  br label %33, !dbg !47

33:                                               ; preds = %20
  %34 = load i32, ptr %10, align 4, !dbg !54
  %35 = add nsw i32 %34, 1, !dbg !54
  store i32 %35, ptr %10, align 4, !dbg !54
  br label %16, !dbg !55, !llvm.loop !56

36:                                               ; preds = %16
  br label %37, !dbg !57

37:                                               ; preds = %36
  %38 = load i32, ptr %9, align 4, !dbg !59
  %39 = add nsw i32 %38, 1, !dbg !59
  store i32 %39, ptr %9, align 4, !dbg !59
  br label %11, !dbg !60, !llvm.loop !61

40:                                               ; preds = %11
  ret void, !dbg !63
}

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "scale.c", directory: ".", checksumkind: CSK_MD5, checksum: "187583d9790af59f3d3e1e20f63522a7")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!10 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 5, type: !11, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !18)
!11 = !DISubroutineType(types: !12)
!12 = !{null, !13, !15, !15, !16}
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64)
!14 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!15 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!17 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !14)
!18 = !{}
!19 = !DILocalVariable(name: "rows", arg: 1, scope: !10, file: !1, line: 5, type: !13)
!20 = !DILocation(line: 5, column: 19, scope: !10)
!21 = !DILocalVariable(name: "height", arg: 2, scope: !10, file: !1, line: 5, type: !15)
!22 = !DILocation(line: 5, column: 29, scope: !10)
!23 = !DILocalVariable(name: "width", arg: 3, scope: !10, file: !1, line: 5, type: !15)
!24 = !DILocation(line: 5, column: 41, scope: !10)
!25 = !DILocalVariable(name: "factor", arg: 4, scope: !10, file: !1, line: 5, type: !16)
!26 = !DILocation(line: 5, column: 61, scope: !10)
!27 = !DILocalVariable(name: "y", scope: !28, file: !1, line: 6, type: !15)
!28 = distinct !DILexicalBlock(scope: !10, file: !1, line: 6, column: 3)
!29 = !DILocation(line: 6, column: 12, scope: !28)
!30 = !DILocation(line: 6, column: 8, scope: !28)
!31 = !DILocation(line: 6, column: 19, scope: !32)
!32 = distinct !DILexicalBlock(scope: !28, file: !1, line: 6, column: 3)
!33 = !DILocation(line: 6, column: 23, scope: !32)
!34 = !DILocation(line: 6, column: 21, scope: !32)
!35 = !DILocation(line: 6, column: 3, scope: !28)
!36 = !DILocalVariable(name: "x", scope: !37, file: !1, line: 7, type: !15)
!37 = distinct !DILexicalBlock(scope: !32, file: !1, line: 7, column: 5)
!38 = !DILocation(line: 7, column: 14, scope: !37)
!39 = !DILocation(line: 7, column: 10, scope: !37)
!40 = !DILocation(line: 7, column: 21, scope: !41)
!41 = distinct !DILexicalBlock(scope: !37, file: !1, line: 7, column: 5)
!42 = !DILocation(line: 7, column: 25, scope: !41)
!43 = !DILocation(line: 7, column: 23, scope: !41)
!44 = !DILocation(line: 7, column: 5, scope: !37)
!45 = !DILocation(line: 8, column: 31, scope: !41)
!46 = !DILocation(line: 8, column: 30, scope: !41)
!47 = !DILocation(line: 8, column: 7, scope: !41)
!48 = !DILocation(line: 8, column: 12, scope: !41)
!49 = !DILocation(line: 8, column: 16, scope: !41)
!50 = !DILocation(line: 8, column: 14, scope: !41)
!51 = !DILocation(line: 8, column: 24, scope: !41)
!52 = !DILocation(line: 8, column: 22, scope: !41)
!53 = !DILocation(line: 8, column: 27, scope: !41)
!54 = !DILocation(line: 7, column: 33, scope: !41)
!55 = !DILocation(line: 7, column: 5, scope: !41)
!56 = distinct !{!56, !44, !57, !58}
!57 = !DILocation(line: 8, column: 31, scope: !37)
!58 = !{!"llvm.loop.mustprogress"}
!59 = !DILocation(line: 6, column: 32, scope: !32)
!60 = !DILocation(line: 6, column: 3, scope: !32)
!61 = distinct !{!61, !35, !62, !58}
!62 = !DILocation(line: 8, column: 31, scope: !28)
!63 = !DILocation(line: 9, column: 1, scope: !10)
