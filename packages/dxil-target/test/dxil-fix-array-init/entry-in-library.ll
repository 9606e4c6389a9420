; Any function of a library may run first.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef

define void @main() {
  store i32 1, ptr @g
  ret void
}

!dx.shaderModel = !{!1}
!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
!1 = !{!"lib", i32 6, i32 3}
