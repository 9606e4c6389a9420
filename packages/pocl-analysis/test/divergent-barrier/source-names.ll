; With debug info, the trace names variables and has one note for each line of source.
; LINT: divergent-barrier
; ModuleID = '-'
source_filename = "-"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_func void @wait_if(i32 noundef %0) #0 !dbg !7 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
    #dbg_declare(ptr %2, !13, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !14)
  %3 = load i32, ptr %2, align 4, !dbg !15
  %4 = icmp ne i32 %3, 0, !dbg !15
  br i1 %4, label %5, label %6, !dbg !15

5:                                                ; preds = %1
  call spir_func void @_Z7barrierj(i32 noundef 1) #4, !dbg !17 ; finding divergent-barrier
  br label %6, !dbg !17

6:                                                ; preds = %5, %1
  ret void, !dbg !18
}

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7barrierj(i32 noundef) #1

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @k() #2 !dbg !19 !kernel_arg_addr_space !12 !kernel_arg_access_qual !12 !kernel_arg_type !12 !kernel_arg_base_type !12 !kernel_arg_type_qual !12 {
  call spir_func void @__clang_ocl_kern_imp_k() #5, !dbg !22
  ret void, !dbg !23
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_func void @__clang_ocl_kern_imp_k() #2 !dbg !24 !kernel_arg_addr_space !12 !kernel_arg_access_qual !12 !kernel_arg_type !12 !kernel_arg_base_type !12 !kernel_arg_type_qual !12 {
  %1 = alloca i32, align 4
  %2 = alloca i32, align 4
    #dbg_declare(ptr %1, !25, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !26)
  %3 = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #6, !dbg !27
  %4 = trunc i64 %3 to i32, !dbg !27
  store i32 %4, ptr %1, align 4, !dbg !26
    #dbg_declare(ptr %2, !28, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !29)
  %5 = load i32, ptr %1, align 4, !dbg !30
  %6 = and i32 %5, 1, !dbg !31
  store i32 %6, ptr %2, align 4, !dbg !29
  %7 = load i32, ptr %2, align 4, !dbg !32
  call spir_func void @wait_if(i32 noundef %7) #4, !dbg !33
  ret void, !dbg !34
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) #3

attributes #0 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #3 = { convergent nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { convergent nounwind }
attributes #5 = { convergent nounwind "uniform-work-group-size"="true" }
attributes #6 = { convergent nounwind willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}
!opencl.ocl.version = !{!6}
!opencl.spir.version = !{!6}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "-", directory: ".", checksumkind: CSK_MD5, checksum: "e29b0e3e0d53114aa3c1a010f7aea33d")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"frame-pointer", i32 2}
!6 = !{i32 1, i32 2}
!7 = distinct !DISubprogram(name: "wait_if", scope: !8, file: !8, line: 1, type: !9, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !12)
!8 = !DIFile(filename: "<stdin>", directory: ".", checksumkind: CSK_MD5, checksum: "e29b0e3e0d53114aa3c1a010f7aea33d")
!9 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !10)
!10 = !{null, !11}
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !{}
!13 = !DILocalVariable(name: "wanted", arg: 1, scope: !7, file: !8, line: 1, type: !11)
!14 = !DILocation(line: 1, column: 18, scope: !7)
!15 = !DILocation(line: 2, column: 7, scope: !16)
!16 = distinct !DILexicalBlock(scope: !7, file: !8, line: 2, column: 7)
!17 = !DILocation(line: 2, column: 15, scope: !16)
!18 = !DILocation(line: 3, column: 1, scope: !7)
!19 = distinct !DISubprogram(name: "k", scope: !8, file: !8, line: 4, type: !20, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!20 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !21)
!21 = !{null}
!22 = !DILocation(line: 4, column: 21, scope: !19)
!23 = !DILocation(line: 8, column: 1, scope: !19)
!24 = distinct !DISubprogram(name: "k", linkageName: "__clang_ocl_kern_imp_k", scope: !8, file: !8, line: 4, type: !20, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !12)
!25 = !DILocalVariable(name: "me", scope: !24, file: !8, line: 5, type: !11)
!26 = !DILocation(line: 5, column: 7, scope: !24)
!27 = !DILocation(line: 5, column: 12, scope: !24)
!28 = !DILocalVariable(name: "odd", scope: !24, file: !8, line: 6, type: !11)
!29 = !DILocation(line: 6, column: 7, scope: !24)
!30 = !DILocation(line: 6, column: 13, scope: !24)
!31 = !DILocation(line: 6, column: 16, scope: !24)
!32 = !DILocation(line: 7, column: 11, scope: !24)
!33 = !DILocation(line: 7, column: 3, scope: !24)
!34 = !DILocation(line: 8, column: 1, scope: !24)
