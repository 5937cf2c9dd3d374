; ModuleID = 'counted.91b5121974190dcd-cgu.0'
source_filename = "counted.91b5121974190dcd-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; alloc::rc::Rc<T,A>::drop_slow
; Function Attrs: noinline nounwind nonlazybind uwtable
define void @"_ZN5alloc2rc15Rc$LT$T$C$A$GT$9drop_slow17h8b691702e57de0deE"(ptr noalias noundef readonly align 8 captures(none) dereferenceable(8) %self) unnamed_addr #0 personality ptr @rust_eh_personality !dbg !7 {
start:
  %_3 = load ptr, ptr %self, align 8, !dbg !14, !nonnull !13, !noundef !13
  %0 = icmp eq ptr %_3, inttoptr (i64 -1 to ptr), !dbg !15
  br i1 %0, label %"_ZN4core3ptr74drop_in_place$LT$alloc..rc..Weak$LT$u64$C$$RF$alloc..alloc..Global$GT$$GT$17h3872378999bfa2a5E.exit", label %bb7.i.i, !dbg !15

bb7.i.i:                                          ; preds = %start
  %_21.i.i = getelementptr inbounds nuw i8, ptr %_3, i64 8, !dbg !28
  %_26.i.i = load i64, ptr %_21.i.i, align 8, !dbg !30, !noundef !13
  %val.i.i = add i64 %_26.i.i, -1, !dbg !42
  store i64 %val.i.i, ptr %_21.i.i, align 8, !dbg !43
  %1 = icmp eq i64 %val.i.i, 0, !dbg !53
  br i1 %1, label %bb1.i.i, label %"_ZN4core3ptr74drop_in_place$LT$alloc..rc..Weak$LT$u64$C$$RF$alloc..alloc..Global$GT$$GT$17h3872378999bfa2a5E.exit", !dbg !53

bb1.i.i:                                          ; preds = %bb7.i.i
; call __rustc::__rust_dealloc
  tail call void @_RNvCsfLfy6EI15iL_7___rustc14___rust_dealloc(ptr noundef nonnull %_3, i64 noundef 24, i64 noundef 8) #7, !dbg !54
  br label %"_ZN4core3ptr74drop_in_place$LT$alloc..rc..Weak$LT$u64$C$$RF$alloc..alloc..Global$GT$$GT$17h3872378999bfa2a5E.exit", !dbg !72

"_ZN4core3ptr74drop_in_place$LT$alloc..rc..Weak$LT$u64$C$$RF$alloc..alloc..Global$GT$$GT$17h3872378999bfa2a5E.exit": ; preds = %start, %bb7.i.i, %bb1.i.i
  ret void, !dbg !73
}

; counted::twice
; Function Attrs: noinline nonlazybind uwtable
define noundef i64 @_ZN7counted5twice17h604a82dc72c6ab16E(i64 noundef %number, ptr noundef nonnull readonly captures(none) %show) unnamed_addr #1 personality ptr @rust_eh_personality !dbg !74 {
start:
  %second = alloca [8 x i8], align 8
  %first = alloca [8 x i8], align 8
; call __rustc::__rust_no_alloc_shim_is_unstable_v2
  tail call void @_RNvCsfLfy6EI15iL_7___rustc35___rust_no_alloc_shim_is_unstable_v2() #7, !dbg !77, !noalias !96
; call __rustc::__rust_alloc
  %0 = tail call noundef align 8 dereferenceable_or_null(24) ptr @_RNvCsfLfy6EI15iL_7___rustc12___rust_alloc(i64 noundef 24, i64 noundef 8) #7, !dbg !99, !noalias !96
  %1 = icmp eq ptr %0, null, !dbg !100
  br i1 %1, label %bb2.i, label %bb10, !dbg !101, !prof !102

bb2.i:                                            ; preds = %start
; call alloc::alloc::handle_alloc_error
  tail call void @_RNvNtCslNYArtu3iFV_5alloc5alloc18handle_alloc_error(i64 noundef 8, i64 noundef 24) #8, !dbg !103, !noalias !96
  unreachable, !dbg !103

bb10:                                             ; preds = %start
  %_10.sroa.4.0..sroa_idx = getelementptr inbounds nuw i8, ptr %0, i64 8, !dbg !104
  store i64 1, ptr %_10.sroa.4.0..sroa_idx, align 8, !dbg !104
  %_10.sroa.5.0..sroa_idx = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !104
  store i64 %number, ptr %_10.sroa.5.0..sroa_idx, align 8, !dbg !104
  call void @llvm.lifetime.start.p0(ptr nonnull %first), !dbg !106
  store ptr %0, ptr %first, align 8, !dbg !106
  call void @llvm.lifetime.start.p0(ptr nonnull %second), !dbg !107
  store i64 2, ptr %0, align 8, !dbg !109
  store ptr %0, ptr %second, align 8, !dbg !124
  invoke void %show(i64 noundef %number)
          to label %bb1 unwind label %cleanup, !dbg !127

cleanup:                                          ; preds = %bb10
  %2 = landingpad { ptr, i32 }
          cleanup
  %_8.i.i = load i64, ptr %0, align 8, !dbg !129, !noalias !141, !noundef !13
  %val.i.i = add i64 %_8.i.i, -1, !dbg !146
  store i64 %val.i.i, ptr %0, align 8, !dbg !147, !noalias !141
  %3 = icmp eq i64 %val.i.i, 0, !dbg !155
  br i1 %3, label %bb1.i.i, label %bb5, !dbg !155

bb1.i.i:                                          ; preds = %cleanup
; call alloc::rc::Rc<T,A>::drop_slow
  call void @"_ZN5alloc2rc15Rc$LT$T$C$A$GT$9drop_slow17h8b691702e57de0deE"(ptr noalias noundef nonnull readonly align 8 dereferenceable(8) %second) #9, !dbg !156
  %_8.i.i9.pre = load i64, ptr %0, align 8, !dbg !157, !noalias !163
  br label %bb5, !dbg !156

bb1:                                              ; preds = %bb10
  %_0 = load i64, ptr %_10.sroa.5.0..sroa_idx, align 8, !dbg !168, !noundef !13
  %_8.i.i4 = load i64, ptr %0, align 8, !dbg !169, !noalias !175, !noundef !13
  %val.i.i5 = add i64 %_8.i.i4, -1, !dbg !180
  store i64 %val.i.i5, ptr %0, align 8, !dbg !181, !noalias !175
  %4 = icmp eq i64 %val.i.i5, 0, !dbg !185
  br i1 %4, label %bb1.i.i6, label %bb2, !dbg !185

bb1.i.i6:                                         ; preds = %bb1
; call alloc::rc::Rc<T,A>::drop_slow
  call void @"_ZN5alloc2rc15Rc$LT$T$C$A$GT$9drop_slow17h8b691702e57de0deE"(ptr noalias noundef nonnull readonly align 8 dereferenceable(8) %second) #9, !dbg !186
  %_8.i.i14.pre = load i64, ptr %0, align 8, !dbg !187, !noalias !193
  br label %bb2, !dbg !186

bb5:                                              ; preds = %bb1.i.i, %cleanup
  %_8.i.i9 = phi i64 [ %_8.i.i9.pre, %bb1.i.i ], [ %val.i.i, %cleanup ], !dbg !157
  %val.i.i10 = add i64 %_8.i.i9, -1, !dbg !198
  store i64 %val.i.i10, ptr %0, align 8, !dbg !199, !noalias !163
  %5 = icmp eq i64 %val.i.i10, 0, !dbg !203
  br i1 %5, label %bb1.i.i11, label %bb6, !dbg !203

bb1.i.i11:                                        ; preds = %bb5
; call alloc::rc::Rc<T,A>::drop_slow
  call void @"_ZN5alloc2rc15Rc$LT$T$C$A$GT$9drop_slow17h8b691702e57de0deE"(ptr noalias noundef nonnull readonly align 8 dereferenceable(8) %first) #9, !dbg !204
  br label %bb6, !dbg !204

bb2:                                              ; preds = %bb1.i.i6, %bb1
  %_8.i.i14 = phi i64 [ %_8.i.i14.pre, %bb1.i.i6 ], [ %val.i.i5, %bb1 ], !dbg !187
  call void @llvm.lifetime.end.p0(ptr nonnull %second), !dbg !205
  %val.i.i15 = add i64 %_8.i.i14, -1, !dbg !206
  store i64 %val.i.i15, ptr %0, align 8, !dbg !207, !noalias !193
  %6 = icmp eq i64 %val.i.i15, 0, !dbg !211
  br i1 %6, label %bb1.i.i16, label %"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E.exit17", !dbg !211

bb1.i.i16:                                        ; preds = %bb2
; call alloc::rc::Rc<T,A>::drop_slow
  call void @"_ZN5alloc2rc15Rc$LT$T$C$A$GT$9drop_slow17h8b691702e57de0deE"(ptr noalias noundef nonnull readonly align 8 dereferenceable(8) %first) #9, !dbg !212
  br label %"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E.exit17", !dbg !212

"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E.exit17": ; preds = %bb2, %bb1.i.i16
  call void @llvm.lifetime.end.p0(ptr nonnull %first), !dbg !213
  ret i64 %_0, !dbg !214

bb6:                                              ; preds = %bb1.i.i11, %bb5
  resume { ptr, i32 } %2, !dbg !215
}

; __rustc::__rust_no_alloc_shim_is_unstable_v2
; Function Attrs: nounwind nonlazybind uwtable
declare void @_RNvCsfLfy6EI15iL_7___rustc35___rust_no_alloc_shim_is_unstable_v2() unnamed_addr #2

; __rustc::__rust_alloc
; Function Attrs: nounwind nonlazybind allockind("alloc,uninitialized,aligned") allocsize(0) uwtable
declare noalias noundef ptr @_RNvCsfLfy6EI15iL_7___rustc12___rust_alloc(i64 noundef, i64 allocalign noundef range(i64 1, -9223372036854775807)) unnamed_addr #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #4

; alloc::alloc::handle_alloc_error
; Function Attrs: cold minsize noreturn nonlazybind optsize uwtable
declare void @_RNvNtCslNYArtu3iFV_5alloc5alloc18handle_alloc_error(i64 noundef range(i64 1, -9223372036854775807), i64 noundef) unnamed_addr #5

; __rustc::__rust_dealloc
; Function Attrs: nounwind nonlazybind allockind("free") uwtable
declare void @_RNvCsfLfy6EI15iL_7___rustc14___rust_dealloc(ptr allocptr noundef captures(address), i64 noundef, i64 noundef range(i64 1, -9223372036854775807)) unnamed_addr #6

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #2

attributes #0 = { noinline nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { noinline nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { nounwind nonlazybind allockind("alloc,uninitialized,aligned") allocsize(0) uwtable "alloc-family"="__rust_alloc" "alloc-variant-zeroed"="_RNvCsfLfy6EI15iL_7___rustc19___rust_alloc_zeroed" "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { cold minsize noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #6 = { nounwind nonlazybind allockind("free") uwtable "alloc-family"="__rust_alloc" "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #7 = { nounwind }
attributes #8 = { noreturn }
attributes #9 = { noinline }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.dbg.cu = !{!5}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!5 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !6, producer: "clang LLVM (rustc version 1.95.0 (59807616e 2026-04-14))", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!6 = !DIFile(filename: "counted.rs/@/counted.91b5121974190dcd-cgu.0", directory: ".")
!7 = distinct !DISubprogram(name: "drop_slow<u64, alloc::alloc::Global>", linkageName: "_ZN5alloc2rc15Rc$LT$T$C$A$GT$9drop_slow17h8b691702e57de0deE", scope: !9, file: !8, line: 387, type: !12, scopeLine: 387, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!8 = !DIFile(filename: "library/alloc/src/rc.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "0917aa5538339846778cc2718c40797b")
!9 = !DINamespace(name: "Rc", scope: !10)
!10 = !DINamespace(name: "rc", scope: !11)
!11 = !DINamespace(name: "alloc", scope: null)
!12 = !DISubroutineType(types: !13)
!13 = !{}
!14 = !DILocation(line: 391, column: 33, scope: !7)
!15 = !DILocation(line: 3563, column: 12, scope: !16, inlinedAt: !18)
!16 = distinct !DISubprogram(name: "inner<u64, &alloc::alloc::Global>", linkageName: "_ZN5alloc2rc17Weak$LT$T$C$A$GT$5inner17hc50fd56686d6dd02E", scope: !17, file: !8, line: 3562, type: !12, scopeLine: 3562, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!17 = !DINamespace(name: "Weak", scope: !10)
!18 = distinct !DILocation(line: 3650, column: 47, scope: !19, inlinedAt: !22)
!19 = distinct !DILexicalBlock(scope: !20, file: !8, line: 3650, column: 55)
!20 = distinct !DISubprogram(name: "drop<u64, &alloc::alloc::Global>", linkageName: "_ZN70_$LT$alloc..rc..Weak$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17hfb3da99d2b13a7bcE", scope: !21, file: !8, line: 3649, type: !12, scopeLine: 3649, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!21 = !DINamespace(name: "{impl#77}", scope: !10)
!22 = distinct !DILocation(line: 805, column: 1, scope: !23, inlinedAt: !27)
!23 = distinct !DISubprogram(name: "drop_in_place<alloc::rc::Weak<u64, &alloc::alloc::Global>>", linkageName: "_ZN4core3ptr74drop_in_place$LT$alloc..rc..Weak$LT$u64$C$$RF$alloc..alloc..Global$GT$$GT$17h3872378999bfa2a5E", scope: !25, file: !24, line: 805, type: !12, scopeLine: 805, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!24 = !DIFile(filename: "library/core/src/ptr/mod.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "8f706ae0a0620120e6e931983ef127f1")
!25 = !DINamespace(name: "ptr", scope: !26)
!26 = !DINamespace(name: "core", scope: null)
!27 = distinct !DILocation(line: 398, column: 5, scope: !7)
!28 = !DILocation(line: 3571, column: 59, scope: !29, inlinedAt: !18)
!29 = distinct !DILexicalBlock(scope: !16, file: !8, line: 3570, column: 17)
!30 = !DILocation(line: 555, column: 18, scope: !31, inlinedAt: !35)
!31 = distinct !DISubprogram(name: "get<usize>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$3get17h2ab6219daf779ab2E", scope: !33, file: !32, line: 552, type: !12, scopeLine: 552, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!32 = !DIFile(filename: "library/core/src/cell.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "96404e804c6faf0fea9fa631bcb8d1d2")
!33 = !DINamespace(name: "Cell", scope: !34)
!34 = !DINamespace(name: "cell", scope: !26)
!35 = distinct !DILocation(line: 3764, column: 25, scope: !36, inlinedAt: !38)
!36 = distinct !DISubprogram(name: "weak<alloc::rc::WeakInner>", linkageName: "_ZN5alloc2rc10RcInnerPtr4weak17h21884c37af44fd3fE", scope: !37, file: !8, line: 3763, type: !12, scopeLine: 3763, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!37 = !DINamespace(name: "RcInnerPtr", scope: !10)
!38 = distinct !DILocation(line: 3792, column: 34, scope: !39, inlinedAt: !40)
!39 = distinct !DISubprogram(name: "dec_weak<alloc::rc::WeakInner>", linkageName: "_ZN5alloc2rc10RcInnerPtr8dec_weak17h9a3b93511a51ccd8E", scope: !37, file: !8, line: 3791, type: !12, scopeLine: 3791, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!40 = distinct !DILocation(line: 3652, column: 15, scope: !41, inlinedAt: !22)
!41 = distinct !DILexicalBlock(scope: !20, file: !8, line: 3650, column: 9)
!42 = !DILocation(line: 3792, column: 29, scope: !39, inlinedAt: !40)
!43 = !DILocation(line: 902, column: 49, scope: !44, inlinedAt: !48)
!44 = distinct !DILexicalBlock(scope: !46, file: !45, line: 901, column: 9)
!45 = !DIFile(filename: "library/core/src/mem/mod.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "6bca88b164013e73def192dcdbc80502")
!46 = distinct !DISubprogram(name: "replace<usize>", linkageName: "_ZN4core3mem7replace17h964fc3ebed86137cE", scope: !47, file: !45, line: 887, type: !12, scopeLine: 887, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!47 = !DINamespace(name: "mem", scope: !26)
!48 = distinct !DILocation(line: 513, column: 9, scope: !49, inlinedAt: !50)
!49 = distinct !DISubprogram(name: "replace<usize>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$7replace17h054e1065e26e1407E", scope: !33, file: !32, line: 510, type: !12, scopeLine: 510, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!50 = distinct !DILocation(line: 437, column: 14, scope: !51, inlinedAt: !52)
!51 = distinct !DISubprogram(name: "set<usize>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$3set17h039a0ff74adcab3fE", scope: !33, file: !32, line: 433, type: !12, scopeLine: 433, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!52 = distinct !DILocation(line: 3792, column: 25, scope: !39, inlinedAt: !40)
!53 = !DILocation(line: 3655, column: 12, scope: !41, inlinedAt: !22)
!54 = !DILocation(line: 115, column: 14, scope: !55, inlinedAt: !58)
!55 = distinct !DISubprogram(name: "dealloc", linkageName: "_RNvNtCslNYArtu3iFV_5alloc5alloc7dealloc", scope: !57, file: !56, line: 114, type: !12, scopeLine: 114, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!56 = !DIFile(filename: "library/alloc/src/alloc.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "57066d22da38e4b1f3bfd29f3d5ff5ae")
!57 = !DINamespace(name: "alloc", scope: !11)
!58 = distinct !DILocation(line: 209, column: 22, scope: !59, inlinedAt: !61)
!59 = distinct !DISubprogram(name: "deallocate_impl_runtime", linkageName: "_RNvMNtCslNYArtu3iFV_5alloc5allocNtB2_6Global23deallocate_impl_runtime", scope: !60, file: !56, line: 199, type: !12, scopeLine: 199, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!60 = !DINamespace(name: "Global", scope: !57)
!61 = distinct !DILocation(line: 324, column: 9, scope: !62, inlinedAt: !63)
!62 = distinct !DISubprogram(name: "deallocate_impl", linkageName: "_RNvMNtCslNYArtu3iFV_5alloc5allocNtB2_6Global15deallocate_impl", scope: !60, file: !56, line: 323, type: !12, scopeLine: 323, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!63 = distinct !DILocation(line: 442, column: 23, scope: !64, inlinedAt: !66)
!64 = distinct !DISubprogram(name: "deallocate", linkageName: "_RNvXs_NtCslNYArtu3iFV_5alloc5allocNtB4_6GlobalNtNtCsgEmfK2I1SDS_4core5alloc9Allocator10deallocate", scope: !65, file: !56, line: 440, type: !12, scopeLine: 440, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!65 = !DINamespace(name: "{impl#1}", scope: !57)
!66 = distinct !DILocation(line: 390, column: 27, scope: !67, inlinedAt: !71)
!67 = distinct !DISubprogram(name: "deallocate<alloc::alloc::Global>", linkageName: "_ZN48_$LT$$RF$A$u20$as$u20$core..alloc..Allocator$GT$10deallocate17h87c3be7ac8828fa2E", scope: !69, file: !68, line: 388, type: !12, scopeLine: 388, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!68 = !DIFile(filename: "library/core/src/alloc/mod.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "ef5fdd420c12591762e4494959e9e675")
!69 = !DINamespace(name: "{impl#2}", scope: !70)
!70 = !DINamespace(name: "alloc", scope: !26)
!71 = distinct !DILocation(line: 3657, column: 28, scope: !41, inlinedAt: !22)
!72 = !DILocation(line: 3655, column: 9, scope: !41, inlinedAt: !22)
!73 = !DILocation(line: 398, column: 6, scope: !7)
!74 = distinct !DISubprogram(name: "twice", linkageName: "_ZN7counted5twice17h604a82dc72c6ab16E", scope: !76, file: !75, line: 5, type: !12, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!75 = !DIFile(filename: "counted.rs", directory: ".", checksumkind: CSK_MD5, checksum: "3d830402048580971634db9ef352cd3e")
!76 = !DINamespace(name: "counted", scope: null)
!77 = !DILocation(line: 93, column: 9, scope: !78, inlinedAt: !79)
!78 = distinct !DISubprogram(name: "alloc", linkageName: "_RNvNtCslNYArtu3iFV_5alloc5alloc5alloc", scope: !57, file: !56, line: 89, type: !12, scopeLine: 89, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!79 = distinct !DILocation(line: 190, column: 73, scope: !80, inlinedAt: !82)
!80 = distinct !DILexicalBlock(scope: !81, file: !56, line: 189, column: 13)
!81 = distinct !DISubprogram(name: "alloc_impl_runtime", linkageName: "_RNvMNtCslNYArtu3iFV_5alloc5allocNtB2_6Global18alloc_impl_runtime", scope: !60, file: !56, line: 185, type: !12, scopeLine: 185, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!82 = distinct !DILocation(line: 312, column: 9, scope: !83, inlinedAt: !84)
!83 = distinct !DISubprogram(name: "alloc_impl", linkageName: "_RNvMNtCslNYArtu3iFV_5alloc5allocNtB2_6Global10alloc_impl", scope: !60, file: !56, line: 311, type: !12, scopeLine: 311, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!84 = distinct !DILocation(line: 429, column: 14, scope: !85, inlinedAt: !86)
!85 = distinct !DISubprogram(name: "allocate", linkageName: "_RNvXs_NtCslNYArtu3iFV_5alloc5allocNtB4_6GlobalNtNtCsgEmfK2I1SDS_4core5alloc9Allocator8allocate", scope: !65, file: !56, line: 428, type: !12, scopeLine: 428, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!86 = distinct !DILocation(line: 248, column: 18, scope: !87, inlinedAt: !90)
!87 = distinct !DISubprogram(name: "box_new_uninit", linkageName: "_RNvNtCslNYArtu3iFV_5alloc5boxed14box_new_uninit", scope: !89, file: !88, line: 247, type: !12, scopeLine: 247, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!88 = !DIFile(filename: "library/alloc/src/boxed.rs", directory: "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860", checksumkind: CSK_MD5, checksum: "c2c961396e00891ae9e97f5dc112a35a")
!89 = !DINamespace(name: "boxed", scope: !11)
!90 = distinct !DILocation(line: 286, column: 19, scope: !91, inlinedAt: !93)
!91 = distinct !DISubprogram(name: "new<alloc::rc::RcInner<u64>>", linkageName: "_ZN5alloc5boxed12Box$LT$T$GT$3new17hfd65e700036ce5bfE", scope: !92, file: !88, line: 284, type: !12, scopeLine: 284, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!92 = !DINamespace(name: "{impl#0}", scope: !89)
!93 = distinct !DILocation(line: 420, column: 27, scope: !94, inlinedAt: !95)
!94 = distinct !DISubprogram(name: "new<u64>", linkageName: "_ZN5alloc2rc11Rc$LT$T$GT$3new17h89a56b1616c00cbaE", scope: !9, file: !8, line: 413, type: !12, scopeLine: 413, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!95 = !DILocation(line: 6, column: 26, scope: !74)
!96 = !{!97}
!97 = distinct !{!97, !98, !"_ZN5alloc5boxed12Box$LT$T$GT$3new17hfd65e700036ce5bfE: %x"}
!98 = distinct !{!98, !"_ZN5alloc5boxed12Box$LT$T$GT$3new17hfd65e700036ce5bfE"}
!99 = !DILocation(line: 95, column: 9, scope: !78, inlinedAt: !79)
!100 = !DILocation(line: 248, column: 11, scope: !87, inlinedAt: !90)
!101 = !DILocation(line: 248, column: 5, scope: !87, inlinedAt: !90)
!102 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!103 = !DILocation(line: 250, column: 19, scope: !87, inlinedAt: !90)
!104 = !DILocation(line: 289, column: 56, scope: !105, inlinedAt: !93)
!105 = distinct !DILexicalBlock(scope: !91, file: !88, line: 286, column: 9)
!106 = !DILocation(line: 6, column: 13, scope: !74)
!107 = !DILocation(line: 7, column: 9, scope: !108)
!108 = distinct !DILexicalBlock(scope: !74, file: !75, line: 6, column: 2)
!109 = !DILocation(line: 902, column: 49, scope: !110, inlinedAt: !112)
!110 = distinct !DILexicalBlock(scope: !111, file: !45, line: 901, column: 9)
!111 = distinct !DISubprogram(name: "replace<usize>", linkageName: "_ZN4core3mem7replace17h964fc3ebed86137cE", scope: !47, file: !45, line: 887, type: !12, scopeLine: 887, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!112 = !DILocation(line: 513, column: 9, scope: !113, inlinedAt: !114)
!113 = distinct !DISubprogram(name: "replace<usize>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$7replace17h054e1065e26e1407E", scope: !33, file: !32, line: 510, type: !12, scopeLine: 510, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!114 = !DILocation(line: 437, column: 14, scope: !115, inlinedAt: !116)
!115 = distinct !DISubprogram(name: "set<usize>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$3set17h039a0ff74adcab3fE", scope: !33, file: !32, line: 433, type: !12, scopeLine: 433, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!116 = !DILocation(line: 3747, column: 27, scope: !117, inlinedAt: !120)
!117 = distinct !DILexicalBlock(scope: !118, file: !8, line: 3746, column: 9)
!118 = distinct !DILexicalBlock(scope: !119, file: !8, line: 3736, column: 9)
!119 = distinct !DISubprogram(name: "inc_strong<alloc::rc::RcInner<u64>>", linkageName: "_ZN5alloc2rc10RcInnerPtr10inc_strong17hf29796e5bebde2caE", scope: !37, file: !8, line: 3735, type: !12, scopeLine: 3735, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!120 = !DILocation(line: 2497, column: 26, scope: !121, inlinedAt: !123)
!121 = distinct !DISubprogram(name: "clone<u64, alloc::alloc::Global>", linkageName: "_ZN65_$LT$alloc..rc..Rc$LT$T$C$A$GT$$u20$as$u20$core..clone..Clone$GT$5clone17h4936fcbd9b0e7e32E", scope: !122, file: !8, line: 2495, type: !12, scopeLine: 2495, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!122 = !DINamespace(name: "{impl#36}", scope: !10)
!123 = !DILocation(line: 7, column: 24, scope: !108)
!124 = !DILocation(line: 377, column: 9, scope: !125, inlinedAt: !126)
!125 = distinct !DISubprogram(name: "from_inner_in<u64, alloc::alloc::Global>", linkageName: "_ZN5alloc2rc15Rc$LT$T$C$A$GT$13from_inner_in17hbaad68aa74b0593cE", scope: !9, file: !8, line: 376, type: !12, scopeLine: 376, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!126 = !DILocation(line: 2498, column: 13, scope: !121, inlinedAt: !123)
!127 = !DILocation(line: 8, column: 5, scope: !128)
!128 = distinct !DILexicalBlock(scope: !108, file: !75, line: 7, column: 5)
!129 = !DILocation(line: 555, column: 18, scope: !130, inlinedAt: !131)
!130 = distinct !DISubprogram(name: "get<usize>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$3get17h2ab6219daf779ab2E", scope: !33, file: !32, line: 552, type: !12, scopeLine: 552, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!131 = distinct !DILocation(line: 3731, column: 27, scope: !132, inlinedAt: !133)
!132 = distinct !DISubprogram(name: "strong<alloc::rc::RcInner<u64>>", linkageName: "_ZN5alloc2rc10RcInnerPtr6strong17hf27a0df858e4e8aaE", scope: !37, file: !8, line: 3730, type: !12, scopeLine: 3730, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!133 = distinct !DILocation(line: 3759, column: 36, scope: !134, inlinedAt: !135)
!134 = distinct !DISubprogram(name: "dec_strong<alloc::rc::RcInner<u64>>", linkageName: "_ZN5alloc2rc10RcInnerPtr10dec_strong17h1196aca2bcc000feE", scope: !37, file: !8, line: 3758, type: !12, scopeLine: 3758, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!135 = distinct !DILocation(line: 2470, column: 26, scope: !136, inlinedAt: !138)
!136 = distinct !DISubprogram(name: "drop<u64, alloc::alloc::Global>", linkageName: "_ZN68_$LT$alloc..rc..Rc$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h8c131774e90c75eeE", scope: !137, file: !8, line: 2468, type: !12, scopeLine: 2468, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!137 = !DINamespace(name: "{impl#35}", scope: !10)
!138 = distinct !DILocation(line: 805, column: 1, scope: !139, inlinedAt: !140)
!139 = distinct !DISubprogram(name: "drop_in_place<alloc::rc::Rc<u64, alloc::alloc::Global>>", linkageName: "_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E", scope: !25, file: !24, line: 805, type: !12, scopeLine: 805, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!140 = distinct !DILocation(line: 10, column: 1, scope: !108)
!141 = !{!142, !144}
!142 = distinct !{!142, !143, !"_ZN68_$LT$alloc..rc..Rc$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h8c131774e90c75eeE: %self"}
!143 = distinct !{!143, !"_ZN68_$LT$alloc..rc..Rc$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h8c131774e90c75eeE"}
!144 = distinct !{!144, !145, !"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E: %_1"}
!145 = distinct !{!145, !"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E"}
!146 = !DILocation(line: 3759, column: 31, scope: !134, inlinedAt: !135)
!147 = !DILocation(line: 902, column: 49, scope: !148, inlinedAt: !150)
!148 = distinct !DILexicalBlock(scope: !149, file: !45, line: 901, column: 9)
!149 = distinct !DISubprogram(name: "replace<usize>", linkageName: "_ZN4core3mem7replace17h964fc3ebed86137cE", scope: !47, file: !45, line: 887, type: !12, scopeLine: 887, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!150 = distinct !DILocation(line: 513, column: 9, scope: !151, inlinedAt: !152)
!151 = distinct !DISubprogram(name: "replace<usize>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$7replace17h054e1065e26e1407E", scope: !33, file: !32, line: 510, type: !12, scopeLine: 510, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!152 = distinct !DILocation(line: 437, column: 14, scope: !153, inlinedAt: !154)
!153 = distinct !DISubprogram(name: "set<usize>", linkageName: "_ZN4core4cell13Cell$LT$T$GT$3set17h039a0ff74adcab3fE", scope: !33, file: !32, line: 433, type: !12, scopeLine: 433, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !13)
!154 = distinct !DILocation(line: 3759, column: 27, scope: !134, inlinedAt: !135)
!155 = !DILocation(line: 2471, column: 16, scope: !136, inlinedAt: !138)
!156 = !DILocation(line: 2472, column: 22, scope: !136, inlinedAt: !138)
!157 = !DILocation(line: 555, column: 18, scope: !130, inlinedAt: !158)
!158 = distinct !DILocation(line: 3731, column: 27, scope: !132, inlinedAt: !159)
!159 = distinct !DILocation(line: 3759, column: 36, scope: !134, inlinedAt: !160)
!160 = distinct !DILocation(line: 2470, column: 26, scope: !136, inlinedAt: !161)
!161 = distinct !DILocation(line: 805, column: 1, scope: !139, inlinedAt: !162)
!162 = distinct !DILocation(line: 10, column: 1, scope: !74)
!163 = !{!164, !166}
!164 = distinct !{!164, !165, !"_ZN68_$LT$alloc..rc..Rc$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h8c131774e90c75eeE: %self"}
!165 = distinct !{!165, !"_ZN68_$LT$alloc..rc..Rc$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h8c131774e90c75eeE"}
!166 = distinct !{!166, !167, !"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E: %_1"}
!167 = distinct !{!167, !"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E"}
!168 = !DILocation(line: 9, column: 5, scope: !128)
!169 = !DILocation(line: 555, column: 18, scope: !130, inlinedAt: !170)
!170 = distinct !DILocation(line: 3731, column: 27, scope: !132, inlinedAt: !171)
!171 = distinct !DILocation(line: 3759, column: 36, scope: !134, inlinedAt: !172)
!172 = distinct !DILocation(line: 2470, column: 26, scope: !136, inlinedAt: !173)
!173 = distinct !DILocation(line: 805, column: 1, scope: !139, inlinedAt: !174)
!174 = distinct !DILocation(line: 10, column: 1, scope: !108)
!175 = !{!176, !178}
!176 = distinct !{!176, !177, !"_ZN68_$LT$alloc..rc..Rc$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h8c131774e90c75eeE: %self"}
!177 = distinct !{!177, !"_ZN68_$LT$alloc..rc..Rc$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h8c131774e90c75eeE"}
!178 = distinct !{!178, !179, !"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E: %_1"}
!179 = distinct !{!179, !"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E"}
!180 = !DILocation(line: 3759, column: 31, scope: !134, inlinedAt: !172)
!181 = !DILocation(line: 902, column: 49, scope: !148, inlinedAt: !182)
!182 = distinct !DILocation(line: 513, column: 9, scope: !151, inlinedAt: !183)
!183 = distinct !DILocation(line: 437, column: 14, scope: !153, inlinedAt: !184)
!184 = distinct !DILocation(line: 3759, column: 27, scope: !134, inlinedAt: !172)
!185 = !DILocation(line: 2471, column: 16, scope: !136, inlinedAt: !173)
!186 = !DILocation(line: 2472, column: 22, scope: !136, inlinedAt: !173)
!187 = !DILocation(line: 555, column: 18, scope: !130, inlinedAt: !188)
!188 = distinct !DILocation(line: 3731, column: 27, scope: !132, inlinedAt: !189)
!189 = distinct !DILocation(line: 3759, column: 36, scope: !134, inlinedAt: !190)
!190 = distinct !DILocation(line: 2470, column: 26, scope: !136, inlinedAt: !191)
!191 = distinct !DILocation(line: 805, column: 1, scope: !139, inlinedAt: !192)
!192 = distinct !DILocation(line: 10, column: 1, scope: !74)
!193 = !{!194, !196}
!194 = distinct !{!194, !195, !"_ZN68_$LT$alloc..rc..Rc$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h8c131774e90c75eeE: %self"}
!195 = distinct !{!195, !"_ZN68_$LT$alloc..rc..Rc$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h8c131774e90c75eeE"}
!196 = distinct !{!196, !197, !"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E: %_1"}
!197 = distinct !{!197, !"_ZN4core3ptr45drop_in_place$LT$alloc..rc..Rc$LT$u64$GT$$GT$17h44eb4fd51f11af74E"}
!198 = !DILocation(line: 3759, column: 31, scope: !134, inlinedAt: !160)
!199 = !DILocation(line: 902, column: 49, scope: !148, inlinedAt: !200)
!200 = distinct !DILocation(line: 513, column: 9, scope: !151, inlinedAt: !201)
!201 = distinct !DILocation(line: 437, column: 14, scope: !153, inlinedAt: !202)
!202 = distinct !DILocation(line: 3759, column: 27, scope: !134, inlinedAt: !160)
!203 = !DILocation(line: 2471, column: 16, scope: !136, inlinedAt: !161)
!204 = !DILocation(line: 2472, column: 22, scope: !136, inlinedAt: !161)
!205 = !DILocation(line: 10, column: 1, scope: !108)
!206 = !DILocation(line: 3759, column: 31, scope: !134, inlinedAt: !190)
!207 = !DILocation(line: 902, column: 49, scope: !148, inlinedAt: !208)
!208 = distinct !DILocation(line: 513, column: 9, scope: !151, inlinedAt: !209)
!209 = distinct !DILocation(line: 437, column: 14, scope: !153, inlinedAt: !210)
!210 = distinct !DILocation(line: 3759, column: 27, scope: !134, inlinedAt: !190)
!211 = !DILocation(line: 2471, column: 16, scope: !136, inlinedAt: !191)
!212 = !DILocation(line: 2472, column: 22, scope: !136, inlinedAt: !191)
!213 = !DILocation(line: 10, column: 1, scope: !74)
!214 = !DILocation(line: 10, column: 2, scope: !74)
!215 = !DILocation(line: 5, column: 1, scope: !74)
