; At least one of each record that bitcode has, with a different number in each field.
source_filename = "everything"
target datalayout = "e-p:64:64-i64:64-p5:32:32"
module asm "nop"

%pair = type { i32, ptr }
%0 = type <{ i8, %pair }>
%unknown = type opaque

$group = comdat largest

@ints = constant [3 x i16] [i16 1, i16 -2, i16 3], section "data", comdat($group), align 4294967296
@text = private unnamed_addr constant [3 x i8] c"hi\00", partition "part", code_model "large", no_sanitize_address
@bytes = internal thread_local(initialexec) global [2 x i8] c"\FF\01" #0
@0 = weak_odr hidden local_unnamed_addr addrspace(5) externally_initialized global %0 <{ i8 1, %pair { i32 undef, ptr @ints } }>
@elsewhere = external dllimport global %unknown, !custom !3
@wide = global { i64, i128, i200 } { i64 -9223372036854775808, i128 -2, i200 18446744073709551616 }, !dbg !30
@floats = global { half, bfloat, float, double, x86_fp80, fp128, ppc_fp128 } { half 0xH3C01, bfloat 0xR3F81, float -0.0, double 0x7FF0000000000001, x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000014000000000000002, ppc_fp128 0xM3FF00000000000003C90000000000000 }
@vectors = global { <2 x float>, <4 x i32>, <2 x ptr>, <2 x i1> } { <2 x float> <float 1.0, float 2.0>, <4 x i32> splat (i32 -7), <2 x ptr> <ptr @ints, ptr @ints>, <2 x i1> <i1 true, i1 poison> }
@sums = global [2 x i32] [i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @ints to i64), i64 ptrtoint (ptr @text to i64)) to i32), i32 0]
@addresses = global [6 x ptr] [ptr getelementptr inbounds nuw inrange(-2, 4) (i8, ptr @ints, i64 2), ptr blockaddress(@control, %far), ptr dso_local_equivalent @memory, ptr no_cfi @memory, ptr ptrauth (ptr @memory, i32 2, i64 77, ptr @addresses), ptr addrspacecast (ptr addrspace(5) @0 to ptr)]
@other_name = protected unnamed_addr alias i16, getelementptr (i8, ptr @ints, i64 4)
@chosen = weak ifunc void (), ptr @resolver

declare !custom !3 noalias align 16 dereferenceable_or_null(9) ptr @allocate(i64 allocalign range(i64 1, -4), i128 range(i128 -1, 18446744073709551616), ...) #1
declare nofpclass(nan inf) float @attributes(ptr byval(%pair), ptr initializes((0, 2), (4, 8)) dereferenceable(8) captures(address, ret: address, provenance), target("t", i8, 3), ptr alignstack(8)) #2
declare i32 @personality(...)
declare void @callee()

define ptr @resolver() prefix i8 1 prologue i8 2 {
  ret ptr blockaddress(@control, %far)
}

define fastcc <vscale x 2 x ptr> @arithmetic(i32 %a, float %x, <2 x i32> %v, %pair %p) gc "statepoint-example" {
entry:
  br label %define

use:
  %early = add nuw nsw i32 %late, %late
  ret <vscale x 2 x ptr> splat (ptr @ints)

define:
  %late = sdiv exact i32 %a, 3
  %0 = or disjoint i32 %a, 1
  %1 = frem nnan reassoc float %x, %x
  %2 = fneg fast float %x
  %3 = icmp samesign slt i32 %a, 0
  %4 = fcmp ninf ueq float %x, 1.0
  %5 = select nsz i1 %4, float %1, float %2
  %6 = zext nneg i32 %a to i64
  %7 = trunc nsw i64 %6 to i8
  %8 = fpext afn float %x to double
  %9 = ptrtoaddr ptr @ints to i64
  %10 = extractelement <2 x i32> %v, i8 %7
  %11 = insertelement <2 x i32> %v, i32 %10, i32 1
  %12 = shufflevector <2 x i32> %v, <2 x i32> %11, <3 x i32> <i32 3, i32 poison, i32 0>
  %13 = extractvalue %pair %p, 1
  %14 = insertvalue %pair %p, i32 %a, 0
  %15 = freeze %pair %14
  %16 = getelementptr nusw %pair, ptr %13, <2 x i32> %v, i32 1
  br label %use
}

define void @memory(ptr %p, i64 %n) !dbg !20 {
  %slot = alloca %pair, i64 %n, align 4294967296, addrspace(5), !DIAssignID !27
    #dbg_assign(i1 poison, !21, !DIExpression(), !27, ptr addrspace(5) %slot, !DIExpression(DW_OP_deref), !24)
    #dbg_declare(ptr %p, !21, !DIExpression(), !24)
    #dbg_value(i32 %a, !21, !DIExpression(), !24)
  %a = load volatile i32, ptr %p, align 2, !dbg !24, !nontemporal !4, !custom !3
    #dbg_value(i32 %a, !21, !DIExpression(), !24)
    #dbg_value(!DIArgList(i32 %a, i32 7), !21, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !24)
    #dbg_value(!{}, !21, !DIExpression(), !24)
    #dbg_declare_value(i64 %n, !21, !DIExpression(), !24)
    #dbg_label(!26, !24)
  store i32 %a, ptr %p, align 4, !dbg !24
  %b = load atomic i32, ptr %p syncscope("agent") acquire, align 8, !dbg !25
  store atomic volatile i32 %b, ptr %p syncscope("singlethread") release, align 4
  %c = cmpxchg weak ptr %p, i32 %a, i32 %b acq_rel monotonic, align 16
  %d = atomicrmw volatile usub_sat ptr %p, i32 1 seq_cst, align 4
  fence syncscope("agent") acquire
  %e = va_arg ptr %p, double
  ret void
}

define float @control(i32 %a, ptr %p, float %x) personality ptr @personality {
entry:
  switch i32 %a, label %jump [
    i32 1, label %calls
    i32 -1, label %far
  ]

jump:
  indirectbr ptr %p, [label %far]

far:
  %loop = phi nnan float [ %next, %far ], [ 0.0, %jump ], [ %x, %entry ]
  %next = tail call arcp contract float @llvm.sqrt.f32(float %loop)
  br i1 undef, label %far, label %calls, !llvm.loop !2

calls:
  %0 = notail call coldcc ptr (i64, i128, ...) @allocate(i64 1, i128 2, ptr nonnull %p) [ "deopt"(i32 %a), "note"(metadata !"why") ]
  %1 = call i64 @llvm.read_register.i64(metadata !5)
  %2 = call i32 asm sideeffect alignstack inteldialect "mov", "=r"()
  %3 = call i8 asm sideeffect alignstack inteldialect "mov", "=r"()
  callbr void asm "jmp", "!i"() to label %try [label %dead]

try:
  invoke void @callee() to label %dead unwind label %pad

pad:
  %exception = landingpad %pair cleanup catch ptr @ints filter [1 x ptr] [ptr @text]
  resume %pair %exception

dead:
  unreachable
}

define void @funclets() personality ptr @personality {
entry:
  invoke void @callee() to label %done unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup

handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done

cleanup:
  %clean = cleanuppad within none []
  cleanupret from %clean unwind to caller

done:
  musttail call void @callee()
  ret void
}

attributes #0 = { "bss-section"="mine" }
attributes #1 = { nounwind allockind("alloc,zeroed") allocsize(0) "alloc-family"="mine" "bare" }
attributes #2 = { memory(read, argmem: write, errnomem: none, target_mem1: readwrite) uwtable(sync) vscale_range(2,4) }

!llvm.dbg.cu = !{!10}
!llvm.module.flags = !{!1}
!cycle = !{!6}
!types = !{!40, !41, !42, !43, !44, !45, !46, !47, !48, !49, !50, !51, !52, !53, !54, !55, !56, !57, !58, !59}

!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !{!2}
!3 = !{null, !"", ptr @text}
!4 = !{i32 1}
!5 = !{!"sp"}
!6 = !{!7}
!7 = !{!6, i8 1}
!10 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 199901, file: !11, producer: "p", isOptimized: true, flags: "f", runtimeVersion: 5, splitDebugFilename: "s", emissionKind: FullDebug, globals: !{!30}, imports: !{!13}, macros: !{!14}, dwoId: 6, splitDebugInlining: false, nameTableKind: GNU, sysroot: "r", sdk: "k")
!11 = !DIFile(filename: "a.c", directory: "", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "")
!12 = !DINamespace(name: "n", scope: null, exportSymbols: true)
!13 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "i", scope: !10, entity: !12, file: !11, line: 7)
!14 = !DIMacroFile(line: 8, file: !11, nodes: !{!15})
!15 = !DIMacro(type: DW_MACINFO_define, line: 9, name: "M", value: "1")
!20 = distinct !DISubprogram(name: "memory", linkageName: "l", scope: !12, file: !11, line: 10, type: !45, scopeLine: 11, virtualIndex: 12, thisAdjustment: -13, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !10, retainedNodes: !{!21}, targetFuncName: "t", keyInstructions: true)
!21 = !DILocalVariable(name: "v", arg: 1, scope: !20, file: !11, line: 14, type: !40, flags: DIFlagArtificial, align: 16)
!22 = distinct !DILexicalBlock(scope: !20, file: !11, line: 17, column: 18)
!23 = !DILexicalBlockFile(scope: !22, file: !11, discriminator: 19)
!24 = !DILocation(line: 20, column: 21, scope: !23, isImplicitCode: true, atomGroup: 22, atomRank: 3)
!25 = !DILocation(line: 0, scope: !20, inlinedAt: !28)
!26 = !DILabel(scope: !20, name: "l", file: !11, line: 23, column: 24, isArtificial: true, coroSuspendIdx: 0)
!27 = distinct !DIAssignID()
!28 = distinct !DILocation(line: 25, scope: !22)
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(name: "wide", linkageName: "w", scope: !10, file: !11, line: 26, type: !40, isLocal: false, isDefinition: true, align: 32)
!40 = !DIBasicType(name: "b", size: 101, align: 102, dataSize: 103, encoding: DW_ATE_signed, num_extra_inhabitants: 104, flags: DIFlagBigEndian)
!41 = !DIFixedPointType(name: "r", size: 105, encoding: DW_ATE_signed_fixed, kind: Rational, numerator: -77, denominator: -78)
!42 = !DIFixedPointType(name: "x", size: 106, encoding: DW_ATE_unsigned_fixed, kind: Binary, factor: -4)
!43 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !40, ptrAuthKey: 3, ptrAuthIsAddressDiscriminated: true, ptrAuthExtraDiscriminator: 256, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: true)
!44 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "d", scope: !12, file: !11, line: 107, baseType: null, size: !21, align: 108, offset: 109, dwarfAddressSpace: 0)
!45 = !DISubroutineType(flags: DIFlagLValueReference, cc: DW_CC_nocall, types: !{null, !40})
!46 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", line: 110, baseType: !40, size: 111, align: 112, offset: 113, num_extra_inhabitants: 114, elements: !{!47, !48}, runtimeLang: DW_LANG_ObjC, identifier: "id", enumKind: DW_APPLE_ENUM_KIND_Closed)
!47 = !DIEnumerator(name: "low", value: -5)
!48 = !DIEnumerator(name: "high", value: 18446744073709551615, isUnsigned: true)
!49 = !DICompositeType(tag: DW_TAG_array_type, baseType: !40, elements: !{!50, !51}, dataLocation: !21, associated: !DIExpression(DW_OP_constu, 1), allocated: !DIExpression(DW_OP_constu, 2), rank: 2, bitStride: i64 3)
!50 = !DISubrange(count: 0, lowerBound: -1, stride: !21)
!51 = !DIGenericSubrange(lowerBound: -2, upperBound: !21, stride: 4)
!52 = !DISubrangeType(name: "s", line: 115, size: 116, align: 117, baseType: !40, lowerBound: i64 1, upperBound: i64 2, stride: i64 3, bias: i64 4)
!53 = !DIStringType(name: "t", stringLength: !21, stringLengthExpression: !DIExpression(DW_OP_constu, 3), size: 118, align: 119, encoding: DW_ATE_ASCII)
!54 = !DIModule(scope: !12, name: "m", configMacros: "c", includePath: "i", apinotes: "a", file: !11, line: 120, isDecl: true)
!55 = !DITemplateTypeParameter(name: "T", type: !40, defaulted: true)
!56 = !DITemplateValueParameter(name: "V", type: !40, value: i32 121)
!57 = !DIObjCProperty(name: "o", file: !11, line: 122, setter: "set", getter: "get", attributes: 123, type: !40)
!58 = !DICommonBlock(scope: !20, declaration: !31, name: "c", file: !11, line: 124)
!59 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {null, !40})
