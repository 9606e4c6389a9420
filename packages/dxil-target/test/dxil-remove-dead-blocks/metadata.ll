; A folded branch keeps its metadata, but for the weights of successors that it no longer has.
; PASSES: dxil-remove-dead-blocks
define void @f() {
entry:
  br i1 false, label %dead, label %next, !prof !0, !dx.controlflow.hints !1
dead:
  br label %next
next:
  switch i8 7, label %exit [ i8 1, label %dead ], !dx.controlflow.hints !1
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 9}
!1 = distinct !{!1, !"dx.controlflow.hints", i32 1}
