; Two stores have constant indices outside the array, so running this is undefined.
; They stay in place and never reach the initializer, which becomes [6, 7].
; NO-VALIDATE: every run is undefined
; PASSES: dxil-fix-array-init
@grid = internal global [2 x i32] undef

define void @shade() {
  %p0 = getelementptr [2 x i32], ptr @grid, i32 0, i32 0
  %p1 = getelementptr [2 x i32], ptr @grid, i32 0, i32 1
  %before = getelementptr [2 x i32], ptr @grid, i32 0, i32 -3
  %after = getelementptr [2 x i32], ptr @grid, i32 0, i32 2
  store i32 6, ptr %p0
  store i32 7, ptr %p1
  store i32 98, ptr %before
  store i32 99, ptr %after
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @shade, !"shade", null, null, null}
