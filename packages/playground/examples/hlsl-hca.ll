; A local array that only receives constants becomes a global.
; Make a store volatile, and the pass says why it declines.

define float @weight(i32 %i) {
  %table = alloca [3 x float]
  %first = getelementptr [3 x float], [3 x float]* %table, i32 0, i32 0
  store float 5.000000e-01, float* %first
  %second = getelementptr [3 x float], [3 x float]* %table, i32 0, i32 1
  store float 2.500000e-01, float* %second
  %at = getelementptr [3 x float], [3 x float]* %table, i32 0, i32 %i
  %value = load float, float* %at
  ret float %value
}
