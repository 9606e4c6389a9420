; PASSES: merge-unequal-tables
; ERROR: event 1 (a call of @output) was given

@first = internal constant [2 x float] [float 0x3FCD0E5600000000, float 0x3FC8E8A720000000]
@second = internal constant [2 x float] [float 0x3FCD0E5600000000, float 0x3FBF212D80000000]

declare void @output(float)

define void @f(i32 %i, float %x) {
  %p = getelementptr inbounds [2 x float], [2 x float]* @second, i32 0, i32 %i
  %weight = load float, float* %p
  %r = fmul fast float %x, %weight
  call void @output(float %r)
  ret void
}
