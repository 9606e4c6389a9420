; The entry also runs after other code has written the array.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef

define void @main() {
  store i32 1, ptr @g
  ret void
}

define void @other() {
  store i32 9, ptr @g
  call void @main()
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
