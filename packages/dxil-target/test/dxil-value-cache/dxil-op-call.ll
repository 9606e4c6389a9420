; A DXIL operation (37, signed maximum) has operands that are known only after folding.
; %top is 12, %small is unreachable, and the query inserts no instruction.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
declare i32 @dx.op.binary.i32(i32, i32, i32) nounwind readnone

define i32 @shade() {
entry:
  %twelve = mul i32 3, 4
  %top = call i32 @dx.op.binary.i32(i32 37, i32 %twelve, i32 -20) ; expect value="i32 12"
  %big = icmp sgt i32 %top, 10
  br i1 %big, label %done, label %small
small: ; expect reachable="never"
  ret i32 0
done:
  ret i32 %top
}
