; ModuleID = 'examples/kernels/reverse.cl'
source_filename = "examples/kernels/reverse.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @reverse(ptr addrspace(1) nocapture noundef align 4 %values, ptr addrspace(3) nocapture noundef align 4 %tile, i32 noundef %count) local_unnamed_addr #0 !dbg !7 !kernel_arg_addr_space !10 !kernel_arg_access_qual !11 !kernel_arg_type !12 !kernel_arg_base_type !12 !kernel_arg_type_qual !13 {
entry:
  %call = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #3, !dbg !14
  %conv = zext i32 %count to i64, !dbg !15
  %cmp.not = icmp ult i64 %call, %conv, !dbg !16
  br i1 %cmp.not, label %if.end, label %cleanup, !dbg !17

if.end:                                           ; preds = %entry
  %arrayidx = getelementptr inbounds float, ptr addrspace(1) %values, i64 %call, !dbg !18
  %0 = load float, ptr addrspace(1) %arrayidx, align 4, !dbg !18, !tbaa !19
  %call2 = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #3, !dbg !23
  %arrayidx3 = getelementptr inbounds float, ptr addrspace(3) %tile, i64 %call2, !dbg !24
  store float %0, ptr addrspace(3) %arrayidx3, align 4, !dbg !25, !tbaa !19
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #4, !dbg !26
  %call4 = tail call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #3, !dbg !27
  %1 = xor i64 %call2, -1, !dbg !28
  %2 = getelementptr float, ptr addrspace(3) %tile, i64 %call4, !dbg !29
  %arrayidx7 = getelementptr float, ptr addrspace(3) %2, i64 %1, !dbg !29
  %3 = load float, ptr addrspace(3) %arrayidx7, align 4, !dbg !29, !tbaa !19
  store float %3, ptr addrspace(1) %arrayidx, align 4, !dbg !30, !tbaa !19
  br label %cleanup, !dbg !31

cleanup:                                          ; preds = %entry, %if.end
  ret void, !dbg !31
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !32 dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !33 dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: convergent nounwind
declare !dbg !34 dso_local spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare !dbg !35 dso_local spir_func i64 @_Z14get_local_sizej(i32 noundef) local_unnamed_addr #1

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind willreturn memory(none) }
attributes #4 = { convergent nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}
!opencl.ocl.version = !{!6}
!opencl.spir.version = !{!6}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "examples/kernels/reverse.cl", directory: ".", checksumkind: CSK_MD5, checksum: "44e00d6ea946da9951b48e86c765c157")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"frame-pointer", i32 2}
!6 = !{i32 1, i32 2}
!7 = distinct !DISubprogram(name: "reverse", scope: !1, file: !1, line: 3, type: !8, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !{i32 1, i32 3, i32 0}
!11 = !{!"none", !"none", !"none"}
!12 = !{!"float*", !"float*", !"uint"}
!13 = !{!"", !"", !""}
!14 = !DILocation(line: 4, column: 15, scope: !7)
!15 = !DILocation(line: 5, column: 13, scope: !7)
!16 = !DILocation(line: 5, column: 10, scope: !7)
!17 = !DILocation(line: 5, column: 7, scope: !7)
!18 = !DILocation(line: 6, column: 27, scope: !7)
!19 = !{!20, !20, i64 0}
!20 = !{!"float", !21, i64 0}
!21 = !{!"omnipotent char", !22, i64 0}
!22 = !{!"Simple C/C++ TBAA"}
!23 = !DILocation(line: 6, column: 8, scope: !7)
!24 = !DILocation(line: 6, column: 3, scope: !7)
!25 = !DILocation(line: 6, column: 25, scope: !7)
!26 = !DILocation(line: 7, column: 3, scope: !7)
!27 = !DILocation(line: 8, column: 21, scope: !7)
!28 = !DILocation(line: 8, column: 43, scope: !7)
!29 = !DILocation(line: 8, column: 16, scope: !7)
!30 = !DILocation(line: 8, column: 14, scope: !7)
!31 = !DILocation(line: 9, column: 1, scope: !7)
!32 = !DISubprogram(name: "get_global_id", scope: !1, file: !1, line: 4, type: !8, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!33 = !DISubprogram(name: "get_local_id", scope: !1, file: !1, line: 6, type: !8, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!34 = !DISubprogram(name: "barrier", scope: !1, file: !1, line: 7, type: !8, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!35 = !DISubprogram(name: "get_local_size", scope: !1, file: !1, line: 8, type: !8, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
