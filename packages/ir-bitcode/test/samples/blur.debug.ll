; DXC's disassembly of blur.debug.dxil, without its comments.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%"class.Texture2D<vector<float, 4> >" = type { <4 x float>, %"class.Texture2D<vector<float, 4> >::mips_type" }
%"class.Texture2D<vector<float, 4> >::mips_type" = type { i32 }
%Params = type { <2 x float>, i32 }
%struct.SamplerState = type { i32 }

@weight.hca = internal unnamed_addr constant [5 x float] [float 0x3FCD0E5600000000, float 0x3FC8E8A720000000, float 0x3FBF212D80000000, float 0x3FABA5E360000000, float 0x3F9096BBA0000000]

declare void @llvm.dbg.declare(metadata, metadata, metadata) #0

define void @main() {
  %source_texture_2d = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false), !dbg !71
  %linearClamp_sampler = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false), !dbg !71
  %Params_cbuffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false), !dbg !71
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  call void @llvm.dbg.value(metadata float %1, i64 0, metadata !72, metadata !73), !dbg !74
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)
  call void @llvm.dbg.value(metadata float %1, i64 0, metadata !72, metadata !73), !dbg !74
  call void @llvm.dbg.value(metadata float %2, i64 0, metadata !72, metadata !75), !dbg !74
  call void @llvm.dbg.declare(metadata [5 x float]* @weight.hca, metadata !76, metadata !80), !dbg !81
  %3 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %source_texture_2d, %dx.types.Handle %linearClamp_sampler, float %1, float %2, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00), !dbg !71
  %4 = extractvalue %dx.types.ResRet.f32 %3, 0, !dbg !71
  %5 = extractvalue %dx.types.ResRet.f32 %3, 1, !dbg !71
  %6 = extractvalue %dx.types.ResRet.f32 %3, 2, !dbg !71
  %7 = extractvalue %dx.types.ResRet.f32 %3, 3, !dbg !71
  %.i0 = fmul fast float %4, 0x3FCD0E5600000000, !dbg !82
  %.i1 = fmul fast float %5, 0x3FCD0E5600000000, !dbg !82
  %.i2 = fmul fast float %6, 0x3FCD0E5600000000, !dbg !82
  %.i3 = fmul fast float %7, 0x3FCD0E5600000000, !dbg !82
  call void @llvm.dbg.value(metadata float %.i0, i64 0, metadata !83, metadata !73), !dbg !84
  call void @llvm.dbg.value(metadata float %.i1, i64 0, metadata !83, metadata !75), !dbg !84
  call void @llvm.dbg.value(metadata float %.i2, i64 0, metadata !83, metadata !85), !dbg !84
  call void @llvm.dbg.value(metadata float %.i3, i64 0, metadata !83, metadata !86), !dbg !84
  call void @llvm.dbg.value(metadata i32 1, i64 0, metadata !87, metadata !80), !dbg !89
  %8 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %Params_cbuffer, i32 0), !dbg !90
  %9 = extractvalue %dx.types.CBufRet.i32 %8, 2, !dbg !90
  %10 = icmp sgt i32 %9, 1, !dbg !92
  br i1 %10, label %.lr.ph.preheader, label %._crit_edge, !dbg !93

.lr.ph.preheader:
  br label %.lr.ph, !dbg !89

.lr.ph:
  %11 = phi float [ %.pre, %.lr.ph..lr.ph_crit_edge ], [ 0x3FC8E8A720000000, %.lr.ph.preheader ], !dbg !94
  %sum.0.i0 = phi float [ %.i01, %.lr.ph..lr.ph_crit_edge ], [ %.i0, %.lr.ph.preheader ]
  %sum.0.i1 = phi float [ %.i12, %.lr.ph..lr.ph_crit_edge ], [ %.i1, %.lr.ph.preheader ]
  %sum.0.i2 = phi float [ %.i23, %.lr.ph..lr.ph_crit_edge ], [ %.i2, %.lr.ph.preheader ]
  %sum.0.i3 = phi float [ %.i34, %.lr.ph..lr.ph_crit_edge ], [ %.i3, %.lr.ph.preheader ]
  %i.0 = phi i32 [ %26, %.lr.ph..lr.ph_crit_edge ], [ 1, %.lr.ph.preheader ]
  call void @llvm.dbg.value(metadata i32 %i.0, i64 0, metadata !87, metadata !80), !dbg !89
  call void @llvm.dbg.value(metadata float %sum.0.i0, i64 0, metadata !83, metadata !73), !dbg !84
  call void @llvm.dbg.value(metadata float %sum.0.i1, i64 0, metadata !83, metadata !75), !dbg !84
  call void @llvm.dbg.value(metadata float %sum.0.i2, i64 0, metadata !83, metadata !85), !dbg !84
  call void @llvm.dbg.value(metadata float %sum.0.i3, i64 0, metadata !83, metadata !86), !dbg !84
  %12 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Params_cbuffer, i32 0), !dbg !96
  %13 = extractvalue %dx.types.CBufRet.f32 %12, 0, !dbg !96
  %14 = extractvalue %dx.types.CBufRet.f32 %12, 1, !dbg !96
  %15 = sitofp i32 %i.0 to float, !dbg !97
  %.i05 = fmul fast float %13, %15, !dbg !98
  %.i16 = fmul fast float %14, %15, !dbg !98
  %.i07 = fadd fast float %.i05, %1, !dbg !99
  %.i18 = fadd fast float %.i16, %2, !dbg !99
  %16 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %source_texture_2d, %dx.types.Handle %linearClamp_sampler, float %.i07, float %.i18, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00), !dbg !100
  %17 = extractvalue %dx.types.ResRet.f32 %16, 0, !dbg !100
  %18 = extractvalue %dx.types.ResRet.f32 %16, 1, !dbg !100
  %19 = extractvalue %dx.types.ResRet.f32 %16, 2, !dbg !100
  %20 = extractvalue %dx.types.ResRet.f32 %16, 3, !dbg !100
  %.i019 = fsub fast float %1, %.i05, !dbg !101
  %.i120 = fsub fast float %2, %.i16, !dbg !101
  %21 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %source_texture_2d, %dx.types.Handle %linearClamp_sampler, float %.i019, float %.i120, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00), !dbg !102
  %22 = extractvalue %dx.types.ResRet.f32 %21, 0, !dbg !102
  %23 = extractvalue %dx.types.ResRet.f32 %21, 1, !dbg !102
  %24 = extractvalue %dx.types.ResRet.f32 %21, 2, !dbg !102
  %25 = extractvalue %dx.types.ResRet.f32 %21, 3, !dbg !102
  %tmp = fadd fast float %22, %17
  %tmp30 = fmul fast float %tmp, %11
  %.i01 = fadd fast float %tmp30, %sum.0.i0, !dbg !103
  %tmp31 = fadd fast float %23, %18
  %tmp32 = fmul fast float %tmp31, %11
  %.i12 = fadd fast float %tmp32, %sum.0.i1, !dbg !103
  %tmp33 = fadd fast float %24, %19
  %tmp34 = fmul fast float %tmp33, %11
  %.i23 = fadd fast float %tmp34, %sum.0.i2, !dbg !103
  %tmp35 = fadd fast float %25, %20
  %tmp36 = fmul fast float %tmp35, %11
  %.i34 = fadd fast float %tmp36, %sum.0.i3, !dbg !103
  call void @llvm.dbg.value(metadata float %.i01, i64 0, metadata !83, metadata !73), !dbg !84
  call void @llvm.dbg.value(metadata float %.i12, i64 0, metadata !83, metadata !75), !dbg !84
  call void @llvm.dbg.value(metadata float %.i23, i64 0, metadata !83, metadata !85), !dbg !84
  call void @llvm.dbg.value(metadata float %.i34, i64 0, metadata !83, metadata !86), !dbg !84
  %26 = add nuw nsw i32 %i.0, 1, !dbg !104
  call void @llvm.dbg.value(metadata i32 %26, i64 0, metadata !87, metadata !80), !dbg !89
  %27 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %Params_cbuffer, i32 0), !dbg !90
  %28 = extractvalue %dx.types.CBufRet.i32 %27, 2, !dbg !90
  %29 = icmp slt i32 %26, %28, !dbg !92
  br i1 %29, label %.lr.ph..lr.ph_crit_edge, label %._crit_edge.loopexit, !dbg !93, !llvm.loop !105

.lr.ph..lr.ph_crit_edge:
  %.phi.trans.insert = getelementptr inbounds [5 x float], [5 x float]* @weight.hca, i32 0, i32 %26, !dbg !107
  %.pre = load float, float* %.phi.trans.insert, align 4, !dbg !107, !tbaa !108
  br label %.lr.ph, !dbg !93

._crit_edge.loopexit:
  br label %._crit_edge, !dbg !84

._crit_edge:
  %sum.1.i0 = phi float [ %.i0, %0 ], [ %.i01, %._crit_edge.loopexit ]
  %sum.1.i1 = phi float [ %.i1, %0 ], [ %.i12, %._crit_edge.loopexit ]
  %sum.1.i2 = phi float [ %.i2, %0 ], [ %.i23, %._crit_edge.loopexit ]
  %sum.1.i3 = phi float [ %.i3, %0 ], [ %.i34, %._crit_edge.loopexit ]
  call void @llvm.dbg.value(metadata float %sum.1.i0, i64 0, metadata !83, metadata !73), !dbg !84
  call void @llvm.dbg.value(metadata float %sum.1.i1, i64 0, metadata !83, metadata !75), !dbg !84
  call void @llvm.dbg.value(metadata float %sum.1.i2, i64 0, metadata !83, metadata !85), !dbg !84
  call void @llvm.dbg.value(metadata float %sum.1.i3, i64 0, metadata !83, metadata !86), !dbg !84
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %sum.1.i0), !dbg !112
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %sum.1.i1), !dbg !112
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %sum.1.i2), !dbg !112
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %sum.1.i3), !dbg !112
  ret void, !dbg !112
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #0

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

declare %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #2

declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32) #2

declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #2

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind }
attributes #2 = { nounwind readonly }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!37, !38}
!llvm.ident = !{!39}
!dx.source.contents = !{!40}
!dx.source.defines = !{!2}
!dx.source.mainFileName = !{!41}
!dx.source.args = !{!42}
!dx.version = !{!43}
!dx.valver = !{!44}
!dx.shaderModel = !{!45}
!dx.resources = !{!46}
!dx.typeAnnotations = !{!54, !58}
!dx.viewIdState = !{!61}
!dx.entryPoints = !{!62}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "dxcoob 1.9.2607.0", isOptimized: false, runtimeVersion: 0, emissionKind: 1, enums: !2, subprograms: !3, globals: !26)
!1 = !DIFile(filename: "blur.hlsl", directory: "")
!2 = !{}
!3 = !{!4}
!4 = !DISubprogram(name: "main", scope: !1, file: !1, line: 6, type: !5, isLocal: false, isDefinition: true, scopeLine: 6, flags: DIFlagPrototyped, isOptimized: false, function: void ()* @main)
!5 = !DISubroutineType(types: !6)
!6 = !{!7, !19}
!7 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !1, line: 4, baseType: !8)
!8 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 4>", file: !1, line: 4, size: 128, align: 32, elements: !9, templateParams: !15)
!9 = !{!10, !12, !13, !14}
!10 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !8, file: !1, line: 4, baseType: !11, size: 32, align: 32, flags: DIFlagPublic)
!11 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!12 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !8, file: !1, line: 4, baseType: !11, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !8, file: !1, line: 4, baseType: !11, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!14 = !DIDerivedType(tag: DW_TAG_member, name: "w", scope: !8, file: !1, line: 4, baseType: !11, size: 32, align: 32, offset: 96, flags: DIFlagPublic)
!15 = !{!16, !17}
!16 = !DITemplateTypeParameter(name: "element", type: !11)
!17 = !DITemplateValueParameter(name: "element_count", type: !18, value: i32 4)
!18 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!19 = !DIDerivedType(tag: DW_TAG_typedef, name: "float2", file: !1, line: 4, baseType: !20)
!20 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 2>", file: !1, line: 4, size: 64, align: 32, elements: !21, templateParams: !24)
!21 = !{!22, !23}
!22 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !20, file: !1, line: 4, baseType: !11, size: 32, align: 32, flags: DIFlagPublic)
!23 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !20, file: !1, line: 4, baseType: !11, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!24 = !{!16, !25}
!25 = !DITemplateValueParameter(name: "element_count", type: !18, value: i32 2)
!26 = !{!27, !29, !31, !35}
!27 = !DIGlobalVariable(name: "texel", linkageName: "\01?texel@Params@@3V?$vector@M$01@@B", scope: !0, file: !1, line: 4, type: !28, isLocal: false, isDefinition: true)
!28 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !19)
!29 = !DIGlobalVariable(name: "taps", linkageName: "\01?taps@Params@@3HB", scope: !0, file: !1, line: 4, type: !30, isLocal: false, isDefinition: true)
!30 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !18)
!31 = !DIGlobalVariable(name: "source", linkageName: "\01?source@@3V?$Texture2D@V?$vector@M$03@@@@A", scope: !0, file: !1, line: 2, type: !32, isLocal: false, isDefinition: true)
!32 = !DICompositeType(tag: DW_TAG_class_type, name: "Texture2D<vector<float, 4> >", file: !1, line: 2, size: 160, align: 32, elements: !2, templateParams: !33)
!33 = !{!34}
!34 = !DITemplateTypeParameter(name: "element", type: !8)
!35 = !DIGlobalVariable(name: "linearClamp", linkageName: "\01?linearClamp@@3USamplerState@@A", scope: !0, file: !1, line: 3, type: !36, isLocal: false, isDefinition: true)
!36 = !DICompositeType(tag: DW_TAG_structure_type, name: "SamplerState", file: !1, line: 3, size: 32, align: 32, elements: !2)
!37 = !{i32 2, !"Dwarf Version", i32 4}
!38 = !{i32 2, !"Debug Info Version", i32 3}
!39 = !{!"dxcoob 1.9.2607.0"}
!40 = !{!"blur.hlsl", !"// profile: ps_6_0\0ATexture2D<float4> source : register(t0);\0ASamplerState linearClamp : register(s0);\0Acbuffer Params : register(b0) { float2 texel; int taps; };\0A\0Afloat4 main(float2 uv : TEXCOORD0) : SV_Target {\0A  float weight[] = { 0.2270, 0.1946, 0.1216, 0.0540, 0.0162 };\0A  float4 sum = source.SampleLevel(linearClamp, uv, 0) * weight[0];\0A  [loop] for (int i = 1; i < taps; i++) {\0A    sum += source.SampleLevel(linearClamp, uv + texel * i, 0) * weight[i];\0A    sum += source.SampleLevel(linearClamp, uv - texel * i, 0) * weight[i];\0A  }\0A  return sum;\0A}\0A"}
!41 = !{!"blur.hlsl"}
!42 = !{!"-E", !"main", !"-T", !"ps_6_0", !"-Zi", !"-Qembed_debug", !"-Fo", !"out/blur.debug.dxil"}
!43 = !{i32 1, i32 0}
!44 = !{i32 1, i32 10}
!45 = !{!"ps", i32 6, i32 0}
!46 = !{!47, null, !50, !52}
!47 = !{!48}
!48 = !{i32 0, %"class.Texture2D<vector<float, 4> >"* undef, !"source", i32 0, i32 0, i32 1, i32 2, i32 0, !49}
!49 = !{i32 0, i32 9}
!50 = !{!51}
!51 = !{i32 0, %Params* undef, !"Params", i32 0, i32 0, i32 1, i32 12, null}
!52 = !{!53}
!53 = !{i32 0, %struct.SamplerState* undef, !"linearClamp", i32 0, i32 0, i32 1, i32 0, null}
!54 = !{i32 0, %Params undef, !55}
!55 = !{i32 12, !56, !57}
!56 = !{i32 6, !"texel", i32 3, i32 0, i32 7, i32 9}
!57 = !{i32 6, !"taps", i32 3, i32 8, i32 7, i32 4}
!58 = !{i32 1, void ()* @main, !59}
!59 = !{!60}
!60 = !{i32 0, !2, !2}
!61 = !{[4 x i32] [i32 2, i32 4, i32 15, i32 15]}
!62 = !{void ()* @main, !"main", !63, !46, null}
!63 = !{!64, !68, null}
!64 = !{!65}
!65 = !{i32 0, !"TEXCOORD", i8 9, i8 0, !66, i8 2, i32 1, i8 2, i32 0, i8 0, !67}
!66 = !{i32 0}
!67 = !{i32 3, i32 3}
!68 = !{!69}
!69 = !{i32 0, !"SV_Target", i8 9, i8 16, !66, i8 0, i32 1, i8 4, i32 0, i8 0, !70}
!70 = !{i32 3, i32 15}
!71 = !DILocation(line: 8, column: 16, scope: !4)
!72 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "uv", arg: 1, scope: !4, file: !1, line: 6, type: !19)
!73 = !DIExpression(DW_OP_bit_piece, 0, 32)
!74 = !DILocation(line: 6, column: 20, scope: !4)
!75 = !DIExpression(DW_OP_bit_piece, 32, 32)
!76 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "weight", scope: !4, file: !1, line: 7, type: !77)
!77 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, size: 160, align: 32, elements: !78)
!78 = !{!79}
!79 = !DISubrange(count: 5)
!80 = !DIExpression()
!81 = !DILocation(line: 7, column: 9, scope: !4)
!82 = !DILocation(line: 8, column: 55, scope: !4)
!83 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "sum", scope: !4, file: !1, line: 8, type: !7)
!84 = !DILocation(line: 8, column: 10, scope: !4)
!85 = !DIExpression(DW_OP_bit_piece, 64, 32)
!86 = !DIExpression(DW_OP_bit_piece, 96, 32)
!87 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "i", scope: !88, file: !1, line: 9, type: !18)
!88 = distinct !DILexicalBlock(scope: !4, file: !1, line: 9, column: 10)
!89 = !DILocation(line: 9, column: 19, scope: !88)
!90 = !DILocation(line: 9, column: 30, scope: !91)
!91 = distinct !DILexicalBlock(scope: !88, file: !1, line: 9, column: 10)
!92 = !DILocation(line: 9, column: 28, scope: !91)
!93 = !DILocation(line: 9, column: 10, scope: !88)
!94 = !DILocation(line: 11, column: 65, scope: !95)
!95 = distinct !DILexicalBlock(scope: !91, file: !1, line: 9, column: 41)
!96 = !DILocation(line: 10, column: 49, scope: !95)
!97 = !DILocation(line: 10, column: 57, scope: !95)
!98 = !DILocation(line: 10, column: 55, scope: !95)
!99 = !DILocation(line: 10, column: 47, scope: !95)
!100 = !DILocation(line: 10, column: 12, scope: !95)
!101 = !DILocation(line: 11, column: 47, scope: !95)
!102 = !DILocation(line: 11, column: 12, scope: !95)
!103 = !DILocation(line: 11, column: 9, scope: !95)
!104 = !DILocation(line: 9, column: 37, scope: !91)
!105 = distinct !{!105, !106}
!106 = !{!"llvm.loop.unroll.disable"}
!107 = !DILocation(line: 10, column: 65, scope: !95)
!108 = !{!109, !109, i64 0}
!109 = !{!"float", !110, i64 0}
!110 = !{!"omnipotent char", !111, i64 0}
!111 = !{!"Simple C/C++ TBAA"}
!112 = !DILocation(line: 13, column: 3, scope: !4)
