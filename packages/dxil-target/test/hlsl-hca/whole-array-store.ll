; The store writes the whole array, not element 0. Hoisted or not, the result is 6.
; PASSES: hlsl-hca
define i32 @main() {
  %A = alloca [2 x i32]
  %all = getelementptr [2 x i32], [2 x i32]* %A, i32 0
  store [2 x i32] [i32 5, i32 6], [2 x i32]* %all
  %p = getelementptr [2 x i32], [2 x i32]* %A, i32 0, i32 1
  %v = load i32, i32* %p
  ret i32 %v
}
