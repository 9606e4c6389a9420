; A callee writes 9 before the entry block stores 1. Folding that store would make the result 9, not 1.
; PASSES: dxil-fix-array-init
@g = internal global [2 x i32] undef

define void @scribble() {
  store i32 9, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  ret void
}

define i32 @main() {
entry:
  call void @scribble()
  store i32 1, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  store i32 2, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 1)
  %r = load i32, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  ret i32 %r
}

!dx.entryPoints = !{!0}
!0 = !{i32 ()* @main, !"main", null, null, null}
