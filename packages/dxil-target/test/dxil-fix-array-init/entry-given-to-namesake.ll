; Only the variable of that name keeps a function alive without running it.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef

define void @main() {
  store i32 1, ptr @g
  ret void
}

define ptr @leak() {
  %llvm.used = getelementptr i8, ptr @main, i32 0
  ret ptr %llvm.used
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
