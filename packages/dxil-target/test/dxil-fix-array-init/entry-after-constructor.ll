; A constructor writes the array before the entry runs.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @other, ptr null }]

define void @main() {
  store i32 1, ptr @g
  ret void
}

define void @other() {
  store i32 9, ptr @g
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
