; ModuleID = '<stdin>'
source_filename = "program.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Square = type <{ %struct.Shape, double, i8, [7 x i8] }>
%struct.Shape = type { ptr }

$_ZN5ShapeD2Ev = comdat any

$_ZNK6Square4areaEv = comdat any

$_ZN6SquareD0Ev = comdat any

$_ZTW5calls = comdat any

$_ZTV6Square = comdat any

$_ZTI6Square = comdat any

$_ZTS6Square = comdat any

$_ZTI5Shape = comdat any

$_ZTS5Shape = comdat any

@calls = dso_local thread_local global i32 0, align 4, !dbg !0
@_ZTIi = external constant ptr
@_ZTV6Square = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTI6Square, ptr @_ZNK6Square4areaEv, ptr @_ZN5ShapeD2Ev, ptr @_ZN6SquareD0Ev] }, comdat, align 8, !dbg !11
@_ZTI6Square = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTS6Square, ptr @_ZTI5Shape }, comdat, align 8
@_ZTVN10__cxxabiv120__si_class_type_infoE = external global [0 x ptr]
@_ZTS6Square = linkonce_odr dso_local constant [8 x i8] c"6Square\00", comdat, align 1
@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @_Z7measurePi(ptr noundef captures(none) %counter) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !58 {
entry:
  %values = alloca [40 x i32], align 16, !DIAssignID !70
    #dbg_assign(i1 poison, !64, !DIExpression(), !70, ptr %values, !DIExpression(), !71)
  %square = alloca %struct.Square, align 8, !DIAssignID !72
    #dbg_assign(i1 poison, !68, !DIExpression(), !72, ptr %square, !DIExpression(), !71)
    #dbg_value(ptr %counter, !63, !DIExpression(), !71)
  call void @llvm.lifetime.start.p0(ptr nonnull %values) #9, !dbg !73
  call void @llvm.lifetime.start.p0(ptr nonnull %square) #9, !dbg !74
    #dbg_value(ptr %square, !75, !DIExpression(), !83)
  store ptr getelementptr inbounds nuw inrange(-16, 24) (i8, ptr @_ZTV6Square, i64 16), ptr %square, align 8, !dbg !85, !tbaa !86, !DIAssignID !88
    #dbg_assign(ptr getelementptr inbounds nuw inrange(-16, 24) (i8, ptr @_ZTV6Square, i64 16), !68, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !88, ptr %square, !DIExpression(), !71)
  %side.i = getelementptr inbounds nuw i8, ptr %square, i64 8, !dbg !89
  store double 1.500000e+00, ptr %side.i, align 8, !dbg !90, !tbaa !91, !DIAssignID !96
    #dbg_assign(double 1.500000e+00, !68, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !96, ptr %side.i, !DIExpression(), !71)
  invoke void @_Z4fillPiR5Shape(ptr noundef nonnull %values, ptr noundef nonnull align 8 dereferenceable(8) %square)
          to label %try.cont unwind label %lpad, !dbg !97

lpad:                                             ; preds = %entry
  %0 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !99
  %1 = extractvalue { ptr, i32 } %0, 1, !dbg !99
  %2 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #9, !dbg !100
  %matches = icmp eq i32 %1, %2, !dbg !100
  br i1 %matches, label %catch, label %ehcleanup, !dbg !100

catch:                                            ; preds = %lpad
  %3 = extractvalue { ptr, i32 } %0, 0, !dbg !99
  %4 = call ptr @__cxa_begin_catch(ptr %3) #9, !dbg !100
  %5 = load i32, ptr %4, align 4, !dbg !101, !tbaa !54
    #dbg_value(i32 %5, !69, !DIExpression(), !71)
  call void @__cxa_end_catch() #9, !dbg !102
  br label %cleanup

try.cont:                                         ; preds = %entry
  %6 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @calls), !dbg !104
  %7 = load i32, ptr %6, align 4, !dbg !105, !tbaa !54
  %inc = add nsw i32 %7, 1, !dbg !106
  store i32 %inc, ptr %6, align 4, !dbg !107, !tbaa !54
  %8 = atomicrmw add ptr %counter, i32 %inc acq_rel, align 4, !dbg !108
    #dbg_value(ptr %values, !109, !DIExpression(), !127)
    #dbg_value(i32 0, !117, !DIExpression(), !127)
    #dbg_value(ptr %values, !118, !DIExpression(), !129)
    #dbg_value(ptr %values, !120, !DIExpression(), !129)
    #dbg_value(ptr %values, !122, !DIExpression(DW_OP_plus_uconst, 160, DW_OP_stack_value), !129)
    #dbg_value(!DIArgList(ptr %values, i64 0), !120, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !129)
  br label %for.body.i, !dbg !130

for.body.i:                                       ; preds = %for.body.i, %try.cont
  %total.07.i = phi i32 [ 0, %try.cont ], [ %add.i, %for.body.i ]
  %__begin0.0.idx6.i = phi i64 [ 0, %try.cont ], [ %__begin0.0.add.i, %for.body.i ]
    #dbg_value(i32 %total.07.i, !117, !DIExpression(), !127)
    #dbg_value(!DIArgList(ptr %values, i64 %__begin0.0.idx6.i), !120, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !129)
  %__begin0.0.ptr.i = getelementptr inbounds nuw i8, ptr %values, i64 %__begin0.0.idx6.i, !dbg !131
    #dbg_value(ptr %__begin0.0.ptr.i, !120, !DIExpression(), !129)
  %9 = load i32, ptr %__begin0.0.ptr.i, align 4, !dbg !132, !tbaa !54
    #dbg_value(i32 %9, !123, !DIExpression(), !133)
  %add.i = add nsw i32 %9, %total.07.i, !dbg !134
    #dbg_value(i32 %add.i, !117, !DIExpression(), !127)
  %__begin0.0.add.i = add nuw nsw i64 %__begin0.0.idx6.i, 4, !dbg !135
    #dbg_value(!DIArgList(ptr %values, i64 %__begin0.0.add.i), !120, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !129)
  %cmp.not.i = icmp eq i64 %__begin0.0.add.i, 160, !dbg !131
  br i1 %cmp.not.i, label %cleanup, label %for.body.i, !dbg !136, !llvm.loop !137

cleanup:                                          ; preds = %for.body.i, %catch
  %retval.0 = phi i32 [ %5, %catch ], [ %add.i, %for.body.i ], !dbg !71
  call void @llvm.lifetime.end.p0(ptr nonnull %square) #9, !dbg !141
  call void @llvm.lifetime.end.p0(ptr nonnull %values) #9, !dbg !141
  ret i32 %retval.0, !dbg !142

ehcleanup:                                        ; preds = %lpad
  call void @llvm.lifetime.end.p0(ptr nonnull %square) #9, !dbg !141
  call void @llvm.lifetime.end.p0(ptr nonnull %values) #9, !dbg !141
  resume { ptr, i32 } %0, !dbg !141
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare !dbg !143 void @_Z4fillPiR5Shape(ptr noundef, ptr noundef nonnull align 8 dereferenceable(8)) local_unnamed_addr #2

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #3

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #4

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #5 comdat align 2 !dbg !147 {
entry:
    #dbg_value(ptr %this, !149, !DIExpression(), !151)
  ret void, !dbg !152
}

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef double @_ZNK6Square4areaEv(ptr noundef nonnull align 8 dereferenceable(24) %this) unnamed_addr #5 comdat align 2 !dbg !153 {
entry:
    #dbg_value(ptr %this, !155, !DIExpression(), !157)
  %side = getelementptr inbounds nuw i8, ptr %this, i64 8, !dbg !158
  %0 = load double, ptr %side, align 8, !dbg !158, !tbaa !91
  %mul = fmul double %0, %0, !dbg !159
  ret double %mul, !dbg !160
}

; Function Attrs: inlinehint mustprogress nounwind uwtable
define linkonce_odr dso_local void @_ZN6SquareD0Ev(ptr noundef nonnull align 8 dereferenceable(24) %this) unnamed_addr #6 comdat align 2 !dbg !161 {
entry:
    #dbg_value(ptr %this, !164, !DIExpression(), !165)
  tail call void @_ZdlPvm(ptr noundef %this, i64 noundef 24) #10, !dbg !166
  ret void, !dbg !167
}

; Function Attrs: nobuiltin nounwind
declare !dbg !168 void @_ZdlPvm(ptr noundef, i64 noundef) local_unnamed_addr #7

; Function Attrs: uwtable
define weak_odr hidden noundef ptr @_ZTW5calls() local_unnamed_addr #8 comdat {
  %1 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @calls)
  ret ptr %1
}

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind memory(none) }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { inlinehint mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nobuiltin nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { uwtable "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #9 = { nounwind }
attributes #10 = { builtin nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!46, !47, !48, !49, !50, !51, !52}
!llvm.ident = !{!53}
!llvm.errno.tbaa = !{!54}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "calls", scope: !2, file: !3, line: 18, type: !25, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !10, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "program.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "f75b7794a5c87794164a1955c482fc70")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Unit", file: !3, line: 2, baseType: !6, size: 64, flags: DIFlagEnumClass, elements: !7, identifier: "_ZTS4Unit")
!6 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!7 = !{!8, !9}
!8 = !DIEnumerator(name: "Metre", value: 0, isUnsigned: true)
!9 = !DIEnumerator(name: "Last", value: 18446744073709551615, isUnsigned: true)
!10 = !{!0, !11, !43}
!11 = !DIGlobalVariableExpression(var: !12, expr: !DIExpression())
!12 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV6Square", scope: !2, file: !3, type: !13, isLocal: false, isDefinition: true, declaration: !14, align: 64)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!14 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !15, file: !3, baseType: !13, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!15 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Square", file: !3, line: 7, size: 192, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !16, vtableHolder: !18, identifier: "_ZTS6Square")
!16 = !{!17, !36, !37, !38}
!17 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !15, baseType: !18, extraData: i32 0)
!18 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !3, line: 3, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !19, vtableHolder: !18, identifier: "_ZTS5Shape")
!19 = !{!20, !26, !32}
!20 = !DIDerivedType(tag: DW_TAG_member, name: "_vptr$Shape", scope: !3, file: !3, baseType: !21, size: 64, flags: DIFlagArtificial)
!21 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !22, size: 64)
!22 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "__vtbl_ptr_type", baseType: !23, size: 64)
!23 = !DISubroutineType(types: !24)
!24 = !{!25}
!25 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!26 = !DISubprogram(name: "area", linkageName: "_ZNK5Shape4areaEv", scope: !18, file: !3, line: 4, type: !27, scopeLine: 4, containingType: !18, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagPureVirtual | DISPFlagOptimized)
!27 = !DISubroutineType(types: !28)
!28 = !{!29, !30}
!29 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!30 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !31, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!31 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !18)
!32 = !DISubprogram(name: "~Shape", linkageName: "_ZN5ShapeD4Ev", scope: !18, file: !3, line: 5, type: !33, scopeLine: 5, containingType: !18, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!33 = !DISubroutineType(types: !34)
!34 = !{null, !35}
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!36 = !DIDerivedType(tag: DW_TAG_member, name: "side", scope: !15, file: !3, line: 8, baseType: !29, size: 64, offset: 64)
!37 = !DIDerivedType(tag: DW_TAG_member, name: "unit", scope: !15, file: !3, line: 9, baseType: !5, size: 2, offset: 128, flags: DIFlagBitField, extraData: i64 128)
!38 = !DISubprogram(name: "area", linkageName: "_ZNK6Square4areaEv", scope: !15, file: !3, line: 10, type: !39, scopeLine: 10, containingType: !15, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!39 = !DISubroutineType(types: !40)
!40 = !{!29, !41}
!41 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !42, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!42 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !15)
!43 = !DIGlobalVariableExpression(var: !44, expr: !DIExpression())
!44 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV5Shape", scope: !2, file: !3, type: !13, isLocal: false, isDefinition: true, declaration: !45, align: 64)
!45 = !DIDerivedType(tag: DW_TAG_variable, name: "_vtable$", scope: !18, file: !3, baseType: !13, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!46 = !{i32 7, !"Dwarf Version", i32 5}
!47 = !{i32 2, !"Debug Info Version", i32 3}
!48 = !{i32 1, !"wchar_size", i32 4}
!49 = !{i32 8, !"PIC Level", i32 2}
!50 = !{i32 7, !"PIE Level", i32 2}
!51 = !{i32 7, !"uwtable", i32 2}
!52 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!53 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!54 = !{!55, !55, i64 0}
!55 = !{!"int", !56, i64 0}
!56 = !{!"omnipotent char", !57, i64 0}
!57 = !{!"Simple C++ TBAA"}
!58 = distinct !DISubprogram(name: "measure", linkageName: "_Z7measurePi", scope: !3, file: !3, line: 19, type: !59, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !62, keyInstructions: true)
!59 = !DISubroutineType(types: !60)
!60 = !{!25, !61}
!61 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64)
!62 = !{!63, !64, !68, !69}
!63 = !DILocalVariable(name: "counter", arg: 1, scope: !58, file: !3, line: 19, type: !61)
!64 = !DILocalVariable(name: "values", scope: !58, file: !3, line: 20, type: !65)
!65 = !DICompositeType(tag: DW_TAG_array_type, baseType: !25, size: 1280, elements: !66)
!66 = !{!67}
!67 = !DISubrange(count: 40)
!68 = !DILocalVariable(name: "square", scope: !58, file: !3, line: 21, type: !15)
!69 = !DILocalVariable(name: "code", scope: !58, file: !3, line: 24, type: !25)
!70 = distinct !DIAssignID()
!71 = !DILocation(line: 0, scope: !58)
!72 = distinct !DIAssignID()
!73 = !DILocation(line: 20, column: 3, scope: !58)
!74 = !DILocation(line: 21, column: 3, scope: !58)
!75 = !DILocalVariable(name: "this", arg: 1, scope: !76, type: !82, flags: DIFlagArtificial | DIFlagObjectPointer)
!76 = distinct !DISubprogram(name: "Square", linkageName: "_ZN6SquareC2Ev", scope: !15, file: !3, line: 7, type: !77, scopeLine: 7, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !80, retainedNodes: !81, keyInstructions: true)
!77 = !DISubroutineType(types: !78)
!78 = !{null, !79}
!79 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!80 = !DISubprogram(name: "Square", linkageName: "_ZN6SquareC4Ev", scope: !15, type: !77, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!81 = !{!75}
!82 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64)
!83 = !DILocation(line: 0, scope: !76, inlinedAt: !84)
!84 = distinct !DILocation(line: 21, column: 10, scope: !58)
!85 = !DILocation(line: 7, column: 8, scope: !76, inlinedAt: !84)
!86 = !{!87, !87, i64 0}
!87 = !{!"vtable pointer", !57, i64 0}
!88 = distinct !DIAssignID()
!89 = !DILocation(line: 8, column: 10, scope: !76, inlinedAt: !84)
!90 = !DILocation(line: 8, column: 10, scope: !76, inlinedAt: !84, atomGroup: 1, atomRank: 1)
!91 = !{!92, !94, i64 8}
!92 = !{!"_ZTS6Square", !93, i64 0, !94, i64 8, !95, i64 16}
!93 = !{!"_ZTS5Shape"}
!94 = !{!"double", !56, i64 0}
!95 = !{!"_ZTS4Unit", !56, i64 0}
!96 = distinct !DIAssignID()
!97 = !DILocation(line: 23, column: 5, scope: !98)
!98 = distinct !DILexicalBlock(scope: !58, file: !3, line: 22, column: 7)
!99 = !DILocation(line: 29, column: 1, scope: !98)
!100 = !DILocation(line: 24, column: 3, scope: !98)
!101 = !DILocation(line: 24, column: 3, scope: !98, atomGroup: 1, atomRank: 2)
!102 = !DILocation(line: 26, column: 3, scope: !103)
!103 = distinct !DILexicalBlock(scope: !58, file: !3, line: 24, column: 22)
!104 = !DILocation(line: 27, column: 33, scope: !58)
!105 = !DILocation(line: 27, column: 31, scope: !58)
!106 = !DILocation(line: 27, column: 31, scope: !58, atomGroup: 3, atomRank: 2)
!107 = !DILocation(line: 27, column: 31, scope: !58, atomGroup: 4, atomRank: 1)
!108 = !DILocation(line: 27, column: 3, scope: !58, atomGroup: 3, atomRank: 2)
!109 = !DILocalVariable(name: "values", arg: 1, scope: !110, file: !3, line: 12, type: !113)
!110 = distinct !DISubprogram(name: "sum<40>", linkageName: "_Z3sumILi40EEiRAT__Ki", scope: !3, file: !3, line: 12, type: !111, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !125, retainedNodes: !116, keyInstructions: true)
!111 = !DISubroutineType(types: !112)
!112 = !{!25, !113}
!113 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !114, size: 64)
!114 = !DICompositeType(tag: DW_TAG_array_type, baseType: !115, size: 1280, elements: !66)
!115 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !25)
!116 = !{!109, !117, !118, !120, !122, !123}
!117 = !DILocalVariable(name: "total", scope: !110, file: !3, line: 13, type: !25)
!118 = !DILocalVariable(name: "__range1", scope: !119, type: !113, flags: DIFlagArtificial)
!119 = distinct !DILexicalBlock(scope: !110, file: !3, line: 14, column: 3)
!120 = !DILocalVariable(name: "__begin0", scope: !119, type: !121, flags: DIFlagArtificial)
!121 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !115, size: 64)
!122 = !DILocalVariable(name: "__end0", scope: !119, type: !121, flags: DIFlagArtificial)
!123 = !DILocalVariable(name: "value", scope: !124, file: !3, line: 14, type: !25)
!124 = distinct !DILexicalBlock(scope: !119, file: !3, line: 14, column: 3)
!125 = !{!126}
!126 = !DITemplateValueParameter(name: "N", type: !25, value: i32 40)
!127 = !DILocation(line: 0, scope: !110, inlinedAt: !128)
!128 = distinct !DILocation(line: 28, column: 10, scope: !58)
!129 = !DILocation(line: 0, scope: !119, inlinedAt: !128)
!130 = !DILocation(line: 14, column: 18, scope: !119, inlinedAt: !128, atomGroup: 14, atomRank: 1)
!131 = !DILocation(line: 14, column: 18, scope: !119, inlinedAt: !128, atomGroup: 5, atomRank: 1)
!132 = !DILocation(line: 14, column: 18, scope: !124, inlinedAt: !128, atomGroup: 7, atomRank: 2)
!133 = !DILocation(line: 0, scope: !124, inlinedAt: !128)
!134 = !DILocation(line: 14, column: 34, scope: !124, inlinedAt: !128, atomGroup: 8, atomRank: 2)
!135 = !DILocation(line: 14, column: 18, scope: !119, inlinedAt: !128, atomGroup: 9, atomRank: 2)
!136 = !DILocation(line: 14, column: 18, scope: !119, inlinedAt: !128, atomGroup: 6, atomRank: 1)
!137 = distinct !{!137, !138, !139, !140}
!138 = !DILocation(line: 14, column: 3, scope: !119, inlinedAt: !128)
!139 = !DILocation(line: 14, column: 37, scope: !119, inlinedAt: !128)
!140 = !{!"llvm.loop.unroll.disable"}
!141 = !DILocation(line: 29, column: 1, scope: !58)
!142 = !DILocation(line: 29, column: 1, scope: !58, atomGroup: 6, atomRank: 1)
!143 = !DISubprogram(name: "fill", linkageName: "_Z4fillPiR5Shape", scope: !3, file: !3, line: 17, type: !144, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!144 = !DISubroutineType(types: !145)
!145 = !{null, !61, !146}
!146 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !18, size: 64)
!147 = distinct !DISubprogram(name: "~Shape", linkageName: "_ZN5ShapeD2Ev", scope: !18, file: !3, line: 5, type: !33, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !32, retainedNodes: !148, keyInstructions: true)
!148 = !{!149}
!149 = !DILocalVariable(name: "this", arg: 1, scope: !147, type: !150, flags: DIFlagArtificial | DIFlagObjectPointer)
!150 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 64)
!151 = !DILocation(line: 0, scope: !147)
!152 = !DILocation(line: 5, column: 21, scope: !147, atomGroup: 1, atomRank: 1)
!153 = distinct !DISubprogram(name: "area", linkageName: "_ZNK6Square4areaEv", scope: !15, file: !3, line: 10, type: !39, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !38, retainedNodes: !154, keyInstructions: true)
!154 = !{!155}
!155 = !DILocalVariable(name: "this", arg: 1, scope: !153, type: !156, flags: DIFlagArtificial | DIFlagObjectPointer)
!156 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !42, size: 64)
!157 = !DILocation(line: 0, scope: !153)
!158 = !DILocation(line: 10, column: 41, scope: !153)
!159 = !DILocation(line: 10, column: 46, scope: !153, atomGroup: 1, atomRank: 2)
!160 = !DILocation(line: 10, column: 34, scope: !153, atomGroup: 1, atomRank: 1)
!161 = distinct !DISubprogram(name: "~Square", linkageName: "_ZN6SquareD0Ev", scope: !15, file: !3, line: 7, type: !77, scopeLine: 7, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !162, retainedNodes: !163, keyInstructions: true)
!162 = !DISubprogram(name: "~Square", linkageName: "_ZN6SquareD4Ev", scope: !15, type: !77, containingType: !15, virtualIndex: 0, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!163 = !{!164}
!164 = !DILocalVariable(name: "this", arg: 1, scope: !161, type: !82, flags: DIFlagArtificial | DIFlagObjectPointer)
!165 = !DILocation(line: 0, scope: !161)
!166 = !DILocation(line: 7, column: 8, scope: !161)
!167 = !DILocation(line: 7, column: 8, scope: !161, atomGroup: 1, atomRank: 1)
!168 = !DISubprogram(name: "operator delete", linkageName: "_ZdlPvm", scope: !3, file: !3, type: !169, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!169 = !DISubroutineType(types: !170)
!170 = !{null, !13, !6}
