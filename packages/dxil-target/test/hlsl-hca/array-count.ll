; The alloca holds two arrays: a step of 1 is 8 bytes, not one element.
; PASSES: hlsl-hca
define i32 @main() {
  %A = alloca [2 x i32], i32 2
  %second = getelementptr [2 x i32], [2 x i32]* %A, i32 1
  store [2 x i32] [i32 8, i32 9], [2 x i32]* %second
  %p = getelementptr [2 x i32], [2 x i32]* %A, i32 1, i32 1
  %v = load i32, i32* %p
  ret i32 %v
}
