; PASSES: simplifycfg
declare void @use(i32)

; The switch can bring the phi only one value, so one case is bypassed, with the other that agrees with it.
define i32 @conflicting_values(i32 %x) {
entry:
  switch i32 %x, label %other [
    i32 0, label %ten
    i32 1, label %twenty
    i32 2, label %ten.again
  ], !prof !0
ten:
  br label %join
twenty:
  br label %join
ten.again:
  br label %join
other:
  call void @use(i32 0)
  br label %join
join:
  %result = phi i32 [ 10, %ten ], [ 20, %twenty ], [ 10, %ten.again ], [ 0, %other ]
  ret i32 %result
}

define i32 @nested_joins(i1 %a, i1 %b, i1 %c) {
entry:
  br i1 %a, label %one, label %not.one
one:
  call void @use(i32 1)
  br label %outer
not.one:
  br i1 %b, label %two, label %not.two
two:
  call void @use(i32 2)
  br label %middle
not.two:
  br i1 %c, label %three, label %inner
three:
  call void @use(i32 3)
  br label %inner
inner:
  %i = phi i32 [ 3, %three ], [ 4, %not.two ]
  br label %middle
middle:
  %m = phi i32 [ 2, %two ], [ %i, %inner ]
  br label %outer
outer:
  %o = phi i32 [ 1, %one ], [ %m, %middle ]
  ret i32 %o
}

; %start is used past the phi of the next block, so its own block stays.
define i32 @phi_used_later(i1 %c) {
entry:
  br i1 %c, label %call, label %before
call:
  call void @use(i32 0)
  br label %before
before:
  %start = phi i32 [ 1, %entry ], [ 2, %call ]
  br label %loop
loop:
  %i = phi i32 [ %start, %before ], [ %next, %loop ]
  %next = add i32 %i, %start
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %next
}

; Bypassing the latch makes the phis read each other across the back edge, all at once.
define i32 @swap() {
entry:
  br label %loop
loop:
  %a = phi i32 [ 1, %entry ], [ %b, %latch ]
  %b = phi i32 [ 2, %entry ], [ %a, %latch ]
  %more = icmp eq i32 %a, 1
  br i1 %more, label %latch, label %exit
latch:
  br label %loop
exit:
  ret i32 %b
}

!0 = !{!"branch_weights", i32 1, i32 2, i32 3, i32 4}
