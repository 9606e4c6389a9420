; The other entry point would see the first one's values.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef

define void @main() {
  store i32 1, ptr @g
  ret void
}

define void @other() {
  store i32 9, ptr @g
  ret void
}

!dx.entryPoints = !{!0, !1}
!0 = !{ptr @main, !"main", null, null, null}
!1 = !{ptr @other, !"other", null, null, null}
