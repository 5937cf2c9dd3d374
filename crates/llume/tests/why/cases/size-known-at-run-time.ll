; ModuleID = 'size-known-at-run-time.cpp'
source_filename = "size-known-at-run-time.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@.str = private unnamed_addr constant [49 x i8] c"cannot create std::vector larger than max_size()\00", align 1

; Function Attrs: mustprogress uwtable
define dso_local noundef double @_Z5firsti(i32 noundef %0) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !13 {
  %2 = sext i32 %0 to i64, !dbg !16
  %3 = icmp slt i32 %0, 0, !dbg !17
  br i1 %3, label %4, label %5, !dbg !23

4:                                                ; preds = %1
  tail call void @_ZSt20__throw_length_errorPKc(ptr noundef nonnull @.str) #6, !dbg !24
  unreachable, !dbg !24

5:                                                ; preds = %1
  %6 = icmp eq i32 %0, 0, !dbg !25
  br i1 %6, label %16, label %7, !dbg !32

7:                                                ; preds = %5
  %8 = shl nuw nsw i64 %2, 3, !dbg !33
  %9 = tail call noalias noundef nonnull ptr @_Znwm(i64 noundef %8) #7, !dbg !40
  %10 = getelementptr inbounds nuw double, ptr %9, i64 %2, !dbg !41
  store double 0.000000e+00, ptr %9, align 8, !dbg !42, !tbaa !55
  %11 = add nsw i64 %2, -1, !dbg !57
  %12 = icmp eq i64 %11, 0, !dbg !58
  br i1 %12, label %16, label %13, !dbg !64

13:                                               ; preds = %7
  %14 = getelementptr i8, ptr %9, i64 8, !dbg !65
  %15 = shl nuw nsw i64 %11, 3, !dbg !66
  tail call void @llvm.memset.p0.i64(ptr align 8 %14, i8 0, i64 %15, i1 false), !dbg !67, !tbaa !55
  br label %16, !dbg !72

16:                                               ; preds = %13, %7, %5
  %17 = phi ptr [ %10, %13 ], [ %10, %7 ], [ null, %5 ], !dbg !73
  %18 = phi ptr [ %9, %13 ], [ %9, %7 ], [ null, %5 ], !dbg !73
  tail call void @_Z4fillPdi(ptr noundef captures(none) %18, i32 noundef %0) #8, !dbg !74
  %19 = load double, ptr %18, align 8, !dbg !75, !tbaa !55
  %20 = ptrtoint ptr %17 to i64, !dbg !76
  %21 = ptrtoint ptr %18 to i64, !dbg !76
  %22 = sub i64 %20, %21, !dbg !76
  tail call void @_ZdlPvm(ptr noundef nonnull %18, i64 noundef %22) #9, !dbg !81
  ret double %19, !dbg !88
}

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nounwind
declare !dbg !89 void @_Z4fillPdi(ptr noundef captures(none), i32 noundef) local_unnamed_addr #1

; Function Attrs: noreturn
declare void @_ZSt20__throw_length_errorPKc(ptr noundef) local_unnamed_addr #2

; Function Attrs: nobuiltin allocsize(0)
declare !dbg !90 noundef nonnull ptr @_Znwm(i64 noundef) local_unnamed_addr #3

; Function Attrs: nobuiltin nounwind
declare !dbg !92 void @_ZdlPvm(ptr noundef, i64 noundef) local_unnamed_addr #4

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #5

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { noreturn "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nobuiltin allocsize(0) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nobuiltin nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #6 = { noreturn }
attributes #7 = { builtin allocsize(0) }
attributes #8 = { nounwind }
attributes #9 = { builtin nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "size-known-at-run-time.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "73028bc9da97b28ccd8868bb1eb1ed82")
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
!12 = !{!"Simple C++ TBAA"}
!13 = distinct !DISubprogram(name: "first", scope: !1, file: !1, line: 6, type: !14, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !DILocation(line: 7, column: 25, scope: !13)
!17 = !DILocation(line: 1904, column: 10, scope: !18, inlinedAt: !20, atomGroup: 1, atomRank: 2)
!18 = distinct !DISubprogram(name: "_S_check_init_len", scope: !19, file: !19, line: 1902, type: !14, scopeLine: 1903, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!19 = !DIFile(filename: "/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/bits/stl_vector.h", directory: "", checksumkind: CSK_MD5, checksum: "8db44c3d22440641ac1ba040d9370a58")
!20 = distinct !DILocation(line: 552, column: 15, scope: !21, inlinedAt: !22)
!21 = distinct !DISubprogram(name: "vector", scope: !19, file: !19, line: 551, type: !14, scopeLine: 553, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!22 = distinct !DILocation(line: 7, column: 23, scope: !13)
!23 = !DILocation(line: 1904, column: 6, scope: !18, inlinedAt: !20, atomGroup: 1, atomRank: 1)
!24 = !DILocation(line: 1905, column: 4, scope: !18, inlinedAt: !20)
!25 = !DILocation(line: 378, column: 13, scope: !26, inlinedAt: !27, atomGroup: 2, atomRank: 2)
!26 = distinct !DISubprogram(name: "_M_allocate", scope: !19, file: !19, line: 375, type: !14, scopeLine: 376, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!27 = distinct !DILocation(line: 395, column: 33, scope: !28, inlinedAt: !29)
!28 = distinct !DISubprogram(name: "_M_create_storage", scope: !19, file: !19, line: 393, type: !14, scopeLine: 394, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!29 = distinct !DILocation(line: 332, column: 9, scope: !30, inlinedAt: !31)
!30 = distinct !DISubprogram(name: "_Vector_base", scope: !19, file: !19, line: 330, type: !14, scopeLine: 332, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!31 = distinct !DILocation(line: 552, column: 9, scope: !21, inlinedAt: !22)
!32 = !DILocation(line: 378, column: 9, scope: !26, inlinedAt: !27, atomGroup: 2, atomRank: 1)
!33 = !DILocation(line: 137, column: 53, scope: !34, inlinedAt: !36)
!34 = distinct !DISubprogram(name: "allocate", scope: !35, file: !35, line: 112, type: !14, scopeLine: 113, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!35 = !DIFile(filename: "/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/bits/new_allocator.h", directory: "", checksumkind: CSK_MD5, checksum: "6b069d101319ece6de3732b658fb1d77")
!36 = distinct !DILocation(line: 464, column: 20, scope: !37, inlinedAt: !39)
!37 = distinct !DISubprogram(name: "allocate", scope: !38, file: !38, line: 463, type: !14, scopeLine: 464, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!38 = !DIFile(filename: "/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/bits/alloc_traits.h", directory: "", checksumkind: CSK_MD5, checksum: "fd441eaab0a8965f7012f98a3edcbb86")
!39 = distinct !DILocation(line: 378, column: 20, scope: !26, inlinedAt: !27)
!40 = !DILocation(line: 137, column: 27, scope: !34, inlinedAt: !36, atomGroup: 3, atomRank: 2)
!41 = !DILocation(line: 397, column: 59, scope: !28, inlinedAt: !29, atomGroup: 3, atomRank: 2)
!42 = !DILocation(line: 119, column: 7, scope: !43, inlinedAt: !45)
!43 = distinct !DISubprogram(name: "_Construct<double>", scope: !44, file: !44, line: 109, type: !14, scopeLine: 110, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!44 = !DIFile(filename: "/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/bits/stl_construct.h", directory: "", checksumkind: CSK_MD5, checksum: "ceba413818ae9b0f6742666be9b2ed67")
!45 = distinct !DILocation(line: 661, column: 8, scope: !46, inlinedAt: !48)
!46 = distinct !DISubprogram(name: "__uninit_default_n<double *, unsigned long>", scope: !47, file: !47, line: 655, type: !14, scopeLine: 656, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!47 = !DIFile(filename: "/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/bits/stl_uninitialized.h", directory: "", checksumkind: CSK_MD5, checksum: "76b804c7705a952d454f754eea890c01")
!48 = distinct !DILocation(line: 699, column: 14, scope: !49, inlinedAt: !50)
!49 = distinct !DISubprogram(name: "__uninitialized_default_n<double *, unsigned long>", scope: !47, file: !47, line: 691, type: !14, scopeLine: 692, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!50 = distinct !DILocation(line: 766, column: 14, scope: !51, inlinedAt: !52)
!51 = distinct !DISubprogram(name: "__uninitialized_default_n_a<double *, unsigned long, double>", scope: !47, file: !47, line: 764, type: !14, scopeLine: 766, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!52 = distinct !DILocation(line: 1713, column: 4, scope: !53, inlinedAt: !54)
!53 = distinct !DISubprogram(name: "_M_default_initialize", scope: !19, file: !19, line: 1710, type: !14, scopeLine: 1711, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!54 = distinct !DILocation(line: 553, column: 9, scope: !21, inlinedAt: !22)
!55 = !{!56, !56, i64 0}
!56 = !{!"double", !11, i64 0}
!57 = !DILocation(line: 663, column: 43, scope: !46, inlinedAt: !48)
!58 = !DILocation(line: 1114, column: 15, scope: !59, inlinedAt: !61, atomGroup: 1, atomRank: 2)
!59 = distinct !DISubprogram(name: "__fill_n_a<double *, unsigned long, double>", scope: !60, file: !60, line: 1108, type: !14, scopeLine: 1110, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!60 = !DIFile(filename: "/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/bits/stl_algobase.h", directory: "", checksumkind: CSK_MD5, checksum: "acd8696ab950544891c62593445fe486")
!61 = distinct !DILocation(line: 1148, column: 14, scope: !62, inlinedAt: !63)
!62 = distinct !DISubprogram(name: "fill_n<double *, unsigned long, double>", scope: !60, file: !60, line: 1143, type: !14, scopeLine: 1144, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!63 = distinct !DILocation(line: 663, column: 18, scope: !46, inlinedAt: !48)
!64 = !DILocation(line: 1114, column: 15, scope: !59, inlinedAt: !61, atomGroup: 1, atomRank: 1)
!65 = !DILocation(line: 662, column: 8, scope: !46, inlinedAt: !48, atomGroup: 3, atomRank: 2)
!66 = !DILocation(line: 1119, column: 38, scope: !59, inlinedAt: !61)
!67 = !DILocation(line: 922, column: 11, scope: !68, inlinedAt: !69, atomGroup: 4, atomRank: 1)
!68 = distinct !DISubprogram(name: "__fill_a1<double *, double>", scope: !60, file: !60, line: 917, type: !14, scopeLine: 919, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!69 = distinct !DILocation(line: 968, column: 7, scope: !70, inlinedAt: !71)
!70 = distinct !DISubprogram(name: "__fill_a<double *, double>", scope: !60, file: !60, line: 967, type: !14, scopeLine: 968, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!71 = distinct !DILocation(line: 1119, column: 7, scope: !59, inlinedAt: !61)
!72 = !DILocation(line: 665, column: 4, scope: !46, inlinedAt: !48, atomGroup: 5, atomRank: 1)
!73 = !DILocation(line: 0, scope: !28, inlinedAt: !29)
!74 = !DILocation(line: 8, column: 3, scope: !13)
!75 = !DILocation(line: 9, column: 10, scope: !13, atomGroup: 2, atomRank: 2)
!76 = !DILocation(line: 367, column: 35, scope: !77, inlinedAt: !78)
!77 = distinct !DISubprogram(name: "~_Vector_base", scope: !19, file: !19, line: 364, type: !14, scopeLine: 365, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!78 = distinct !DILocation(line: 733, column: 7, scope: !79, inlinedAt: !80)
!79 = distinct !DISubprogram(name: "~vector", scope: !19, file: !19, line: 728, type: !14, scopeLine: 729, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!80 = distinct !DILocation(line: 10, column: 1, scope: !13)
!81 = !DILocation(line: 158, column: 2, scope: !82, inlinedAt: !83)
!82 = distinct !DISubprogram(name: "deallocate", scope: !35, file: !35, line: 142, type: !14, scopeLine: 143, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!83 = distinct !DILocation(line: 496, column: 13, scope: !84, inlinedAt: !85)
!84 = distinct !DISubprogram(name: "deallocate", scope: !38, file: !38, line: 495, type: !14, scopeLine: 496, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!85 = distinct !DILocation(line: 387, column: 4, scope: !86, inlinedAt: !87)
!86 = distinct !DISubprogram(name: "_M_deallocate", scope: !19, file: !19, line: 383, type: !14, scopeLine: 384, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!87 = distinct !DILocation(line: 366, column: 2, scope: !77, inlinedAt: !78)
!88 = !DILocation(line: 10, column: 1, scope: !13, atomGroup: 2, atomRank: 1)
!89 = !DISubprogram(name: "fill", scope: !1, file: !1, line: 4, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!90 = !DISubprogram(name: "operator new", scope: !91, file: !91, line: 126, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!91 = !DIFile(filename: "/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/new", directory: "")
!92 = !DISubprogram(name: "operator delete", scope: !91, file: !91, line: 135, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
