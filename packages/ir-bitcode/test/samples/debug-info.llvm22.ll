; Every debug-info node and record of LLVM 22, with a different number in each field.
; This is what llvm-dis-22 prints for debug-info.llvm22.bc, which llvm-as-22 makes from it.
source_filename = "debug-info.c"

@counter = global i32 0, !dbg !0

define void @f(i32 %x, ptr %p) !dbg !39 {
entry:
  %slot = alloca i32, align 4, !DIAssignID !72
    #dbg_assign(i1 poison, !44, !DIExpression(), !72, ptr %slot, !DIExpression(DW_OP_plus_uconst, 4), !73)
    #dbg_value(i32 %late, !38, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_constu, 18446744073709551615, DW_OP_and, DW_OP_stack_value), !73)
    #dbg_declare(ptr %p, !58, !DIExpression(DW_OP_deref), !74)
    #dbg_declare_value(ptr %p, !58, !DIExpression(), !74)
  %late = add i32 %x, 1, !dbg !75
    #dbg_value(!DIArgList(i32 %x, i32 7), !38, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 16), !73)
    #dbg_value(!25, !38, !DIExpression(), !73)
    #dbg_label(!77, !73)
  store i32 %late, ptr %slot, align 4, !dbg !75
  ret void, !dbg !73
}

declare !dbg !78 void @g()

!llvm.dbg.cu = !{!2, !34}
!llvm.module.flags = !{!36}
!others = !{!37, !51, !52, !53, !54, !55, !56, !61, !62, !63, !64, !65, !66, !67, !68, !69, !70, !71, !DIExpression(DW_OP_breg3, 4)}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "counter", linkageName: "_counter", scope: !2, file: !3, line: 116, type: !8, isLocal: true, isDefinition: true, declaration: !30, templateParams: !31, align: 256, annotations: !32)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "producer", isOptimized: true, flags: "-O2", runtimeVersion: 101, splitDebugFilename: "split", emissionKind: FullDebug, enums: !4, retainedTypes: !21, globals: !22, imports: !23, macros: !26, dwoId: 18446744073709551000, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: None, rangesBaseAddress: true, sysroot: "/root", sdk: "sdk")
!3 = !DIFile(filename: "debug-info.c", directory: "/src", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "int x;\0A")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "enum", scope: !6, file: !3, line: 108, baseType: !8, size: 109, align: 32, offset: 110, num_extra_inhabitants: 111, flags: DIFlagEnumClass, elements: !9, runtimeLang: DW_LANG_Swift, vtableHolder: !8, templateParams: !13, identifier: "id", annotations: !16, specification: !18, enumKind: DW_APPLE_ENUM_KIND_Open)
!6 = !DINamespace(name: "space", scope: !7, exportSymbols: true)
!7 = !DIModule(scope: null, name: "module", configMacros: "-DX", includePath: "/include", apinotes: "notes", file: !3, line: 112, isDecl: true)
!8 = !DIBasicType(name: "int", size: 102, align: 128, dataSize: 104, encoding: DW_ATE_signed, num_extra_inhabitants: 103, flags: DIFlagBigEndian)
!9 = !{!10, !11, !12}
!10 = !DIEnumerator(name: "negative", value: -9223372036854775808)
!11 = !DIEnumerator(name: "large", value: 18446744073709551615, isUnsigned: true)
!12 = !DIEnumerator(name: "wide", value: -170141183460469231731687303715884105727)
!13 = !{!14, !15}
!14 = !DITemplateTypeParameter(name: "T", type: !8, defaulted: true)
!15 = !DITemplateValueParameter(name: "N", type: !8, defaulted: true, value: i32 4)
!16 = !{!17}
!17 = !{!"c", !"d"}
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", scope: !6, file: !3, line: 105, baseType: !8, size: 106, align: 64, offset: 107, flags: DIFlagPublic | DIFlagArtificial, dwarfAddressSpace: 0, annotations: !19)
!19 = !{!20}
!20 = !{!"a", !"b"}
!21 = !{!18}
!22 = !{!0}
!23 = !{!24}
!24 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "import", scope: !2, entity: !6, file: !3, line: 113, elements: !25)
!25 = !{}
!26 = !{!27}
!27 = !DIMacroFile(line: 114, file: !3, nodes: !28)
!28 = !{!29}
!29 = !DIMacro(type: DW_MACINFO_define, line: 115, name: "M", value: "1")
!30 = !DIDerivedType(tag: DW_TAG_member, name: "member", baseType: !8, size: !1, offset: !DIExpression(DW_OP_constu, 8), flags: DIFlagStaticMember, extraData: i32 5)
!31 = !{!14}
!32 = !{!33}
!33 = !{!"e", !"f"}
!34 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C_plus_plus, sourceLanguageVersion: 201703, file: !35, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly)
!35 = !DIFile(filename: "other.h", directory: "", source: "")
!36 = !{i32 2, !"Debug Info Version", i32 3}
!37 = !DISubrange(count: 134, lowerBound: -135, stride: !38)
!38 = !DILocalVariable(name: "late", scope: !39, type: !8)
!39 = distinct !DISubprogram(name: "f", linkageName: "_f", scope: !6, file: !3, line: 117, type: !40, scopeLine: 118, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !47, declaration: !42, retainedNodes: !43, thrownTypes: !48, annotations: !49, targetFuncName: "target", keyInstructions: true)
!40 = !DISubroutineType(flags: DIFlagLValueReference, cc: DW_CC_LLVM_SpirFunction, types: !41)
!41 = !{null, !8}
!42 = !DISubprogram(name: "f", scope: !5, type: !40, containingType: !5, virtualIndex: 119, thisAdjustment: -8, flags: DIFlagVirtualInheritance, spFlags: DISPFlagPureVirtual)
!43 = !{!44}
!44 = !DILocalVariable(name: "x", arg: 1, scope: !39, file: !3, line: 123, type: !8, flags: DIFlagArtificial, align: 512, annotations: !45)
!45 = !{!46}
!46 = !{!"i", !"j"}
!47 = !{!15}
!48 = !{!8}
!49 = !{!50}
!50 = !{!"g", !"h"}
!51 = !DIGenericSubrange(count: 136, lowerBound: !DIExpression(DW_OP_push_object_address, DW_OP_deref), stride: -4)
!52 = !DIStringType(name: "string", stringLength: !38, stringLengthExpression: !DIExpression(DW_OP_constu, 1), stringLocationExpression: !DIExpression(DW_OP_constu, 2), size: 137, align: 8, encoding: DW_ATE_ASCII)
!53 = !DICommonBlock(scope: !39, declaration: !1, name: "common", file: !3, line: 138)
!54 = !DIObjCProperty(name: "property", file: !3, line: 139, setter: "set", getter: "get", attributes: 140, type: !8)
!55 = !GenericDINode(tag: DW_TAG_entry_point, header: "header", operands: {!8, null, !"text"})
!56 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, elements: !57, dataLocation: !DIExpression(DW_OP_constu, 3), associated: !38, allocated: !58, rank: 141, bitStride: i32 142)
!57 = !{!37}
!58 = !DILocalVariable(name: "p", scope: !59, type: !18)
!59 = !DILexicalBlockFile(scope: !60, file: !35, discriminator: 122)
!60 = distinct !DILexicalBlock(scope: !39, file: !3, line: 120, column: 121)
!61 = !DISubrangeType(name: "range", scope: !6, file: !3, line: 143, size: 144, align: 16, flags: DIFlagArtificial, baseType: !8, lowerBound: i64 -145, upperBound: i64 146, stride: !38, bias: i64 147)
!62 = !DIFixedPointType(name: "fixed", size: 148, align: 32, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!63 = !DIFixedPointType(name: "ratio", size: 149, encoding: DW_ATE_unsigned_fixed, flags: DIFlagBigEndian, kind: Rational, numerator: 150, denominator: 151)
!64 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !18, ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: true, ptrAuthExtraDiscriminator: 152, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: true)
!65 = !DICompositeType(tag: DW_TAG_variant_part, discriminator: !30)
!66 = !DIBasicType(tag: DW_TAG_unspecified_type, name: "nullptr")
!67 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "C", value: !"vector")
!68 = !DISubrange(count: !38, lowerBound: 0)
!69 = !DIDerivedType(tag: DW_TAG_const_type, baseType: null)
!70 = !DILabel(scope: !39, name: "plain", file: !3, line: 1)
!71 = !DITemplateTypeParameter(type: null)
!72 = distinct !DIAssignID()
!73 = !DILocation(line: 127, column: 128, scope: !39)
!74 = !DILocation(line: 0, scope: !59, isImplicitCode: true, atomGroup: 129, atomRank: 2)
!75 = !DILocation(line: 130, column: 131, scope: !39, inlinedAt: !76, isImplicitCode: true, atomGroup: 132, atomRank: 1)
!76 = distinct !DILocation(line: 133, scope: !39)
!77 = !DILabel(scope: !39, name: "label", file: !3, line: 124, column: 125, isArtificial: true, coroSuspendIdx: 126)
!78 = !DISubprogram(name: "g", scope: null, type: !40, spFlags: 0)
