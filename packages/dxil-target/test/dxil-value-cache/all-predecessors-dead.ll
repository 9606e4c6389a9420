; A block is dead when every way into it is dead, also when it has several, and also in a dead loop.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
define i32 @f(i1 %c) {
entry:
  br i1 true, label %exit, label %fork
fork: ; expect reachable="never"
  br i1 %c, label %left, label %right
left:
  br label %loop
right:
  br label %loop
loop: ; expect reachable="never"
  br i1 %c, label %loop, label %exit
exit:
  %v = phi i32 [ 4, %entry ], [ 5, %loop ] ; expect value="i32 4"
  ret i32 %v
}
