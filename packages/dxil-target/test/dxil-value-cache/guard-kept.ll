; For a pass that rewrites the IR, both edges of a wave guard are live, even if its condition has been folded.
; ANALYZE: dxil-value-cache<keep-wave-guards>
define i32 @f() {
entry:
  br label %loop
loop:
  %trips = phi i32 [ 0, %entry ], [ 1, %stay ] ; expect value=null
  %go = call i1 @dx.break() ; expect value=null
  br i1 %go, label %exit, label %stay, !dx.break.br !0
stay: ; expect reachable="maybe"
  br i1 true, label %loop, label %other, !dx.break.br !0
other: ; expect reachable="maybe"
  br label %exit
exit:
  ret i32 %trips
}

declare i1 @dx.break() nounwind readonly

!0 = !{}
