; Group-shared memory has no initializer at run time, so its stores must stay.
; PASSES: dxil-fix-array-init
@g = addrspace(3) global [2 x i32] undef

define void @shader() {
entry:
  store i32 1, i32 addrspace(3)* getelementptr inbounds ([2 x i32], [2 x i32] addrspace(3)* @g, i32 0, i32 0)
  store i32 2, i32 addrspace(3)* getelementptr inbounds ([2 x i32], [2 x i32] addrspace(3)* @g, i32 0, i32 1)
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{void ()* @shader, !"shader", null, null, null}
