; A float is stored into an i32 element; it must not be placed in the initializer as it is.
; Leave @words alone, or fold the bit pattern as an i32. main returns 64.
; PASSES: dxil-fix-array-init
@words = internal global [2 x i32] undef

define i32 @main() {
  %p0 = getelementptr [2 x i32], ptr @words, i32 0, i32 0
  %p1 = getelementptr [2 x i32], ptr @words, i32 0, i32 1
  store i32 1, ptr %p0
  store float 2.0, ptr %p1
  %bits = load i32, ptr %p1
  %top = lshr i32 %bits, 24
  ret i32 %top
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
