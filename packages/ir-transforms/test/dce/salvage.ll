; PASSES: dce
define void @f(i32 %x, i32 %y, ptr %p, float %z) !dbg !3 {
  %less = sub i32 %x, 4
  %wide = sext i32 %less to i64
    #dbg_value(i64 %wide, !5, !DIExpression(), !4)
  %product = mul i32 %x, %y
    #dbg_value(i32 %product, !5, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !4)
    #dbg_value(!DIArgList(i32 %y, i32 %less), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !4)
  %field = getelementptr { i32, [4 x i16] }, ptr %p, i32 0, i32 1, i32 %y
    #dbg_value(ptr %field, !5, !DIExpression(), !4)
  %next = getelementptr i64, ptr %p, i32 1
    #dbg_declare(ptr %next, !5, !DIExpression(), !4)
  %negative = icmp slt i32 %x, -1
    #dbg_value(i1 %negative, !5, !DIExpression(), !4)
  %quotient = udiv i32 %x, 3
    #dbg_value(i32 %quotient, !5, !DIExpression(), !4)
  %half = fmul float %z, 0.5
    #dbg_value(float %half, !5, !DIExpression(), !4)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3, type: !6)
!6 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
