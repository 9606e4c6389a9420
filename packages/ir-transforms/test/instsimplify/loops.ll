; What is learnt late in a loop reaches its phis, and from there their users.
; PASSES: instsimplify
define i32 @invariant(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %scale = phi i32 [ 1, %entry ], [ %same, %loop ]
  %step = mul i32 %scale, 3
  %same = or i32 %scale, 0
  %next = add i32 %i, %step
  %more = icmp ult i32 %next, 20
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %next
}

define i32 @unreachable_cycles(i32 %x) {
entry:
  %same = add i32 %x, 0
  ret i32 %same
dead:
  %phi = phi i32 [ %same, %dead ]
  %self = add i32 %self, 0
  %first = or i32 %second, 0
  %second = or i32 %first, 0
  br label %dead
}
