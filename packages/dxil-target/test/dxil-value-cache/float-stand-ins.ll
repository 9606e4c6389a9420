; Arithmetic that may be skipped is answered, but nothing is derived from it. Other answers are passed on.
; ANALYZE: dxil-value-cache
declare i32 @llvm.smax.i32(i32, i32)

define void @f(i32 %k, i1 %c) {
  %x = bitcast i32 %k to float
  %y = fmul float %x, 1.0 ; expect value="float %x"
  %i = bitcast float %y to i32 ; expect value=null
  %z = select i1 %c, float %x, float %x ; expect value="float %x"
  %j = bitcast float %z to i32 ; expect value="i32 %k"
  %m = call i32 @llvm.smax.i32(i32 %k, i32 %k) ; expect value="i32 %k"
  %d = sub i32 %m, %k ; expect value="i32 0"
  ret void
}
