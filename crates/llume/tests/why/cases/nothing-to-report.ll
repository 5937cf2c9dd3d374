; ModuleID = 'nothing-to-report.c'
source_filename = "nothing-to-report.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@stdin = external local_unnamed_addr global ptr, align 8

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable
define dso_local i32 @next(ptr noundef captures(none) %0) local_unnamed_addr #0 !dbg !13 {
  %2 = load i32, ptr %0, align 4, !dbg !16, !tbaa !17
  %3 = add nsw i32 %2, -1, !dbg !19
  store i32 %3, ptr %0, align 4, !dbg !20, !tbaa !17
  ret i32 %2, !dbg !21
}

; Function Attrs: nofree noinline nounwind uwtable
define dso_local void @scan(ptr noundef writeonly captures(none) initializes((0, 4)) %0) local_unnamed_addr #1 !dbg !22 {
  %2 = load ptr, ptr @stdin, align 8, !dbg !23, !tbaa !27
  %3 = tail call i32 @getc(ptr noundef %2), !dbg !30
  store i32 %3, ptr %0, align 4, !dbg !31, !tbaa !32
  ret void, !dbg !34
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local i32 @iterate(ptr noundef captures(none) %0) local_unnamed_addr #2 !dbg !35 {
  br label %2, !dbg !36

2:                                                ; preds = %2, %1
  %3 = phi i32 [ 0, %1 ], [ %6, %2 ], !dbg !37
  %4 = tail call i32 @next(ptr noundef %0), !dbg !38
  %5 = icmp eq i32 %4, 0, !dbg !39
  %6 = add nuw nsw i32 %3, 1, !dbg !40
  br i1 %5, label %7, label %2, !dbg !41, !llvm.loop !42

7:                                                ; preds = %2
  ret i32 %3, !dbg !45
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #3

; Function Attrs: nofree nounwind uwtable
define dso_local i32 @read_all(ptr noundef captures(none) %0) local_unnamed_addr #4 !dbg !46 {
  %2 = alloca [64 x i8], align 16
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #6, !dbg !47
  br label %3, !dbg !48

3:                                                ; preds = %3, %1
  %4 = phi i32 [ 0, %1 ], [ %7, %3 ], !dbg !49
  %5 = call i64 @fread(ptr noundef nonnull %2, i64 noundef 1, i64 noundef 64, ptr noundef %0), !dbg !50
  %6 = icmp eq i64 %5, 0, !dbg !51
  %7 = add nuw nsw i32 %4, 1, !dbg !52
  br i1 %6, label %8, label %3, !dbg !53, !llvm.loop !54

8:                                                ; preds = %3
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #6, !dbg !56
  ret i32 %4, !dbg !57
}

; Function Attrs: nofree nounwind
declare !dbg !58 noundef i64 @fread(ptr noundef writeonly captures(none), i64 noundef, i64 noundef, ptr noundef captures(none)) local_unnamed_addr #5

; Function Attrs: nofree nounwind uwtable
define dso_local i32 @parse(ptr noundef captures(none) %0, i32 noundef %1) local_unnamed_addr #4 !dbg !60 {
  %3 = icmp eq i32 %1, 0, !dbg !61
  br i1 %3, label %11, label %4, !dbg !62

4:                                                ; preds = %2, %4
  %5 = phi i32 [ %9, %4 ], [ 0, %2 ]
  %6 = phi i32 [ %7, %4 ], [ %1, %2 ]
  %7 = add nsw i32 %6, -1, !dbg !63
  tail call void @scan(ptr noundef %0), !dbg !64
  %8 = load i32, ptr %0, align 4, !dbg !65, !tbaa !32
  %9 = add nsw i32 %8, %5, !dbg !66
  %10 = icmp eq i32 %7, 0, !dbg !67
  br i1 %10, label %11, label %4, !dbg !68, !llvm.loop !69

11:                                               ; preds = %4, %2
  %12 = phi i32 [ 0, %2 ], [ %9, %4 ], !dbg !72
  ret i32 %12, !dbg !73
}

; Function Attrs: nofree nounwind
declare !dbg !74 noundef i32 @getc(ptr noundef captures(none)) local_unnamed_addr #5

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { nofree nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "nothing-to-report.c", directory: ".", checksumkind: CSK_MD5, checksum: "8630443f5e56899d66d26a344aa55b8c")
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
!13 = distinct !DISubprogram(name: "next", scope: !1, file: !1, line: 7, type: !14, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !DILocation(line: 7, column: 74, scope: !13, atomGroup: 1, atomRank: 2)
!17 = !{!18, !10, i64 0}
!18 = !{!"cursor", !10, i64 0}
!19 = !DILocation(line: 7, column: 74, scope: !13, atomGroup: 2, atomRank: 2)
!20 = !DILocation(line: 7, column: 74, scope: !13, atomGroup: 2, atomRank: 1)
!21 = !DILocation(line: 7, column: 56, scope: !13, atomGroup: 1, atomRank: 1)
!22 = distinct !DISubprogram(name: "scan", scope: !1, file: !1, line: 8, type: !14, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!23 = !DILocation(line: 49, column: 16, scope: !24, inlinedAt: !26)
!24 = distinct !DISubprogram(name: "getchar", scope: !25, file: !25, line: 47, type: !14, scopeLine: 48, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!25 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/stdio.h", directory: "", checksumkind: CSK_MD5, checksum: "c10e343656e7a2bf1044ef4e4442d902")
!26 = distinct !DILocation(line: 8, column: 69, scope: !22)
!27 = !{!28, !28, i64 0}
!28 = !{!"p1 _ZTS8_IO_FILE", !29, i64 0}
!29 = !{!"any pointer", !11, i64 0}
!30 = !DILocation(line: 49, column: 10, scope: !24, inlinedAt: !26, atomGroup: 1, atomRank: 2)
!31 = !DILocation(line: 8, column: 67, scope: !22, atomGroup: 1, atomRank: 1)
!32 = !{!33, !10, i64 0}
!33 = !{!"parser", !10, i64 0}
!34 = !DILocation(line: 8, column: 80, scope: !22, atomGroup: 2, atomRank: 1)
!35 = distinct !DISubprogram(name: "iterate", scope: !1, file: !1, line: 11, type: !14, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!36 = !DILocation(line: 13, column: 3, scope: !35)
!37 = !DILocation(line: 0, scope: !35)
!38 = !DILocation(line: 13, column: 10, scope: !35)
!39 = !DILocation(line: 13, column: 3, scope: !35, atomGroup: 2, atomRank: 1)
!40 = !DILocation(line: 13, column: 24, scope: !35, atomGroup: 4, atomRank: 2)
!41 = !DILocation(line: 13, column: 3, scope: !35, atomGroup: 3, atomRank: 1)
!42 = distinct !{!42, !36, !43, !44}
!43 = !DILocation(line: 13, column: 24, scope: !35)
!44 = !{!"llvm.loop.mustprogress"}
!45 = !DILocation(line: 14, column: 3, scope: !35, atomGroup: 6, atomRank: 1)
!46 = distinct !DISubprogram(name: "read_all", scope: !1, file: !1, line: 17, type: !14, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!47 = !DILocation(line: 18, column: 3, scope: !46)
!48 = !DILocation(line: 20, column: 3, scope: !46)
!49 = !DILocation(line: 0, scope: !46)
!50 = !DILocation(line: 20, column: 10, scope: !46)
!51 = !DILocation(line: 20, column: 3, scope: !46, atomGroup: 2, atomRank: 1)
!52 = !DILocation(line: 20, column: 51, scope: !46, atomGroup: 4, atomRank: 2)
!53 = !DILocation(line: 20, column: 3, scope: !46, atomGroup: 3, atomRank: 1)
!54 = distinct !{!54, !48, !55, !44}
!55 = !DILocation(line: 20, column: 51, scope: !46)
!56 = !DILocation(line: 22, column: 1, scope: !46)
!57 = !DILocation(line: 21, column: 3, scope: !46, atomGroup: 6, atomRank: 1)
!58 = !DISubprogram(name: "fread", scope: !59, file: !59, line: 675, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!59 = !DIFile(filename: "/usr/include/stdio.h", directory: "", checksumkind: CSK_MD5, checksum: "b5a90985555f47bfb88eff5a8f0f5b72")
!60 = distinct !DISubprogram(name: "parse", scope: !1, file: !1, line: 25, type: !14, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!61 = !DILocation(line: 27, column: 3, scope: !60, atomGroup: 8, atomRank: 1)
!62 = !DILocation(line: 27, column: 3, scope: !60, atomGroup: 9, atomRank: 1)
!63 = !DILocation(line: 27, column: 15, scope: !60, atomGroup: 2, atomRank: 2)
!64 = !DILocation(line: 28, column: 5, scope: !60)
!65 = !DILocation(line: 29, column: 17, scope: !60)
!66 = !DILocation(line: 29, column: 11, scope: !60, atomGroup: 5, atomRank: 2)
!67 = !DILocation(line: 27, column: 3, scope: !60, atomGroup: 3, atomRank: 1)
!68 = !DILocation(line: 27, column: 3, scope: !60, atomGroup: 4, atomRank: 1)
!69 = distinct !{!69, !70, !71, !44}
!70 = !DILocation(line: 27, column: 3, scope: !60)
!71 = !DILocation(line: 30, column: 3, scope: !60)
!72 = !DILocation(line: 0, scope: !60)
!73 = !DILocation(line: 31, column: 3, scope: !60, atomGroup: 7, atomRank: 1)
!74 = !DISubprogram(name: "getc", scope: !59, file: !59, line: 514, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
