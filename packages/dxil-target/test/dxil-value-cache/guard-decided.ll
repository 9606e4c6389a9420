; For questions, a wave guard always leaves its loop.
; ANALYZE: dxil-value-cache
; PASSES: dxil-remove-dead-blocks
define i32 @f() {
entry:
  br label %loop
loop:
  %trips = phi i32 [ 0, %entry ], [ 1, %stay ] ; expect value="i32 0"
  %go = call i1 @dx.break() ; expect value="i1 true"
  br i1 %go, label %exit, label %stay, !dx.break.br !0
stay: ; expect reachable="never"
  br label %loop
exit: ; expect reachable="always"
  ret i32 %trips
}

declare i1 @dx.break() nounwind readonly

!0 = !{}
