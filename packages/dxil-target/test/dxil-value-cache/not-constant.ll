; What looks foldable and is not, beside what is.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
@table = internal constant i32 5
@mutable = global i32 5

declare i1 @dx.break()

define float @f(float %x, i32 %n, i32 ()* %callee) {
  %loud = load volatile i32, i32* @table ; expect value=null
  %changing = load i32, i32* @mutable ; expect value=null
  %indirect = call i32 %callee() ; expect value=null
  %break = call i1 @dx.break() ; expect value="i1 true"
  %none = and i32 %n, 0 ; expect value="i32 0"
  %wraps = mul i64 4611686018427387905, 4 ; expect value="i64 4"
  %strict = fmul float %x, 0.000000e+00 ; expect value=null
  %fast = fmul fast float %x, 0.000000e+00 ; expect value="float 0.000000e+00"
  %rounded = fadd float 0x4170000000000000, 1.000000e+00 ; expect value="float 0x4170000000000000"
  %narrow = fptrunc float 0x3FB99999A0000000 to half ; expect value="half 0xH2E66"
  ret float %strict
}
