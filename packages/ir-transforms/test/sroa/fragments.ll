; PASSES: sroa
define i32 @f(i32 %x, i32 %y) !dbg !3 {
  %pair = alloca [2 x i32]
    #dbg_declare(ptr %pair, !5, !DIExpression(), !4)
  store i32 %x, ptr %pair, !dbg !4
  %second = getelementptr i32, ptr %pair, i32 1
  store i32 %y, ptr %second, !dbg !4
  %value = load i32, ptr %second
  ret i32 %value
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
