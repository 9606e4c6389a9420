; Unreachable code may use its own result, or one that is defined later.
; PASSES: GenXAggregatePseudoLowering
define void @f(i1 %c, ptr %p) {
entry:
  ret void
orphan:
  store [1 x i32] %later, ptr %p
  %own = select i1 %c, [1 x i32] %own, [1 x i32] %later
  %later = freeze [1 x i32] %own
  br label %orphan
}
