; PASSES: simplifycfg
define float @diamond(i1 %c, float %x) {
entry:
  br i1 %c, label %then, label %else, !prof !0
else:
  %half = fmul float %x, 5.000000e-01, !dx.precise !1
  br label %join
then:
  %negated = fneg float %x
  br label %join
join:
  %result = phi nsz float [ %half, %else ], [ %negated, %then ]
  ret float %result
}

define i32 @triangle_on_false(i1 %c, i32 %x) {
entry:
  br i1 %c, label %join, label %else
else:
  %next = add nsw i32 %x, 1
  br label %join
join:
  %result = phi i32 [ %next, %else ], [ %x, %entry ]
  ret i32 %result
}

define i32 @may_divide_by_zero(i32 %x) {
entry:
  %c = icmp ne i32 %x, 0
  br i1 %c, label %then, label %join
then:
  %quotient = udiv i32 100, %x
  br label %join
join:
  %result = phi i32 [ %quotient, %then ], [ 0, %entry ]
  ret i32 %result
}

define i32 @may_load_from_null(ptr %p) {
entry:
  %c = icmp ne ptr %p, null
  br i1 %c, label %then, label %join
then:
  %loaded = load i32, ptr %p
  br label %join
join:
  %result = phi i32 [ %loaded, %then ], [ 0, %entry ]
  ret i32 %result
}

define i32 @asked_to_branch(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join, !dx.controlflow.hints !2
then:
  %next = add i32 %x, 1
  br label %join
join:
  %result = phi i32 [ %next, %then ], [ %x, %entry ]
  ret i32 %result
}

!0 = !{!"branch_weights", i32 1, i32 9}
!1 = !{i32 1}
!2 = distinct !{!2, !"dx.controlflow.hints", i32 1}
