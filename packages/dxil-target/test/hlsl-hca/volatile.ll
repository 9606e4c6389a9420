; A volatile store may not be removed.
; PASSES: hlsl-hca
define i32 @main() {
  %A = alloca [1 x i32]
  %p = getelementptr [1 x i32], [1 x i32]* %A, i32 0, i32 0
  store volatile i32 7, i32* %p
  %v = load i32, i32* %p
  ret i32 %v
}
