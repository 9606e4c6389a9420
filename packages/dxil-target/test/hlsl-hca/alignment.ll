; The load relies on the array's alignment, so the global must keep it.
; PASSES: hlsl-hca
define i32 @main() {
  %A = alloca [2 x i32], align 64
  %p = getelementptr [2 x i32], [2 x i32]* %A, i32 0, i32 0
  store i32 7, i32* %p, align 64
  %v = load i32, i32* %p, align 64
  ret i32 %v
}
