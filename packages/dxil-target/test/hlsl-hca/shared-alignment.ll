; A shared table is at least as aligned as an array without `align` would be.
; PASSES: hlsl-hca
; PASSES: hlsl-hca<merge>
target datalayout = "i16:16:128"

define i16 @f(i32 %i) {
  %t = alloca [1 x i16], align 4
  store i16 1, ptr %t, align 4
  %v = load i16, ptr %t, align 4
  ret i16 %v
}
