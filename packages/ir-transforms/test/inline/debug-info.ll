; PASSES: inline
define internal i64 @f(i64 %x) !dbg !3 {
    #dbg_value(i64 %x, !5, !DIExpression(), !4)
  %y = add i64 %x, 1, !dbg !4
  ret i64 %y, !dbg !4
}

define internal i64 @without.lines(i64 %x) {
  %y = mul i64 %x, 3
  ret i64 %y
}

define i64 @g(i64 %x) !dbg !7 {
    #dbg_value(i64 %x, !9, !DIExpression(), !8)
  %once = call i64 @f(i64 %x), !dbg !8
  %twice = call i64 @f(i64 %once), !dbg !8
  %last = call i64 @without.lines(i64 %twice), !dbg !8
  ret i64 %last, !dbg !8
}

define i64 @h(i64 %x) {
  %once = call i64 @f(i64 %x)
  ret i64 %once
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
!7 = distinct !DISubprogram(name: "g", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 9, scope: !7)
!9 = !DILocalVariable(name: "w", scope: !7, type: !6)
