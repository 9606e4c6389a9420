; The variable's declaration follows the array to the global.
; PASSES: hlsl-hca
define i32 @main() !dbg !3 {
  %A = alloca [1 x i32]
    #dbg_declare(ptr %A, !5, !DIExpression(), !6)
  store i32 7, ptr %A, !dbg !6
  %v = load i32, ptr %A, !dbg !6
  ret i32 %v, !dbg !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "A", scope: !3)
!6 = !DILocation(line: 2, scope: !3)
