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

$_ZTS6Square = comdat any

$_ZTS5Shape = comdat any

$_ZTI5Shape = comdat any

$_ZTI6Square = comdat any

@calls = dso_local thread_local global i32 0, align 4, !dbg !0
@_ZTIi = external constant ptr
@_ZTV6Square = linkonce_odr dso_local unnamed_addr constant { [5 x ptr] } { [5 x ptr] [ptr null, ptr @_ZTI6Square, ptr @_ZNK6Square4areaEv, ptr @_ZN5ShapeD2Ev, ptr @_ZN6SquareD0Ev] }, comdat, align 8
@_ZTVN10__cxxabiv120__si_class_type_infoE = external global [0 x ptr]
@_ZTS6Square = linkonce_odr dso_local constant [8 x i8] c"6Square\00", comdat, align 1
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@_ZTS5Shape = linkonce_odr dso_local constant [7 x i8] c"5Shape\00", comdat, align 1
@_ZTI5Shape = linkonce_odr dso_local constant { ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2), ptr @_ZTS5Shape }, comdat, align 8
@_ZTI6Square = linkonce_odr dso_local constant { ptr, ptr, ptr } { ptr getelementptr inbounds (ptr, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 2), ptr @_ZTS6Square, ptr @_ZTI5Shape }, comdat, align 8

; Function Attrs: mustprogress uwtable
define dso_local noundef i32 @_Z7measurePi(ptr noundef captures(none) %counter) local_unnamed_addr #0 personality ptr @__gxx_personality_v0 !dbg !20 {
entry:
  %values = alloca [40 x i32], align 16, !DIAssignID !59
    #dbg_assign(i1 undef, !26, !DIExpression(), !59, ptr %values, !DIExpression(), !60)
  %square = alloca %struct.Square, align 8, !DIAssignID !61
    #dbg_assign(i1 undef, !30, !DIExpression(), !61, ptr %square, !DIExpression(), !60)
    #dbg_value(ptr %counter, !25, !DIExpression(), !60)
  call void @llvm.lifetime.start.p0(ptr %values), !dbg !62
  call void @llvm.lifetime.start.p0(ptr %square), !dbg !63
    #dbg_value(ptr %square, !64, !DIExpression(), !72)
  store ptr getelementptr inbounds inrange(-16, 24) (i8, ptr @_ZTV6Square, i64 16), ptr %square, align 8, !dbg !74, !tbaa !75, !DIAssignID !78
    #dbg_assign(ptr getelementptr inbounds inrange(-16, 24) (i8, ptr @_ZTV6Square, i64 16), !30, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !78, ptr %square, !DIExpression(), !60)
  %side.i = getelementptr inbounds i8, ptr %square, i64 8, !dbg !79
  store double 1.500000e+00, ptr %side.i, align 8, !dbg !79, !tbaa !80, !DIAssignID !86
    #dbg_assign(double 1.500000e+00, !30, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !86, ptr %side.i, !DIExpression(), !60)
  invoke void @_Z4fillPiR5Shape(ptr noundef nonnull %values, ptr noundef nonnull align 8 dereferenceable(8) %square)
          to label %try.cont unwind label %lpad, !dbg !87

lpad:                                             ; preds = %entry
  %0 = landingpad { ptr, i32 }
          cleanup
          catch ptr @_ZTIi, !dbg !89
  %1 = extractvalue { ptr, i32 } %0, 1, !dbg !89
  %2 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @_ZTIi) #9, !dbg !90
  %matches = icmp eq i32 %1, %2, !dbg !90
  br i1 %matches, label %catch, label %ehcleanup, !dbg !90

catch:                                            ; preds = %lpad
  %3 = extractvalue { ptr, i32 } %0, 0, !dbg !89
  %4 = call ptr @__cxa_begin_catch(ptr %3) #9, !dbg !90
  %5 = load i32, ptr %4, align 4, !dbg !90, !tbaa !91
    #dbg_value(i32 %5, !58, !DIExpression(), !60)
  call void @__cxa_end_catch() #9, !dbg !93
  br label %cleanup

try.cont:                                         ; preds = %entry
  %6 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @calls), !dbg !95
  %7 = load i32, ptr %6, align 4, !dbg !96, !tbaa !91
  %inc = add nsw i32 %7, 1, !dbg !96
  store i32 %inc, ptr %6, align 4, !dbg !96, !tbaa !91
  %8 = atomicrmw add ptr %counter, i32 %inc acq_rel, align 4, !dbg !97
    #dbg_value(ptr %values, !98, !DIExpression(), !116)
    #dbg_value(i32 0, !106, !DIExpression(), !116)
    #dbg_value(ptr %values, !107, !DIExpression(), !118)
    #dbg_value(ptr %values, !109, !DIExpression(), !118)
    #dbg_value(ptr %values, !111, !DIExpression(DW_OP_plus_uconst, 160, DW_OP_stack_value), !118)
    #dbg_value(!DIArgList(ptr %values, i64 0), !109, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !118)
  br label %for.body.i, !dbg !119

for.body.i:                                       ; preds = %for.body.i, %try.cont
  %total.07.i = phi i32 [ 0, %try.cont ], [ %add.i, %for.body.i ]
  %__begin0.0.idx6.i = phi i64 [ 0, %try.cont ], [ %__begin0.0.add.i, %for.body.i ]
    #dbg_value(i32 %total.07.i, !106, !DIExpression(), !116)
    #dbg_value(!DIArgList(ptr %values, i64 %__begin0.0.idx6.i), !109, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !118)
  %__begin0.0.ptr.i = getelementptr inbounds i8, ptr %values, i64 %__begin0.0.idx6.i, !dbg !119
    #dbg_value(ptr %__begin0.0.ptr.i, !109, !DIExpression(), !118)
  %9 = load i32, ptr %__begin0.0.ptr.i, align 4, !dbg !120, !tbaa !91
    #dbg_value(i32 %9, !112, !DIExpression(), !121)
  %add.i = add nsw i32 %9, %total.07.i, !dbg !122
    #dbg_value(i32 %add.i, !106, !DIExpression(), !116)
  %__begin0.0.add.i = add nuw nsw i64 %__begin0.0.idx6.i, 4, !dbg !119
    #dbg_value(!DIArgList(ptr %values, i64 %__begin0.0.add.i), !109, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !118)
  %cmp.not.i = icmp eq i64 %__begin0.0.add.i, 160, !dbg !119
  br i1 %cmp.not.i, label %cleanup, label %for.body.i, !dbg !119, !llvm.loop !123

cleanup:                                          ; preds = %for.body.i, %catch
  %retval.0 = phi i32 [ %5, %catch ], [ %add.i, %for.body.i ], !dbg !60
  call void @llvm.lifetime.end.p0(ptr %square), !dbg !127
  call void @llvm.lifetime.end.p0(ptr %values), !dbg !127
  ret i32 %retval.0, !dbg !127

ehcleanup:                                        ; preds = %lpad
  call void @llvm.lifetime.end.p0(ptr %square), !dbg !127
  call void @llvm.lifetime.end.p0(ptr %values), !dbg !127
  resume { ptr, i32 } %0, !dbg !127
}

declare !dbg !128 void @_Z4fillPiR5Shape(ptr noundef, ptr noundef nonnull align 8 dereferenceable(8)) local_unnamed_addr #1

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #2

declare ptr @__cxa_begin_catch(ptr) local_unnamed_addr

declare void @__cxa_end_catch() local_unnamed_addr

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #3

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local void @_ZN5ShapeD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #4 comdat align 2 !dbg !132 {
entry:
    #dbg_value(ptr %this, !134, !DIExpression(), !136)
  ret void, !dbg !137
}

; Function Attrs: mustprogress nounwind uwtable
define linkonce_odr dso_local noundef double @_ZNK6Square4areaEv(ptr noundef nonnull align 8 dereferenceable(24) %this) unnamed_addr #4 comdat align 2 !dbg !138 {
entry:
    #dbg_value(ptr %this, !140, !DIExpression(), !142)
  %side = getelementptr inbounds i8, ptr %this, i64 8, !dbg !143
  %0 = load double, ptr %side, align 8, !dbg !143, !tbaa !80
  %mul = fmul double %0, %0, !dbg !144
  ret double %mul, !dbg !145
}

; Function Attrs: inlinehint mustprogress nounwind uwtable
define linkonce_odr dso_local void @_ZN6SquareD0Ev(ptr noundef nonnull align 8 dereferenceable(24) %this) unnamed_addr #5 comdat align 2 !dbg !146 {
entry:
    #dbg_value(ptr %this, !149, !DIExpression(), !150)
  tail call void @_ZdlPvm(ptr noundef %this, i64 noundef 24) #10, !dbg !151
  ret void, !dbg !151
}

; Function Attrs: nobuiltin nounwind
declare void @_ZdlPvm(ptr noundef, i64 noundef) local_unnamed_addr #6

; Function Attrs: uwtable
define weak_odr hidden noundef ptr @_ZTW5calls() local_unnamed_addr #7 comdat {
  %1 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @calls)
  ret ptr %1
}

declare void @llvm.lifetime.start.i64(i64)

declare void @llvm.lifetime.end.i64(i64)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #8

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #8

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind memory(none) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { inlinehint mustprogress nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nobuiltin nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { uwtable "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #9 = { nounwind }
attributes #10 = { builtin nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!12, !13, !14, !15, !16, !17, !18}
!llvm.ident = !{!19}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "calls", scope: !2, file: !3, line: 18, type: !11, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 19.1.7 (3~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !10, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "program.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "f75b7794a5c87794164a1955c482fc70")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Unit", file: !3, line: 2, baseType: !6, size: 64, flags: DIFlagEnumClass, elements: !7, identifier: "_ZTS4Unit")
!6 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!7 = !{!8, !9}
!8 = !DIEnumerator(name: "Metre", value: 0, isUnsigned: true)
!9 = !DIEnumerator(name: "Last", value: 18446744073709551615, isUnsigned: true)
!10 = !{!0}
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !{i32 7, !"Dwarf Version", i32 5}
!13 = !{i32 2, !"Debug Info Version", i32 3}
!14 = !{i32 1, !"wchar_size", i32 4}
!15 = !{i32 8, !"PIC Level", i32 2}
!16 = !{i32 7, !"PIE Level", i32 2}
!17 = !{i32 7, !"uwtable", i32 2}
!18 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!19 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!20 = distinct !DISubprogram(name: "measure", linkageName: "_Z7measurePi", scope: !3, file: !3, line: 19, type: !21, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !24)
!21 = !DISubroutineType(types: !22)
!22 = !{!11, !23}
!23 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64)
!24 = !{!25, !26, !30, !58}
!25 = !DILocalVariable(name: "counter", arg: 1, scope: !20, file: !3, line: 19, type: !23)
!26 = !DILocalVariable(name: "values", scope: !20, file: !3, line: 20, type: !27)
!27 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, size: 1280, elements: !28)
!28 = !{!29}
!29 = !DISubrange(count: 40)
!30 = !DILocalVariable(name: "square", scope: !20, file: !3, line: 21, type: !31)
!31 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Square", file: !3, line: 7, size: 192, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !32, vtableHolder: !34, identifier: "_ZTS6Square")
!32 = !{!33, !51, !52, !53}
!33 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !31, baseType: !34, extraData: i32 0)
!34 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !3, line: 3, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !35, vtableHolder: !34, identifier: "_ZTS5Shape")
!35 = !{!36, !41, !47}
!36 = !DIDerivedType(tag: DW_TAG_member, name: "_vptr$Shape", scope: !3, file: !3, baseType: !37, size: 64, flags: DIFlagArtificial)
!37 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !38, size: 64)
!38 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "__vtbl_ptr_type", baseType: !39, size: 64)
!39 = !DISubroutineType(types: !40)
!40 = !{!11}
!41 = !DISubprogram(name: "area", linkageName: "_ZNK5Shape4areaEv", scope: !34, file: !3, line: 4, type: !42, scopeLine: 4, containingType: !34, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagPureVirtual | DISPFlagOptimized)
!42 = !DISubroutineType(types: !43)
!43 = !{!44, !45}
!44 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!45 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !46, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!46 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !34)
!47 = !DISubprogram(name: "~Shape", scope: !34, file: !3, line: 5, type: !48, scopeLine: 5, containingType: !34, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!48 = !DISubroutineType(types: !49)
!49 = !{null, !50}
!50 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !34, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!51 = !DIDerivedType(tag: DW_TAG_member, name: "side", scope: !31, file: !3, line: 8, baseType: !44, size: 64, offset: 64)
!52 = !DIDerivedType(tag: DW_TAG_member, name: "unit", scope: !31, file: !3, line: 9, baseType: !5, size: 2, offset: 128, flags: DIFlagBitField, extraData: i64 128)
!53 = !DISubprogram(name: "area", linkageName: "_ZNK6Square4areaEv", scope: !31, file: !3, line: 10, type: !54, scopeLine: 10, containingType: !31, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!54 = !DISubroutineType(types: !55)
!55 = !{!44, !56}
!56 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !57, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!57 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !31)
!58 = !DILocalVariable(name: "code", scope: !20, file: !3, line: 24, type: !11)
!59 = distinct !DIAssignID()
!60 = !DILocation(line: 0, scope: !20)
!61 = distinct !DIAssignID()
!62 = !DILocation(line: 20, column: 3, scope: !20)
!63 = !DILocation(line: 21, column: 3, scope: !20)
!64 = !DILocalVariable(name: "this", arg: 1, scope: !65, type: !71, flags: DIFlagArtificial | DIFlagObjectPointer)
!65 = distinct !DISubprogram(name: "Square", linkageName: "_ZN6SquareC2Ev", scope: !31, file: !3, line: 7, type: !66, scopeLine: 7, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !69, retainedNodes: !70)
!66 = !DISubroutineType(types: !67)
!67 = !{null, !68}
!68 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !31, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!69 = !DISubprogram(name: "Square", scope: !31, type: !66, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!70 = !{!64}
!71 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !31, size: 64)
!72 = !DILocation(line: 0, scope: !65, inlinedAt: !73)
!73 = distinct !DILocation(line: 21, column: 10, scope: !20)
!74 = !DILocation(line: 7, column: 8, scope: !65, inlinedAt: !73)
!75 = !{!76, !76, i64 0}
!76 = !{!"vtable pointer", !77, i64 0}
!77 = !{!"Simple C++ TBAA"}
!78 = distinct !DIAssignID()
!79 = !DILocation(line: 8, column: 10, scope: !65, inlinedAt: !73)
!80 = !{!81, !83, i64 8}
!81 = !{!"_ZTS6Square", !82, i64 0, !83, i64 8, !85, i64 16}
!82 = !{!"_ZTS5Shape"}
!83 = !{!"double", !84, i64 0}
!84 = !{!"omnipotent char", !77, i64 0}
!85 = !{!"_ZTS4Unit", !84, i64 0}
!86 = distinct !DIAssignID()
!87 = !DILocation(line: 23, column: 5, scope: !88)
!88 = distinct !DILexicalBlock(scope: !20, file: !3, line: 22, column: 7)
!89 = !DILocation(line: 29, column: 1, scope: !88)
!90 = !DILocation(line: 24, column: 3, scope: !88)
!91 = !{!92, !92, i64 0}
!92 = !{!"int", !84, i64 0}
!93 = !DILocation(line: 26, column: 3, scope: !94)
!94 = distinct !DILexicalBlock(scope: !20, file: !3, line: 24, column: 22)
!95 = !DILocation(line: 27, column: 33, scope: !20)
!96 = !DILocation(line: 27, column: 31, scope: !20)
!97 = !DILocation(line: 27, column: 3, scope: !20)
!98 = !DILocalVariable(name: "values", arg: 1, scope: !99, file: !3, line: 12, type: !102)
!99 = distinct !DISubprogram(name: "sum<40>", linkageName: "_Z3sumILi40EEiRAT__Ki", scope: !3, file: !3, line: 12, type: !100, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !114, retainedNodes: !105)
!100 = !DISubroutineType(types: !101)
!101 = !{!11, !102}
!102 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !103, size: 64)
!103 = !DICompositeType(tag: DW_TAG_array_type, baseType: !104, size: 1280, elements: !28)
!104 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !11)
!105 = !{!98, !106, !107, !109, !111, !112}
!106 = !DILocalVariable(name: "total", scope: !99, file: !3, line: 13, type: !11)
!107 = !DILocalVariable(name: "__range1", scope: !108, type: !102, flags: DIFlagArtificial)
!108 = distinct !DILexicalBlock(scope: !99, file: !3, line: 14, column: 3)
!109 = !DILocalVariable(name: "__begin0", scope: !108, type: !110, flags: DIFlagArtificial)
!110 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !104, size: 64)
!111 = !DILocalVariable(name: "__end0", scope: !108, type: !110, flags: DIFlagArtificial)
!112 = !DILocalVariable(name: "value", scope: !113, file: !3, line: 14, type: !11)
!113 = distinct !DILexicalBlock(scope: !108, file: !3, line: 14, column: 3)
!114 = !{!115}
!115 = !DITemplateValueParameter(name: "N", type: !11, value: i32 40)
!116 = !DILocation(line: 0, scope: !99, inlinedAt: !117)
!117 = distinct !DILocation(line: 28, column: 10, scope: !20)
!118 = !DILocation(line: 0, scope: !108, inlinedAt: !117)
!119 = !DILocation(line: 14, column: 18, scope: !108, inlinedAt: !117)
!120 = !DILocation(line: 14, column: 18, scope: !113, inlinedAt: !117)
!121 = !DILocation(line: 0, scope: !113, inlinedAt: !117)
!122 = !DILocation(line: 14, column: 34, scope: !113, inlinedAt: !117)
!123 = distinct !{!123, !124, !125, !126}
!124 = !DILocation(line: 14, column: 3, scope: !108, inlinedAt: !117)
!125 = !DILocation(line: 14, column: 37, scope: !108, inlinedAt: !117)
!126 = !{!"llvm.loop.unroll.disable"}
!127 = !DILocation(line: 29, column: 1, scope: !20)
!128 = !DISubprogram(name: "fill", linkageName: "_Z4fillPiR5Shape", scope: !3, file: !3, line: 17, type: !129, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!129 = !DISubroutineType(types: !130)
!130 = !{null, !23, !131}
!131 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !34, size: 64)
!132 = distinct !DISubprogram(name: "~Shape", linkageName: "_ZN5ShapeD2Ev", scope: !34, file: !3, line: 5, type: !48, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !47, retainedNodes: !133)
!133 = !{!134}
!134 = !DILocalVariable(name: "this", arg: 1, scope: !132, type: !135, flags: DIFlagArtificial | DIFlagObjectPointer)
!135 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !34, size: 64)
!136 = !DILocation(line: 0, scope: !132)
!137 = !DILocation(line: 5, column: 21, scope: !132)
!138 = distinct !DISubprogram(name: "area", linkageName: "_ZNK6Square4areaEv", scope: !31, file: !3, line: 10, type: !54, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !53, retainedNodes: !139)
!139 = !{!140}
!140 = !DILocalVariable(name: "this", arg: 1, scope: !138, type: !141, flags: DIFlagArtificial | DIFlagObjectPointer)
!141 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !57, size: 64)
!142 = !DILocation(line: 0, scope: !138)
!143 = !DILocation(line: 10, column: 41, scope: !138)
!144 = !DILocation(line: 10, column: 46, scope: !138)
!145 = !DILocation(line: 10, column: 34, scope: !138)
!146 = distinct !DISubprogram(name: "~Square", linkageName: "_ZN6SquareD0Ev", scope: !31, file: !3, line: 7, type: !66, scopeLine: 7, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, declaration: !147, retainedNodes: !148)
!147 = !DISubprogram(name: "~Square", scope: !31, type: !66, containingType: !31, virtualIndex: 0, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagOptimized)
!148 = !{!149}
!149 = !DILocalVariable(name: "this", arg: 1, scope: !146, type: !71, flags: DIFlagArtificial | DIFlagObjectPointer)
!150 = !DILocation(line: 0, scope: !146)
!151 = !DILocation(line: 7, column: 8, scope: !146)
