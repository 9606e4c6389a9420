; In LLVM 3.7 a debug value has an offset, and a fragment is a bit piece.
; PASSES: mem2reg
declare void @llvm.dbg.declare(metadata, metadata, metadata) nounwind readnone

define float @main(float) {
  %y = alloca float
  call void @llvm.dbg.declare(metadata float* %y, metadata !6, metadata !7), !dbg !8
  store float %0, float* %y
  %result = load float, float* %y
  ret float %result
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: 1, subprograms: !3)
!1 = !DIFile(filename: "main.hlsl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!4}
!4 = !DISubprogram(name: "main", scope: !1, file: !1, line: 1, isDefinition: true, function: float (float)* @main)
!5 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 2>", size: 64, align: 32)
!6 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "position", scope: !4, type: !5)
!7 = !DIExpression(DW_OP_bit_piece, 32, 32)
!8 = !DILocation(line: 2, scope: !4)
