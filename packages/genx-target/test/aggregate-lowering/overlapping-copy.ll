; Every leaf is read before any is written, so a copy onto itself, shifted by one, still gives 2.
; PASSES: GenXAggregatePseudoLowering
; PASSES: GenXAggregatePseudoLowering,instsimplify,dce
define i32 @main() {
  %slot = alloca [3 x i32]
  store [2 x i32] [i32 1, i32 2], ptr %slot
  %v = load [2 x i32], ptr %slot
  %second = getelementptr i32, ptr %slot, i32 1
  store [2 x i32] %v, ptr %second
  %third = getelementptr i32, ptr %slot, i32 2
  %r = load i32, ptr %third
  ret i32 %r
}
