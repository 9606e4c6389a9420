; One select per leaf, depth first, and the joined value takes the original name.
; PASSES: GenXAggregatePseudoLowering
; PASSES: GenXAggregatePseudoLowering,instsimplify,dce
%pair = type { i32, [2 x <2 x float>] }

define i32 @pick(i1 %c, %pair %a, %pair %b) {
  %res = select i1 %c, %pair %a, %pair %b
  %r = extractvalue %pair %res, 0
  ret i32 %r
}

define i32 @main() {
  %a = insertvalue %pair zeroinitializer, i32 4, 0
  %r = call i32 @pick(i1 true, %pair %a, %pair zeroinitializer)
  ret i32 %r
}
