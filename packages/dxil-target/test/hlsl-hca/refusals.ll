; None of these arrays is constant, so each one stays.
; PASSES: hlsl-hca
declare void @sink(i32*)

define i32 @two_values(i32 %i, i1 %c) {
entry:
  %A = alloca [1 x i32]
  %p = getelementptr [1 x i32], [1 x i32]* %A, i32 0, i32 0
  store i32 1, i32* %p
  br i1 %c, label %again, label %done
again:
  store i32 2, i32* %p
  br label %done
done:
  %v = load i32, i32* %p
  ret i32 %v
}

define float @signed_zeros() {
  %A = alloca [1 x float]
  %p = getelementptr [1 x float], [1 x float]* %A, i32 0, i32 0
  store float 0.000000e+00, float* %p
  store float -0.000000e+00, float* %p
  %v = load float, float* %p
  ret float %v
}

define i32 @variable_index(i32 %i) {
  %A = alloca [2 x i32]
  %p = getelementptr [2 x i32], [2 x i32]* %A, i32 0, i32 %i
  store i32 1, i32* %p
  %v = load i32, i32* %p
  ret i32 %v
}

define i32 @escapes() {
  %A = alloca [2 x i32]
  %p = getelementptr [2 x i32], [2 x i32]* %A, i32 0, i32 0
  store i32 1, i32* %p
  call void @sink(i32* %p)
  %v = load i32, i32* %p
  ret i32 %v
}

define void @out_of_bounds() {
  %A = alloca [2 x i32]
  %p = getelementptr [2 x i32], [2 x i32]* %A, i32 0, i32 -1
  store i32 1, i32* %p
  ret void
}
