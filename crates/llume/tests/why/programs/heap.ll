; ModuleID = 'heap.c'
source_filename = "heap.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.point = type { i32, i32 }

; Function Attrs: nounwind uwtable
define dso_local void @plot(i32 noundef %0, i32 noundef %1) #0 !dbg !13 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca ptr, align 8
  store i32 %0, ptr %3, align 4, !tbaa !9
    #dbg_declare(ptr %3, !18, !DIExpression(), !26)
  store i32 %1, ptr %4, align 4, !tbaa !9
    #dbg_declare(ptr %4, !19, !DIExpression(), !27)
  call void @llvm.lifetime.start.p0(ptr %5) #5, !dbg !28
    #dbg_declare(ptr %5, !20, !DIExpression(), !29)
  %6 = call noalias ptr @malloc(i64 noundef 8) #6, !dbg !30
  store ptr %6, ptr %5, align 8, !dbg !31, !tbaa !32
  %7 = load i32, ptr %3, align 4, !dbg !35, !tbaa !9
  %8 = load ptr, ptr %5, align 8, !dbg !36, !tbaa !32
  %9 = getelementptr inbounds nuw %struct.point, ptr %8, i32 0, i32 0, !dbg !37
  store i32 %7, ptr %9, align 4, !dbg !38, !tbaa !39
  %10 = load i32, ptr %4, align 4, !dbg !41, !tbaa !9
  %11 = load ptr, ptr %5, align 8, !dbg !42, !tbaa !32
  %12 = getelementptr inbounds nuw %struct.point, ptr %11, i32 0, i32 1, !dbg !43
  store i32 %10, ptr %12, align 4, !dbg !44, !tbaa !45
  %13 = load ptr, ptr %5, align 8, !dbg !46, !tbaa !32
  call void @show(ptr noundef %13), !dbg !47
  %14 = load ptr, ptr %5, align 8, !dbg !48, !tbaa !32
  call void @free(ptr noundef %14) #5, !dbg !49
  call void @llvm.lifetime.end.p0(ptr %5) #5, !dbg !50
  ret void, !dbg !51
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind allocsize(0)
declare !dbg !52 noalias ptr @malloc(i64 noundef) #2

; Function Attrs: nounwind uwtable
define internal void @show(ptr noundef %0) #0 !dbg !60 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8, !tbaa !32
    #dbg_declare(ptr %2, !64, !DIExpression(), !65)
  %3 = load ptr, ptr %2, align 8, !dbg !66, !tbaa !32
  call void @draw(ptr noundef %3), !dbg !67
  ret void, !dbg !68
}

; Function Attrs: nounwind
declare !dbg !69 void @free(ptr noundef) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

declare !dbg !72 void @draw(ptr noundef) #4

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind allocsize(0) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }
attributes #6 = { nounwind allocsize(0) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "heap.c", directory: ".", checksumkind: CSK_MD5, checksum: "1990462f72429c71bd4e0d11ace924e5")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "plot", scope: !1, file: !1, line: 14, type: !14, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !17, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{null, !16, !16}
!16 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!17 = !{!18, !19, !20}
!18 = !DILocalVariable(name: "x", arg: 1, scope: !13, file: !1, line: 14, type: !16)
!19 = !DILocalVariable(name: "y", arg: 2, scope: !13, file: !1, line: 14, type: !16)
!20 = !DILocalVariable(name: "point", scope: !13, file: !1, line: 15, type: !21)
!21 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !22, size: 64)
!22 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !1, line: 7, size: 64, elements: !23)
!23 = !{!24, !25}
!24 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !22, file: !1, line: 7, baseType: !16, size: 32)
!25 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !22, file: !1, line: 7, baseType: !16, size: 32, offset: 32)
!26 = !DILocation(line: 14, column: 15, scope: !13)
!27 = !DILocation(line: 14, column: 22, scope: !13)
!28 = !DILocation(line: 15, column: 3, scope: !13)
!29 = !DILocation(line: 15, column: 17, scope: !13)
!30 = !DILocation(line: 15, column: 25, scope: !13, atomGroup: 1, atomRank: 2)
!31 = !DILocation(line: 15, column: 17, scope: !13, atomGroup: 1, atomRank: 1)
!32 = !{!33, !33, i64 0}
!33 = !{!"p1 _ZTS5point", !34, i64 0}
!34 = !{!"any pointer", !11, i64 0}
!35 = !DILocation(line: 16, column: 14, scope: !13, atomGroup: 2, atomRank: 2)
!36 = !DILocation(line: 16, column: 3, scope: !13)
!37 = !DILocation(line: 16, column: 10, scope: !13)
!38 = !DILocation(line: 16, column: 12, scope: !13, atomGroup: 2, atomRank: 1)
!39 = !{!40, !10, i64 0}
!40 = !{!"point", !10, i64 0, !10, i64 4}
!41 = !DILocation(line: 17, column: 14, scope: !13, atomGroup: 3, atomRank: 2)
!42 = !DILocation(line: 17, column: 3, scope: !13)
!43 = !DILocation(line: 17, column: 10, scope: !13)
!44 = !DILocation(line: 17, column: 12, scope: !13, atomGroup: 3, atomRank: 1)
!45 = !{!40, !10, i64 4}
!46 = !DILocation(line: 18, column: 8, scope: !13)
!47 = !DILocation(line: 18, column: 3, scope: !13)
!48 = !DILocation(line: 19, column: 8, scope: !13)
!49 = !DILocation(line: 19, column: 3, scope: !13)
!50 = !DILocation(line: 20, column: 1, scope: !13)
!51 = !DILocation(line: 20, column: 1, scope: !13, atomGroup: 4, atomRank: 1)
!52 = !DISubprogram(name: "malloc", scope: !53, file: !53, line: 553, type: !54, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!53 = !DIFile(filename: "/usr/include/stdlib.h", directory: "", checksumkind: CSK_MD5, checksum: "4b47dc81a92f1fe77a152c0aac236718")
!54 = !DISubroutineType(types: !55)
!55 = !{!56, !57}
!56 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!57 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !58, line: 18, baseType: !59)
!58 = !DIFile(filename: "/usr/lib/llvm-22/lib/clang/22/include/__stddef_size_t.h", directory: "", checksumkind: CSK_MD5, checksum: "2c44e821a2b1951cde2eb0fb2e656867")
!59 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!60 = distinct !DISubprogram(name: "show", scope: !1, file: !1, line: 10, type: !61, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !63, keyInstructions: true)
!61 = !DISubroutineType(types: !62)
!62 = !{null, !21}
!63 = !{!64}
!64 = !DILocalVariable(name: "point", arg: 1, scope: !60, file: !1, line: 10, type: !21)
!65 = !DILocation(line: 10, column: 32, scope: !60)
!66 = !DILocation(line: 11, column: 8, scope: !60)
!67 = !DILocation(line: 11, column: 3, scope: !60)
!68 = !DILocation(line: 12, column: 1, scope: !60, atomGroup: 1, atomRank: 1)
!69 = !DISubprogram(name: "free", scope: !53, file: !53, line: 568, type: !70, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!70 = !DISubroutineType(types: !71)
!71 = !{null, !56}
!72 = !DISubprogram(name: "draw", scope: !1, file: !1, line: 8, type: !61, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
