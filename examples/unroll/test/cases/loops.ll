; PASSES: unroll<count=2>
; Two exits, values that are used past both, and phis that swap.
define i32 @fibonacci(i4 %n, i32 %limit) {
entry:
  br label %head
head:
  %i = phi i4 [ 0, %entry ], [ %next, %latch ]
  %a = phi i32 [ 0, %entry ], [ %b, %latch ]
  %b = phi i32 [ 1, %entry ], [ %sum, %latch ]
  %sum = add i32 %a, %b
  %done = icmp eq i4 %i, %n
  br i1 %done, label %exit, label %latch
latch:
  %next = add i4 %i, 1
  %small = icmp ult i32 %sum, %limit
  br i1 %small, label %head, label %overflow, !llvm.loop !0
overflow:
  br label %exit
exit:
  %result = phi i32 [ %a, %head ], [ %b, %overflow ]
  %mixed = xor i32 %result, %sum
  ret i32 %mixed
}

declare i1 @vote() convergent

define void @waits() {
entry:
  br label %loop
loop:
  %again = call i1 @vote()
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
