; A bypassed block takes its debug value with it, and an erased instruction leaves its variable optimized out.
; PASSES: mem2reg,instsimplify,simplifycfg,dce
declare void @use(i32)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

define void @report(i1 %c, i32 %0) !dbg !3 {
entry:
  %pair = alloca i32
  %folded = alloca i32
  %lost = alloca i32
  call void @llvm.dbg.declare(metadata i32* %pair, metadata !6, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !9
  call void @llvm.dbg.declare(metadata i32* %folded, metadata !7, metadata !DIExpression()), !dbg !9
  call void @llvm.dbg.declare(metadata i32* %lost, metadata !8, metadata !DIExpression()), !dbg !9
  store i32 1, i32* %pair
  %six = mul i32 2, 3
  store i32 %six, i32* %folded
  %square = mul i32 %0, %0
  store i32 %square, i32* %lost
  br i1 %c, label %then, label %else
then:
  store i32 2, i32* %pair
  br label %join
else:
  call void @use(i32 0), !dbg !9
  br label %join
join:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "report.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "report", scope: !1, file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "pair", scope: !3, type: !5)
!7 = !DILocalVariable(name: "folded", scope: !3, type: !4)
!8 = !DILocalVariable(name: "lost", scope: !3, type: !4)
!9 = !DILocation(line: 2, scope: !3)
