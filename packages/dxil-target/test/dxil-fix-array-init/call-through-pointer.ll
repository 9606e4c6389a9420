; The callee may be any function.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef


define void @main(ptr %p) {
  call void %p()
  store i32 1, ptr @g
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
