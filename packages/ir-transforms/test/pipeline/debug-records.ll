; `x` follows its stores and its phi, even where a store opens the block. `y` is only set in a block that goes, so it
; ends as optimized out rather than stale. The slot of `wide` holds half of it, and that of `far` holds its address.
; PASSES: mem2reg
; PASSES: mem2reg,simplifycfg,dce
define i32 @choose(i1 %c, ptr %p) !dbg !3 {
entry:
  %x = alloca i32
  %y = alloca i32
  %wide = alloca i32
  %far = alloca ptr
    #dbg_declare(ptr %x, !6, !DIExpression(), !10)
    #dbg_declare(ptr %y, !7, !DIExpression(), !10)
    #dbg_declare(ptr %wide, !8, !DIExpression(), !10)
    #dbg_declare(ptr %far, !9, !DIExpression(DW_OP_deref), !10)
  store i32 1, ptr %x
  store i32 2, ptr %y
  store i32 3, ptr %wide
  store ptr %p, ptr %far
  br i1 %c, label %then, label %join, !dbg !10
then:
  %sum = add i32 2, 2, !dbg !11
  store i32 %sum, ptr %x
  store i32 5, ptr %y
  br label %join, !dbg !11
join:
  %result = load i32, ptr %x
  store i32 0, ptr %x
  ret i32 %result, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "choose.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "choose", scope: !1, file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "x", scope: !3, type: !4)
!7 = !DILocalVariable(name: "y", scope: !3, type: !4)
!8 = !DILocalVariable(name: "wide", scope: !3, type: !5)
!9 = !DILocalVariable(name: "far", scope: !3, type: !4)
!10 = !DILocation(line: 2, scope: !3)
!11 = !DILocation(line: 3, scope: !3)
