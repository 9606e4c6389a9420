; A variable whose value is known keeps it. One whose value is deleted is marked as having none.
; PASSES: dxil-remove-dead-blocks
define void @f(i32 %x) !dbg !3 {
  %known = and i32 %x, 0
    #dbg_value(i32 %known, !5, !DIExpression(), !6)
  %unused = mul i32 %x, %x
    #dbg_value(i32 %unused, !5, !DIExpression(), !6)
  br i1 true, label %exit, label %exit, !dbg !6
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "v", scope: !3)
!6 = !DILocation(line: 2, scope: !3)
