; Only a declaration is one of DXC's own.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef

define void @dx.mine() {
  store i32 2, ptr @g
  ret void
}

define void @main(ptr %p) {
  call void @dx.mine()
  store i32 1, ptr @g
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
