; Element 1 is never stored in bounds, so nothing is folded.
; PASSES: dxil-fix-array-init
@g = internal global [2 x i32] undef

define void @shader() {
entry:
  store i32 1, i32* getelementptr inbounds ([2 x i32], [2 x i32]* @g, i32 0, i32 0)
  store i32 2, i32* getelementptr ([2 x i32], [2 x i32]* @g, i32 0, i32 -1)
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{void ()* @shader, !"shader", null, null, null}
