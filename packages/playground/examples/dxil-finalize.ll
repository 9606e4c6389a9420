; DXC's validator refuses a global or a declaration that nothing uses, and flags that the code does not call for.

@unused = internal constant [2 x float] [float 1.000000e+00, float 2.000000e+00]

define void @main() {
  ret void
}

declare double @dx.op.makeDouble.f64(i32, i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"ps", i32 6, i32 0}
!1 = !{void ()* @main, !"main", null, null, !2}
!2 = !{i32 0, i64 5}
