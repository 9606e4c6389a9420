; The whole array is written, with no GEP, before the element stores. The result is 1.
; PASSES: dxil-fix-array-init
@g = internal global [2 x i32] undef

define i32 @main() {
entry:
  store [2 x i32] [i32 8, i32 9], [2 x i32]* @g
  store i32 1, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  store i32 2, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 1)
  %r = load i32, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  ret i32 %r
}

!dx.entryPoints = !{!0}
!0 = !{i32 ()* @main, !"main", null, null, null}
