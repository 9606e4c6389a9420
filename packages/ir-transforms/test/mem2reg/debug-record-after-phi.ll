; The debug value of a phi goes ahead of the records that open its block, so that a later value still wins.
; PASSES: mem2reg
define i32 @f(i1 %c) !dbg !3 {
entry:
  %slot = alloca i32
    #dbg_declare(ptr %slot, !4, !DIExpression(), !5)
  store i32 1, ptr %slot
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %slot
  br label %join
join:
    #dbg_value(i32 7, !4, !DIExpression(), !5)
  %value = load i32, ptr %slot
  ret i32 %value
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3, file: !1)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DISubroutineType(types: !{})
