; Loops stay apart, each with its own metadata.
; PASSES: simplifycfg
; NO-VALIDATE: these loops need not end
declare i1 @more()

define void @latch_with_metadata() {
entry:
  br label %loop
loop:
  %c = call i1 @more()
  br i1 %c, label %latch, label %exit
latch:
  br label %loop, !llvm.loop !0
exit:
  ret void
}

define void @inner_latch_with_metadata() {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %c = call i1 @more()
  br i1 %c, label %inner, label %outer.latch, !llvm.loop !1
outer.latch:
  br label %outer
}

define void @empty_cycle() {
entry:
  br label %first
first:
  br label %second
second:
  br label %first, !llvm.loop !2
}

define void @decided_latch() {
entry:
  br label %loop
loop:
  %c = call i1 @more()
  br i1 true, label %loop, label %exit, !prof !4, !llvm.loop !3
exit:
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1}
!2 = distinct !{!2}
!3 = distinct !{!3}
!4 = !{!"branch_weights", i32 9, i32 1}
