; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef

declare void @main()

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
