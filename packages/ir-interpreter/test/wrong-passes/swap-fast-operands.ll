; PASSES: swap-fast-operands
; ERROR: it returned float

define float @f(float %x, float %y) {
  %r = fsub fast float %x, %y
  ret float %r
}
