; Code outside may have left the address of the array there.
; PASSES: dxil-fix-array-init
@g = global [1 x i32] undef
@where = global ptr null

define void @main(ptr %p) {
  %q = load ptr, ptr @where
  %v = load i32, ptr %q
  store i32 1, ptr @g
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
