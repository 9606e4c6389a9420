; PASSES: fold-fmul-by-zero
; ERROR: and now returns float 0.0

define float @f(float %x) {
  %r = fmul float %x, 0.0
  ret float %r
}
