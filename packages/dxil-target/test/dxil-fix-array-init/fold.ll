; The last store before the first load wins; the store after the load stays.
; The second global is untouched, and the pass still counts as having changed the module.
; PASSES: dxil-fix-array-init
@g = internal global [2 x i32] undef
@other = internal global [2 x i32] undef

define i32 @main() {
entry:
  store i32 1, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  store i32 2, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 1)
  store i32 3, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  %a = load i32, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  store i32 4, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  %b = load i32, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  %r = add i32 %a, %b
  ret i32 %r
}

!dx.entryPoints = !{!0}
!0 = !{i32 ()* @main, !"main", null, null, null}
