; The linker may put a function that touches the array in its place.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef

define weak void @hook() {
  ret void
}

define void @main(ptr %p) {
  call void @hook()
  store i32 1, ptr @g
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
