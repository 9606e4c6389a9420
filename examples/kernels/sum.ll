; ModuleID = 'examples/kernels/sum.cl'
source_filename = "examples/kernels/sum.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @sum(ptr addrspace(1) noundef readonly align 4 captures(none) %0, ptr addrspace(1) noundef writeonly align 4 captures(none) %1, ptr addrspace(3) noundef align 4 captures(none) %2) local_unnamed_addr #0 !dbg !11 !kernel_arg_addr_space !23 !kernel_arg_access_qual !24 !kernel_arg_type !25 !kernel_arg_base_type !25 !kernel_arg_type_qual !26 {
    #dbg_value(ptr addrspace(1) %0, !20, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !27)
    #dbg_value(ptr addrspace(1) %1, !21, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !27)
    #dbg_value(ptr addrspace(3) %2, !22, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !27)
    #dbg_value(ptr addrspace(1) %0, !28, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !37)
    #dbg_value(ptr addrspace(1) %1, !31, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !37)
    #dbg_value(ptr addrspace(3) %2, !32, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !37)
  %4 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #4, !dbg !39
  %5 = trunc i64 %4 to i32, !dbg !39
    #dbg_value(i32 %5, !33, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !37)
  %6 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4, !dbg !40
  %7 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %6, !dbg !41
  %8 = load float, ptr addrspace(1) %7, align 4, !dbg !41, !tbaa !42
  %9 = and i64 %4, 4294967295, !dbg !44
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) %2, i64 %9, !dbg !44
  store float %8, ptr addrspace(3) %10, align 4, !dbg !45, !tbaa !42
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #5, !dbg !46
  %11 = tail call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #4, !dbg !47
  %12 = lshr i64 %11, 1, !dbg !48
  %13 = trunc i64 %12 to i32, !dbg !47
    #dbg_value(i32 %13, !35, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !49)
  %14 = icmp eq i32 %13, 0, !dbg !50
  br i1 %14, label %15, label %17, !dbg !52

15:                                               ; preds = %27, %3
  %16 = icmp eq i32 %5, 0, !dbg !53
  br i1 %16, label %30, label %34, !dbg !53

17:                                               ; preds = %3, %27
  %18 = phi i32 [ %28, %27 ], [ %13, %3 ]
    #dbg_value(i32 %18, !35, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !49)
  %19 = icmp ugt i32 %18, %5, !dbg !55
  br i1 %19, label %20, label %27, !dbg !55

20:                                               ; preds = %17
  %21 = add i32 %18, %5, !dbg !57
  %22 = zext i32 %21 to i64, !dbg !58
  %23 = getelementptr inbounds nuw float, ptr addrspace(3) %2, i64 %22, !dbg !58
  %24 = load float, ptr addrspace(3) %23, align 4, !dbg !58, !tbaa !42
  %25 = load float, ptr addrspace(3) %10, align 4, !dbg !59, !tbaa !42
  %26 = fadd float %24, %25, !dbg !59
  store float %26, ptr addrspace(3) %10, align 4, !dbg !59, !tbaa !42
  br label %27, !dbg !60

27:                                               ; preds = %20, %17
  %28 = lshr i32 %18, 1, !dbg !61
    #dbg_value(i32 %28, !35, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !49)
  %29 = icmp eq i32 %28, 0, !dbg !50
  br i1 %29, label %15, label %17, !dbg !52, !llvm.loop !62

30:                                               ; preds = %15
  %31 = load float, ptr addrspace(3) %2, align 4, !dbg !65, !tbaa !42
  %32 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #4, !dbg !66
  %33 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %32, !dbg !67
  store float %31, ptr addrspace(1) %33, align 4, !dbg !68, !tbaa !42
  br label %34, !dbg !67

34:                                               ; preds = %15, %30
  ret void, !dbg !69
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define dso_local spir_func void @__clang_ocl_kern_imp_sum(ptr addrspace(1) noundef readonly align 4 captures(none) %0, ptr addrspace(1) noundef writeonly align 4 captures(none) %1, ptr addrspace(3) noundef align 4 captures(none) %2) local_unnamed_addr #1 !dbg !29 !kernel_arg_addr_space !23 !kernel_arg_access_qual !24 !kernel_arg_type !25 !kernel_arg_base_type !25 !kernel_arg_type_qual !26 {
    #dbg_value(ptr addrspace(1) %0, !28, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !70)
    #dbg_value(ptr addrspace(1) %1, !31, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !70)
    #dbg_value(ptr addrspace(3) %2, !32, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !70)
  %4 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #4, !dbg !71
  %5 = trunc i64 %4 to i32, !dbg !71
    #dbg_value(i32 %5, !33, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !70)
  %6 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4, !dbg !72
  %7 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %6, !dbg !73
  %8 = load float, ptr addrspace(1) %7, align 4, !dbg !73, !tbaa !42
  %9 = and i64 %4, 4294967295, !dbg !74
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) %2, i64 %9, !dbg !74
  store float %8, ptr addrspace(3) %10, align 4, !dbg !75, !tbaa !42
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #5, !dbg !76
  %11 = tail call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #4, !dbg !77
  %12 = lshr i64 %11, 1, !dbg !78
  %13 = trunc i64 %12 to i32, !dbg !77
    #dbg_value(i32 %13, !35, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !79)
  %14 = icmp eq i32 %13, 0, !dbg !80
  br i1 %14, label %15, label %17, !dbg !81

15:                                               ; preds = %27, %3
  %16 = icmp eq i32 %5, 0, !dbg !82
  br i1 %16, label %30, label %34, !dbg !82

17:                                               ; preds = %3, %27
  %18 = phi i32 [ %28, %27 ], [ %13, %3 ]
    #dbg_value(i32 %18, !35, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !79)
  %19 = icmp ugt i32 %18, %5, !dbg !83
  br i1 %19, label %20, label %27, !dbg !83

20:                                               ; preds = %17
  %21 = add i32 %18, %5, !dbg !84
  %22 = zext i32 %21 to i64, !dbg !85
  %23 = getelementptr inbounds nuw float, ptr addrspace(3) %2, i64 %22, !dbg !85
  %24 = load float, ptr addrspace(3) %23, align 4, !dbg !85, !tbaa !42
  %25 = load float, ptr addrspace(3) %10, align 4, !dbg !86, !tbaa !42
  %26 = fadd float %24, %25, !dbg !86
  store float %26, ptr addrspace(3) %10, align 4, !dbg !86, !tbaa !42
  br label %27, !dbg !87

27:                                               ; preds = %17, %20
  %28 = lshr i32 %18, 1, !dbg !88
    #dbg_value(i32 %28, !35, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !79)
  %29 = icmp eq i32 %28, 0, !dbg !80
  br i1 %29, label %15, label %17, !dbg !81, !llvm.loop !89

30:                                               ; preds = %15
  %31 = load float, ptr addrspace(3) %2, align 4, !dbg !91, !tbaa !42
  %32 = tail call spir_func i64 @_Z12get_group_idj(i32 noundef 0) #4, !dbg !92
  %33 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %32, !dbg !93
  store float %31, ptr addrspace(1) %33, align 4, !dbg !94, !tbaa !42
  br label %34, !dbg !93

34:                                               ; preds = %30, %15
  ret void, !dbg !95
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !96 dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !100 dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare !dbg !101 dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !107 dso_local spir_func i64 @_Z14get_local_sizej(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !108 dso_local spir_func i64 @_Z12get_group_idj(i32 noundef) local_unnamed_addr #2

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { convergent nounwind willreturn memory(none) }
attributes #5 = { convergent nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}
!opencl.ocl.version = !{!6}
!opencl.spir.version = !{!6}
!llvm.errno.tbaa = !{!7}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "examples/kernels/sum.cl", directory: ".", checksumkind: CSK_MD5, checksum: "6b200f448691ef2f8005ba26d35d585b")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"frame-pointer", i32 2}
!6 = !{i32 1, i32 2}
!7 = !{!8, !8, i64 0}
!8 = !{!"int", !9, i64 0}
!9 = !{!"omnipotent char", !10, i64 0}
!10 = !{!"Simple C/C++ TBAA"}
!11 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 2, type: !12, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !19)
!12 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !13)
!13 = !{null, !14, !17, !18}
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64, dwarfAddressSpace: 1)
!15 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !16)
!16 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 64, dwarfAddressSpace: 1)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 64, dwarfAddressSpace: 3)
!19 = !{!20, !21, !22}
!20 = !DILocalVariable(name: "in", arg: 1, scope: !11, file: !1, line: 2, type: !14)
!21 = !DILocalVariable(name: "sums", arg: 2, scope: !11, file: !1, line: 2, type: !17)
!22 = !DILocalVariable(name: "partial", arg: 3, scope: !11, file: !1, line: 2, type: !18)
!23 = !{i32 1, i32 1, i32 3}
!24 = !{!"none", !"none", !"none"}
!25 = !{!"float*", !"float*", !"float*"}
!26 = !{!"const", !"", !""}
!27 = !DILocation(line: 0, scope: !11)
!28 = !DILocalVariable(name: "in", arg: 1, scope: !29, file: !1, line: 2, type: !14)
!29 = distinct !DISubprogram(name: "sum", linkageName: "__clang_ocl_kern_imp_sum", scope: !1, file: !1, line: 2, type: !12, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !30)
!30 = !{!28, !31, !32, !33, !35}
!31 = !DILocalVariable(name: "sums", arg: 2, scope: !29, file: !1, line: 2, type: !17)
!32 = !DILocalVariable(name: "partial", arg: 3, scope: !29, file: !1, line: 2, type: !18)
!33 = !DILocalVariable(name: "lane", scope: !29, file: !1, line: 3, type: !34)
!34 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!35 = !DILocalVariable(name: "stride", scope: !36, file: !1, line: 6, type: !34)
!36 = distinct !DILexicalBlock(scope: !29, file: !1, line: 6, column: 3)
!37 = !DILocation(line: 0, scope: !29, inlinedAt: !38)
!38 = distinct !DILocation(line: 2, column: 83, scope: !11)
!39 = !DILocation(line: 3, column: 19, scope: !29, inlinedAt: !38)
!40 = !DILocation(line: 4, column: 22, scope: !29, inlinedAt: !38)
!41 = !DILocation(line: 4, column: 19, scope: !29, inlinedAt: !38)
!42 = !{!43, !43, i64 0}
!43 = !{!"float", !9, i64 0}
!44 = !DILocation(line: 4, column: 3, scope: !29, inlinedAt: !38)
!45 = !DILocation(line: 4, column: 17, scope: !29, inlinedAt: !38)
!46 = !DILocation(line: 5, column: 3, scope: !29, inlinedAt: !38)
!47 = !DILocation(line: 6, column: 26, scope: !36, inlinedAt: !38)
!48 = !DILocation(line: 6, column: 44, scope: !36, inlinedAt: !38)
!49 = !DILocation(line: 0, scope: !36, inlinedAt: !38)
!50 = !DILocation(line: 6, column: 56, scope: !51, inlinedAt: !38)
!51 = distinct !DILexicalBlock(scope: !36, file: !1, line: 6, column: 3)
!52 = !DILocation(line: 6, column: 3, scope: !36, inlinedAt: !38)
!53 = !DILocation(line: 9, column: 12, scope: !54, inlinedAt: !38)
!54 = distinct !DILexicalBlock(scope: !29, file: !1, line: 9, column: 7)
!55 = !DILocation(line: 7, column: 14, scope: !56, inlinedAt: !38)
!56 = distinct !DILexicalBlock(scope: !51, file: !1, line: 7, column: 9)
!57 = !DILocation(line: 8, column: 37, scope: !56, inlinedAt: !38)
!58 = !DILocation(line: 8, column: 24, scope: !56, inlinedAt: !38)
!59 = !DILocation(line: 8, column: 21, scope: !56, inlinedAt: !38)
!60 = !DILocation(line: 8, column: 7, scope: !56, inlinedAt: !38)
!61 = !DILocation(line: 6, column: 68, scope: !51, inlinedAt: !38)
!62 = distinct !{!62, !52, !63, !64}
!63 = !DILocation(line: 8, column: 45, scope: !36, inlinedAt: !38)
!64 = !{!"llvm.loop.unroll.disable"}
!65 = !DILocation(line: 10, column: 29, scope: !54, inlinedAt: !38)
!66 = !DILocation(line: 10, column: 10, scope: !54, inlinedAt: !38)
!67 = !DILocation(line: 10, column: 5, scope: !54, inlinedAt: !38)
!68 = !DILocation(line: 10, column: 27, scope: !54, inlinedAt: !38)
!69 = !DILocation(line: 11, column: 1, scope: !11)
!70 = !DILocation(line: 0, scope: !29)
!71 = !DILocation(line: 3, column: 19, scope: !29)
!72 = !DILocation(line: 4, column: 22, scope: !29)
!73 = !DILocation(line: 4, column: 19, scope: !29)
!74 = !DILocation(line: 4, column: 3, scope: !29)
!75 = !DILocation(line: 4, column: 17, scope: !29)
!76 = !DILocation(line: 5, column: 3, scope: !29)
!77 = !DILocation(line: 6, column: 26, scope: !36)
!78 = !DILocation(line: 6, column: 44, scope: !36)
!79 = !DILocation(line: 0, scope: !36)
!80 = !DILocation(line: 6, column: 56, scope: !51)
!81 = !DILocation(line: 6, column: 3, scope: !36)
!82 = !DILocation(line: 9, column: 12, scope: !54)
!83 = !DILocation(line: 7, column: 14, scope: !56)
!84 = !DILocation(line: 8, column: 37, scope: !56)
!85 = !DILocation(line: 8, column: 24, scope: !56)
!86 = !DILocation(line: 8, column: 21, scope: !56)
!87 = !DILocation(line: 8, column: 7, scope: !56)
!88 = !DILocation(line: 6, column: 68, scope: !51)
!89 = distinct !{!89, !81, !90, !64}
!90 = !DILocation(line: 8, column: 45, scope: !36)
!91 = !DILocation(line: 10, column: 29, scope: !54)
!92 = !DILocation(line: 10, column: 10, scope: !54)
!93 = !DILocation(line: 10, column: 5, scope: !54)
!94 = !DILocation(line: 10, column: 27, scope: !54)
!95 = !DILocation(line: 11, column: 1, scope: !29)
!96 = !DISubprogram(name: "get_local_id", linkageName: "_Z12get_local_idj", scope: !1, file: !1, line: 3, type: !97, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!97 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !98)
!98 = !{!99, !34}
!99 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!100 = !DISubprogram(name: "get_global_id", linkageName: "_Z13get_global_idj", scope: !1, file: !1, line: 4, type: !97, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!101 = !DISubprogram(name: "barrier", linkageName: "_Z7barrierj", scope: !1, file: !1, line: 5, type: !102, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!102 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !103)
!103 = !{null, !104}
!104 = !DIDerivedType(tag: DW_TAG_typedef, name: "cl_mem_fence_flags", file: !105, line: 281, baseType: !106)
!105 = !DIFile(filename: "opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "be11a690c37450a0034f006875ffc62b")
!106 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !105, line: 38, baseType: !34)
!107 = !DISubprogram(name: "get_local_size", linkageName: "_Z14get_local_sizej", scope: !1, file: !1, line: 6, type: !97, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!108 = !DISubprogram(name: "get_group_id", linkageName: "_Z12get_group_idj", scope: !1, file: !1, line: 10, type: !97, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
