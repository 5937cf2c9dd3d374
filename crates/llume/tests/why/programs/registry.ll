; ModuleID = 'registry.cpp'
source_filename = "registry.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%"struct.shop::Order" = type { i32 }

@_ZN4shop10last_orderE = dso_local global ptr null, align 8, !dbg !0

; Function Attrs: mustprogress nounwind uwtable
define dso_local void @_ZN4shop5auditERKNS_5OrderE(ptr noundef nonnull align 4 dereferenceable(4) %0) #0 !dbg !23 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8, !tbaa !29
    #dbg_declare(ptr %2, !28, !DIExpression(), !32)
  %3 = load ptr, ptr %2, align 8, !dbg !33, !tbaa !29, !nonnull !34, !align !35
  store ptr %3, ptr @_ZN4shop10last_orderE, align 8, !dbg !36, !tbaa !29
  ret void, !dbg !37
}

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @_ZN4shop8checkoutEi(i32 noundef %0) #1 !dbg !38 {
  %2 = alloca i32, align 4
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !19
    #dbg_declare(ptr %2, !42, !DIExpression(), !46)
  call void @llvm.lifetime.start.p0(ptr %3) #5, !dbg !47
    #dbg_declare(ptr %3, !43, !DIExpression(), !48)
  %5 = call noalias noundef nonnull ptr @_Znwm(i64 noundef 4) #6, !dbg !49, !heapallocsite !6
  %6 = getelementptr inbounds nuw %"struct.shop::Order", ptr %5, i32 0, i32 0, !dbg !50
  %7 = load i32, ptr %2, align 4, !dbg !51, !tbaa !19
  store i32 %7, ptr %6, align 4, !dbg !52, !tbaa !53
  store ptr %5, ptr %3, align 8, !dbg !55, !tbaa !29
  %8 = load ptr, ptr %3, align 8, !dbg !56, !tbaa !29
  call void @_ZN4shop5auditERKNS_5OrderE(ptr noundef nonnull align 4 dereferenceable(4) %8), !dbg !57
  call void @llvm.lifetime.start.p0(ptr %4) #5, !dbg !58
    #dbg_declare(ptr %4, !45, !DIExpression(), !59)
  %9 = load ptr, ptr %3, align 8, !dbg !60, !tbaa !29
  %10 = getelementptr inbounds nuw %"struct.shop::Order", ptr %9, i32 0, i32 0, !dbg !61
  %11 = load i32, ptr %10, align 4, !dbg !62, !tbaa !53
  store i32 %11, ptr %4, align 4, !dbg !63, !tbaa !19
  %12 = load ptr, ptr %3, align 8, !dbg !64, !tbaa !29
  %13 = icmp eq ptr %12, null, !dbg !65
  br i1 %13, label %15, label %14, !dbg !65

14:                                               ; preds = %1
  call void @_ZdlPvm(ptr noundef %12, i64 noundef 4) #7, !dbg !65
  br label %15, !dbg !65

15:                                               ; preds = %14, %1
  %16 = load i32, ptr %4, align 4, !dbg !66, !tbaa !19
  call void @llvm.lifetime.end.p0(ptr %4) #5, !dbg !67
  call void @llvm.lifetime.end.p0(ptr %3) #5, !dbg !67
  ret i32 %16, !dbg !68
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: nobuiltin allocsize(0)
declare !dbg !69 noundef nonnull ptr @_Znwm(i64 noundef) #3

; Function Attrs: nobuiltin nounwind
declare !dbg !74 void @_ZdlPvm(ptr noundef, i64 noundef) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

attributes #0 = { mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nobuiltin allocsize(0) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nobuiltin nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }
attributes #6 = { builtin allocsize(0) }
attributes #7 = { builtin nounwind }

!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!12, !13, !14, !15, !16, !17}
!llvm.ident = !{!18}
!llvm.errno.tbaa = !{!19}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "last_order", linkageName: "_ZN4shop10last_orderE", scope: !2, file: !3, line: 10, type: !4, isLocal: false, isDefinition: true)
!2 = !DINamespace(name: "shop", scope: null)
!3 = !DIFile(filename: "registry.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "b59b82f12d464047982bba5de820cec9")
!4 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!5 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !6)
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Order", scope: !2, file: !3, line: 6, size: 32, flags: DIFlagTypePassByValue, elements: !7, identifier: "_ZTSN4shop5OrderE")
!7 = !{!8}
!8 = !DIDerivedType(tag: DW_TAG_member, name: "price", scope: !6, file: !3, line: 7, baseType: !9, size: 32)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !11, splitDebugInlining: false, nameTableKind: None)
!11 = !{!0}
!12 = !{i32 7, !"Dwarf Version", i32 5}
!13 = !{i32 2, !"Debug Info Version", i32 3}
!14 = !{i32 1, !"wchar_size", i32 4}
!15 = !{i32 8, !"PIC Level", i32 2}
!16 = !{i32 7, !"PIE Level", i32 2}
!17 = !{i32 7, !"uwtable", i32 2}
!18 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!19 = !{!20, !20, i64 0}
!20 = !{!"int", !21, i64 0}
!21 = !{!"omnipotent char", !22, i64 0}
!22 = !{!"Simple C++ TBAA"}
!23 = distinct !DISubprogram(name: "audit", linkageName: "_ZN4shop5auditERKNS_5OrderE", scope: !2, file: !3, line: 12, type: !24, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !10, retainedNodes: !27, keyInstructions: true)
!24 = !DISubroutineType(types: !25)
!25 = !{null, !26}
!26 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !5, size: 64)
!27 = !{!28}
!28 = !DILocalVariable(name: "order", arg: 1, scope: !23, file: !3, line: 12, type: !26)
!29 = !{!30, !30, i64 0}
!30 = !{!"p1 _ZTSN4shop5OrderE", !31, i64 0}
!31 = !{!"any pointer", !21, i64 0}
!32 = !DILocation(line: 12, column: 25, scope: !23)
!33 = !DILocation(line: 13, column: 17, scope: !23, atomGroup: 1, atomRank: 2)
!34 = !{}
!35 = !{i64 4}
!36 = !DILocation(line: 13, column: 14, scope: !23, atomGroup: 1, atomRank: 1)
!37 = !DILocation(line: 14, column: 1, scope: !23, atomGroup: 2, atomRank: 1)
!38 = distinct !DISubprogram(name: "checkout", linkageName: "_ZN4shop8checkoutEi", scope: !2, file: !3, line: 16, type: !39, scopeLine: 16, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !10, retainedNodes: !41, keyInstructions: true)
!39 = !DISubroutineType(types: !40)
!40 = !{!9, !9}
!41 = !{!42, !43, !45}
!42 = !DILocalVariable(name: "price", arg: 1, scope: !38, file: !3, line: 16, type: !9)
!43 = !DILocalVariable(name: "order", scope: !38, file: !3, line: 17, type: !44)
!44 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!45 = !DILocalVariable(name: "total", scope: !38, file: !3, line: 19, type: !9)
!46 = !DILocation(line: 16, column: 18, scope: !38)
!47 = !DILocation(line: 17, column: 3, scope: !38)
!48 = !DILocation(line: 17, column: 10, scope: !38)
!49 = !DILocation(line: 17, column: 18, scope: !38, atomGroup: 1, atomRank: 2)
!50 = !DILocation(line: 17, column: 27, scope: !38)
!51 = !DILocation(line: 17, column: 28, scope: !38, atomGroup: 1, atomRank: 2)
!52 = !DILocation(line: 17, column: 27, scope: !38, atomGroup: 1, atomRank: 1)
!53 = !{!54, !20, i64 0}
!54 = !{!"_ZTSN4shop5OrderE", !20, i64 0}
!55 = !DILocation(line: 17, column: 10, scope: !38, atomGroup: 1, atomRank: 1)
!56 = !DILocation(line: 18, column: 10, scope: !38)
!57 = !DILocation(line: 18, column: 3, scope: !38)
!58 = !DILocation(line: 19, column: 3, scope: !38)
!59 = !DILocation(line: 19, column: 7, scope: !38)
!60 = !DILocation(line: 19, column: 15, scope: !38)
!61 = !DILocation(line: 19, column: 22, scope: !38)
!62 = !DILocation(line: 19, column: 22, scope: !38, atomGroup: 2, atomRank: 2)
!63 = !DILocation(line: 19, column: 7, scope: !38, atomGroup: 2, atomRank: 1)
!64 = !DILocation(line: 20, column: 10, scope: !38)
!65 = !DILocation(line: 20, column: 3, scope: !38)
!66 = !DILocation(line: 21, column: 10, scope: !38, atomGroup: 4, atomRank: 2)
!67 = !DILocation(line: 22, column: 1, scope: !38)
!68 = !DILocation(line: 21, column: 3, scope: !38, atomGroup: 4, atomRank: 1)
!69 = !DISubprogram(name: "operator new", linkageName: "_Znwm", scope: !3, file: !3, type: !70, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!70 = !DISubroutineType(types: !71)
!71 = !{!72, !73}
!72 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!73 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!74 = !DISubprogram(name: "operator delete", linkageName: "_ZdlPvm", scope: !3, file: !3, type: !75, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!75 = !DISubroutineType(types: !76)
!76 = !{null, !72, !73}
