; A value may simplify to another, but only to one that dominates it. What follows from the equality is known anyway.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
define i32 @f(i32 %x, i1 %c) {
entry:
  %same = add i32 %x, 0 ; expect value="i32 %x"
  br i1 true, label %work, label %join
work:
  %square = mul i32 %x, %x
  %pair = insertvalue { i32, i32 } poison, i32 %square, 0
  br label %join
join:
  %bypassed = phi i32 [ %square, %work ], [ 0, %entry ] ; expect value=null
  %both = phi { i32, i32 } [ %pair, %work ], [ zeroinitializer, %entry ]
  %first = extractvalue { i32, i32 } %both, 0 ; expect value=null
  %none = sub i32 %bypassed, %first ; expect value="i32 0"
  br label %loop
loop:
  %kept = phi i32 [ %x, %join ], [ %again, %loop ] ; expect value="i32 %x"
  %i = phi i32 [ 0, %join ], [ %next, %loop ]
  %again = or i32 %kept, %none ; expect value="i32 %x"
  %copy = add i32 %i, 0 ; expect value="i32 %i"
  %next = add i32 %copy, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %exit
exit: ; expect reachable="maybe"
  ret i32 %again
}
