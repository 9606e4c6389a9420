; PASSES: dxil-remove-dead-blocks
; The fmul stays, and may quiet a NaN, so %same is not known.
define i32 @f(i32 %k) {
  %x = bitcast i32 %k to float
  %y = fmul float %x, 1.0
  %i = bitcast float %y to i32
  %same = icmp eq i32 %i, %k
  %r = select i1 %same, i32 %i, i32 %k
  ret i32 %r
}
