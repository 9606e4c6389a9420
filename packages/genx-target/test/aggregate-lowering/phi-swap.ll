; Two phis read each other round a loop, so they swap on every trip.
; PASSES: GenXAggregatePseudoLowering
define i32 @main() {
entry:
  br label %loop
loop:
  %a = phi [2 x i32] [ [i32 1, i32 2], %entry ], [ %b, %loop ]
  %b = phi [2 x i32] [ [i32 3, i32 4], %entry ], [ %a, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %exit
exit:
  %r = extractvalue [2 x i32] %a, 1
  ret i32 %r
}
