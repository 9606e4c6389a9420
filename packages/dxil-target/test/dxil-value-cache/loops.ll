; A counter is not a constant, whichever value is asked for first. A value that the loop never changes is.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ] ; expect value=null
  %k = phi i32 [ 3, %entry ], [ %same, %loop ] ; expect value="i32 3"
  %same = mul i32 %k, 1 ; expect value="i32 3"
  %next = add i32 %i, %k ; expect value=null
  %more = icmp ult i32 %next, 12 ; expect value=null
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %next
}
